#pragma once

#include <tandem/backends/gpu/runtime/allocation.hpp>
#include <tandem/backends/hip_rocprim/library.hpp>

#include <rocprim/device/device_radix_sort.hpp>
#include <string_view>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

/// The bits of infinity in a 16-bit float that the radix sort takes, or else zero.
template <class Key>
inline constexpr std::uint16_t half_infinity = std::is_same_v<Key, ::rocprim::half>       ? 0x7c00
                                               : std::is_same_v<Key, ::rocprim::bfloat16> ? 0x7f80
                                                                                          : 0;

/// Up to this many keys of more than two bytes, a radix sort merges sorted blocks, and does not look back.
inline constexpr index_t most_merged = 1 << 20;

/// False if the sort would look back on an MI300 or MI350, whose dies each start blocks at their own pace.
inline bool card_can_sort(index_t size, std::size_t key_bytes) {
  if (key_bytes > 2 ? size <= most_merged : size < 100'000) return true;
  hipDeviceProp_t card{};
  const int id = device::current_id();
  device::ask("query the GPU", [&] { return hipGetDeviceProperties(&card, id); });
  const std::string_view family(card.gcnArchName, 5);
  return family != "gfx94" && family != "gfx95";
}

template <class T>
using double_buffer = ::rocprim::double_buffer<T>;

template <class T>
T* current(double_buffer<T>& buffers) {
  return buffers.current();
}
template <class T>
T* alternate(double_buffer<T>& buffers) {
  return buffers.alternate();
}

/// Its merges compare whole floats, and newer versions refuse any other range of bits.
inline constexpr bool sorts_some_bits_of_floats = false;

template <bool IsDescending, class Key, class Value>
TANDEM_PER_BUILD hipError_t radix_sort(void* storage, std::size_t& bytes, double_buffer<Key>& keys,
                                       double_buffer<Value>& values, index_t size, int begin_bit, int end_bit,
                                       hipStream_t stream) {
  const auto count = static_cast<std::size_t>(size);
  // At every version, those merges lose keys if the bits end at the key's top: their mask shifts by its whole width.
  if (size <= most_merged && end_bit == 8 * sizeof(Key)) begin_bit = 0;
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
