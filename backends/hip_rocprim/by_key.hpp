#pragma once

#include <tandem/backends/hip_rocprim/library.hpp>

// rocPRIM 5.3 uses this without including it.
#include <rocprim/device/device_scan_config.hpp>

#include <rocprim/device/device_reduce_by_key.hpp>
#include <rocprim/device/device_scan_by_key.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

template <class Keys, class Values, class Output, class Kind, class Op, class T = typename Kind::value_type>
TANDEM_PER_BUILD hipError_t scan_by_key(void* storage, std::size_t& bytes, Keys keys, Values values, index_t size,
                                        Output out, [[maybe_unused]] Kind kind, Op, hipStream_t stream) {
  const auto op = vendor::operator_on<T, Op>();
  const ::rocprim::equal_to<iterator_value_t<Keys>> equal{};
  if constexpr (Kind::is_exclusive) {
    return ::rocprim::exclusive_scan_by_key(storage, bytes, keys, values, out, kind.init, size, op, equal, stream);
  } else {
    return ::rocprim::inclusive_scan_by_key(storage, bytes, keys, values, out, size, op, equal, stream);
  }
}

template <class Keys, class Values, class KeysOut, class ValuesOut, class Count, class Op>
TANDEM_PER_BUILD hipError_t reduce_by_key(void* storage, std::size_t& bytes, Keys keys, Values values, index_t size,
                                          KeysOut keys_out, ValuesOut values_out, Count count, Op, hipStream_t stream) {
  return ::rocprim::reduce_by_key(storage, bytes, keys, values, size, keys_out, values_out, count,
                                  vendor::operator_on<iterator_value_t<Values>, Op>(),
                                  ::rocprim::equal_to<iterator_value_t<Keys>>{}, stream);
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
