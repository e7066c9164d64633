#pragma once

#include <tandem/backends/gpu/blocks/wavefront.hpp>
#include <tandem/utility/functional.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Marks of where runs begin, counted from the bit `origin` of `words`.
struct head_bits {
  const std::uint32_t* words;
  int origin;

  __device__ static head_bits from(const std::uint32_t* words, index_t position) {
    return {words + (position >> 5), static_cast<int>(position & 31)};
  }

  /// The `count` marks from i on, fewer than 32.
  __device__ std::uint32_t at(int i, int count) const {
    const std::uint64_t both = words[(origin + i) >> 5] | std::uint64_t{words[(origin + i + count - 1) >> 5]} << 32;
    return static_cast<std::uint32_t>(both >> ((origin + i) & 31)) & ((1U << count) - 1);
  }

  /// The first head from i on, or `ceiling` if that is less.
  __device__ int next(int i, int ceiling) const {
    for (; i < ceiling; i += 32 - ((origin + i) & 31)) {
      const std::uint32_t bits = words[(origin + i) >> 5] >> ((origin + i) & 31);
      if (bits != 0) return tandem::min(i + gpu::first_of(bits), ceiling);
    }
    return ceiling;
  }

  /// The last head up to i, or `floor` if that is greater.
  __device__ int previous(int i, int floor) const {
    for (; i > floor; i -= ((origin + i) & 31) + 1) {
      const std::uint32_t bits = words[(origin + i) >> 5] << (31 - ((origin + i) & 31));
      if (bits != 0) return tandem::max(i - static_cast<int>(__clz(static_cast<int>(bits))), floor);
    }
    return floor;
  }
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
