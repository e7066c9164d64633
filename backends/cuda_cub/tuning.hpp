// The numbers that depend on NVIDIA's hardware, chosen on an H100. gpu/blocks/shapes.hpp derives each tile from them.
#pragma once

#include <tandem/utility/traits.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::tuning {

// Shared memory for a block's items. A kernel may declare 48 KiB, and an SM holds five such tiles.
inline constexpr int tile_bytes = 40 * 1024;
inline constexpr int set_tile_bytes = 45 * 1024;  // A set operation holds its items twice, so it takes all it may.
inline constexpr int widest_in_full_block = 128;  // Wider items fit only a block of fewer threads,
inline constexpr int widest_in_full_sort = 48;    // and sooner in a sort, whose threads hold three or more.

// Threads in a block.
inline constexpr int block_threads = 256;        // Eight such blocks fill an SM.
inline constexpr int large_block_threads = 512;  // For sweeps and scans, in which each block adds a total to join.
inline constexpr int tally_threads = 512;        // Each block has counters of its own to clear and pass on.

// Threads that an SM should hold, by rationing registers, for items of up to 4 bytes. These kernels mostly wait.
inline constexpr int resident_in_sort = 1280, resident_in_scan_by_key = 1280;
inline constexpr int resident_in_scan_segments = 1536, resident_in_look_up = 1024, resident_in_reduce_by_key = 1024;
inline constexpr int most_reduced_by_key = 19;  // Items for each thread, which those registers hold.

inline constexpr index_t resident_blocks = 1024;  // About what a GPU holds. Asking would slow the shortest calls.

// Sorts.
inline constexpr int rank_threads = 1024;               // The most, so that one launch sorts as many items as it can.
inline constexpr index_t most_ranked = 200'000;         // Where a rank sort of 4-byte keys falls behind the other two.
inline constexpr bool ranks_numbers = true;             // CUB's radix sort takes a launch for each byte, and two more.
inline constexpr index_t least_planned_keys = 1 << 21;  // A shorter sort is mostly launches: a look at its keys loses,
inline constexpr index_t least_planned_wide_keys = 1 << 18;  // unless they have 8 bytes or are floats.

// Transfers of pageable memory, chosen on 16 virtual cores.
inline constexpr int staging_threads = 8;                   // Twelve are slower.
inline constexpr std::size_t staging_bytes = 16 << 20;      // Of both buffers: a wait is short beside a chunk's move.
inline constexpr std::size_t least_staged_bytes = 8 << 20;  // Enough to repay starting the threads.

}  // namespace detail::tuning
TANDEM_NAMESPACE_END
