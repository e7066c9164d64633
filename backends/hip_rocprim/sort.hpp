#pragma once

#include <tandem/backends/hip_rocprim/library.hpp>

#include <rocprim/device/device_radix_sort.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

template <class T>
using double_buffer = ::rocprim::double_buffer<T>;

template <class T>
T* current(double_buffer<T>& buffers) {
  return buffers.current();
}

template <bool IsDescending, class Key, class Value>
TANDEM_PER_BUILD hipError_t radix_sort(void* storage, std::size_t& bytes, double_buffer<Key>& keys,
                                       double_buffer<Value>& values, index_t size, int begin_bit, int end_bit,
                                       hipStream_t stream) {
  const auto count = static_cast<std::size_t>(size);
  if constexpr (is_given<Value> && IsDescending) {
    return ::rocprim::radix_sort_pairs_desc(storage, bytes, keys, values, count, begin_bit, end_bit, stream);
  } else if constexpr (is_given<Value>) {
    return ::rocprim::radix_sort_pairs(storage, bytes, keys, values, count, begin_bit, end_bit, stream);
  } else if constexpr (IsDescending) {
    return ::rocprim::radix_sort_keys_desc(storage, bytes, keys, count, begin_bit, end_bit, stream);
  } else {
    return ::rocprim::radix_sort_keys(storage, bytes, keys, count, begin_bit, end_bit, stream);
  }
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
