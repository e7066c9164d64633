#pragma once

#include <tandem/backends/cuda_cub/library.hpp>

#include <cub/device/device_radix_sort.cuh>

// CUB defines these, unless a program has turned them off.
struct __half;         // NOLINT(bugprone-reserved-identifier)
struct __nv_bfloat16;  // NOLINT(bugprone-reserved-identifier)

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

template <class Key>
using digits_t = typename CUB_NS_QUALIFIER::Traits<Key>::UnsignedBits;

/// The bits of infinity in a 16-bit float that the radix sort takes, or else zero.
template <class Key>
inline constexpr std::uint16_t half_infinity = 0;
template <>
inline constexpr std::uint16_t half_infinity<::__half> = is_valid<digits_t, ::__half> ? 0x7c00 : 0;
template <>
inline constexpr std::uint16_t half_infinity<::__nv_bfloat16> = is_valid<digits_t, ::__nv_bfloat16> ? 0x7f80 : 0;

template <class T>
using double_buffer = CUB_NS_QUALIFIER::DoubleBuffer<T>;

template <class T>
T* current(double_buffer<T>& buffers) {
  return buffers.Current();
}
template <class T>
T* alternate(double_buffer<T>& buffers) {
  return buffers.Alternate();
}

inline constexpr bool sorts_some_bits_of_floats = true;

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
