#pragma once

#include <tandem/config.hpp>

#include <cstddef>

TANDEM_NAMESPACE_BEGIN
namespace mr {

/// How a pool divides chunks into blocks. Start from a pool's `get_default_options()`.
struct pool_options {
  /// A pool's chunks grow from the minimum to the maximum.
  std::size_t min_blocks_per_chunk;
  std::size_t min_bytes_per_chunk;
  std::size_t max_blocks_per_chunk;
  std::size_t max_bytes_per_chunk;

  /// Powers of two. A request that is larger, or more strictly aligned, is oversized: it gets a chunk to itself.
  std::size_t smallest_block_size;
  std::size_t largest_block_size;
  std::size_t alignment;  ///< Or 0, for that of the smallest block.

  /// Whether freed oversized blocks are kept. One serves a request that it exceeds by less than these factors.
  bool cache_oversized;
  std::size_t cached_size_cutoff_factor;
  std::size_t cached_alignment_cutoff_factor;

  /// Whether the options agree with one another.
  bool validate() const { return fault() == nullptr; }

  /// The first rule that the options break, or null.
  const char* fault() const {
    const auto is_power_of_two = [](std::size_t size) { return (size & (size - 1)) == 0; };
    if (smallest_block_size == 0 || !is_power_of_two(smallest_block_size) || !is_power_of_two(largest_block_size) ||
        !is_power_of_two(alignment)) {
      return "block sizes and alignment must be powers of two";
    }
    if (alignment > smallest_block_size || smallest_block_size > largest_block_size) {
      return "alignment, smallest_block_size and largest_block_size must not decrease";
    }
    if (max_blocks_per_chunk == 0 || max_blocks_per_chunk < min_blocks_per_chunk || max_bytes_per_chunk == 0 ||
        max_bytes_per_chunk < min_bytes_per_chunk) {
      return "a chunk's maximum must be positive, and at least its minimum";
    }
    if (min_blocks_per_chunk > max_bytes_per_chunk / largest_block_size) {
      return "min_blocks_per_chunk of the largest blocks exceed max_bytes_per_chunk";
    }
    if (min_bytes_per_chunk > 0 && max_blocks_per_chunk <= (min_bytes_per_chunk - 1) / smallest_block_size) {
      return "max_blocks_per_chunk of the smallest blocks fall short of min_bytes_per_chunk";
    }
    return nullptr;
  }
};

}  // namespace mr
TANDEM_NAMESPACE_END
