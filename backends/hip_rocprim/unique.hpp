#pragma once

#include <tandem/backends/hip_rocprim/library.hpp>

#include <rocprim/device/device_select.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

/// `Values` and `ValuesOut` may be `nothing`.
template <class Keys, class Values, class KeysOut, class ValuesOut, class Count>
TANDEM_PER_BUILD hipError_t unique(void* storage, std::size_t& bytes, Keys keys, [[maybe_unused]] Values values,
                                   index_t size, KeysOut keys_out, [[maybe_unused]] ValuesOut values_out, Count count,
                                   hipStream_t stream) {
  const ::rocprim::equal_to<iterator_value_t<Keys>> equal{};
  if constexpr (is_given<Values>) {
    return ::rocprim::unique_by_key(storage, bytes, keys, values, keys_out, values_out, count, size, equal, stream);
  } else {
    return ::rocprim::unique(storage, bytes, keys, keys_out, count, size, equal, stream);
  }
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
