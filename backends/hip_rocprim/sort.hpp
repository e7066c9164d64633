#pragma once

#include <tandem/backends/hip_rocprim/rocprim.hpp>

#include <rocprim/device/device_merge_sort.hpp>
#include <rocprim/device/device_radix_sort.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

/// rocPRIM narrows the size to 32 bits, and rounds up to whole tiles.
inline constexpr index_t most_merge_sorted = INT32_MAX - (1 << 16);

template <class T>
using double_buffer = ::rocprim::double_buffer<T>;

template <class T>
T* current(double_buffer<T>& buffers) {
  return buffers.current();
}

template <bool IsDescending, class Key, class Value>
hipError_t radix_sort(void* storage, std::size_t& bytes, double_buffer<Key>& keys, double_buffer<Value>& values,
                      index_t size, int begin_bit, int end_bit, hipStream_t stream) {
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

template <class Key, class Value, class Compare>
hipError_t merge_sort(void* storage, std::size_t& bytes, Key* keys, [[maybe_unused]] Value* values, index_t size,
                      Compare comp, hipStream_t stream) {
  // rocPRIM 5.3.3 has no default for keys of 3, 5, 6 or 7 bytes.
  constexpr bool has_default = sizeof(Key) >= 8 || 8 % sizeof(Key) == 0;
  using config = std::conditional_t<has_default, ::rocprim::default_config, ::rocprim::merge_sort_config<256>>;
  const auto sort = [&](void* start, std::size_t& room) {
    if constexpr (is_given<Value>) {
      return ::rocprim::merge_sort(start, room, keys, keys, values, values, size, comp, stream);
    } else {
      return ::rocprim::merge_sort<config>(start, room, keys, keys, size, comp, stream);
    }
  };
  std::size_t needed = 0;
  const hipError_t status = sort(nullptr, needed);
  bytes = needed + 256;
  if (storage == nullptr || status != hipSuccess) return status;
  // rocPRIM 5.3.3 puts an unpadded table ahead of its buffers, so they are aligned only if the storage's end is. Later
  // versions pad the table, and ask for a multiple of the items' alignment.
  return sort(static_cast<char*>(storage) + -needed % 256, needed);
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
