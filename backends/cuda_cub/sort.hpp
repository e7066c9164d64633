#pragma once

#include <tandem/backends/cuda_cub/library.hpp>

#include <cub/device/device_radix_sort.cuh>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

template <class T>
using double_buffer = CUB_NS_QUALIFIER::DoubleBuffer<T>;

template <class T>
T* current(double_buffer<T>& buffers) {
  return buffers.Current();
}

template <bool IsDescending, class Key, class Value>
TANDEM_PER_BUILD cudaError_t radix_sort(void* storage, std::size_t& bytes, double_buffer<Key>& keys,
                                        double_buffer<Value>& values, index_t size, int begin_bit, int end_bit,
                                        cudaStream_t stream) {
  using sorter = CUB_NS_QUALIFIER::DeviceRadixSort;
  if constexpr (is_given<Value> && IsDescending) {
    return sorter::SortPairsDescending(storage, bytes, keys, values, size, begin_bit, end_bit, stream);
  } else if constexpr (is_given<Value>) {
    return sorter::SortPairs(storage, bytes, keys, values, size, begin_bit, end_bit, stream);
  } else if constexpr (IsDescending) {
    return sorter::SortKeysDescending(storage, bytes, keys, size, begin_bit, end_bit, stream);
  } else {
    return sorter::SortKeys(storage, bytes, keys, size, begin_bit, end_bit, stream);
  }
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
