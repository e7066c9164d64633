// Derives each frame's shape, for items of a given size, from the vendor's tuning. What a thread holds is stated here,
// because both vendors give it about 256 registers of 4 bytes.
#pragma once

#include <tandem/backends/common/length.hpp>

#include <algorithm>
#include <array>

#include TANDEM_VENDOR_HEADER(tuning.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

inline constexpr int warp_lanes = 32;                   // A wavefront is one warp or two.
inline constexpr int warps_per_block = 2;               // Of a kernel written for warps: the widest wavefront.
inline constexpr int warp_tile_size = 32 * warp_lanes;  // Of marked items: a word of marks for each lane.
inline constexpr std::size_t access_bytes = 16;         // The widest load or store.
inline constexpr int sweep_blocks_per_processor = 2;    // All must fit at once, whatever their registers.
inline constexpr int merge_blocks_per_processor = 32;   // Few enough that a round with nothing to do is cheap.
inline constexpr int cut_search_bits = 15;  // Up to 2^15 lanes search for cuts, which leaves the memory bus idle.

// Of the frame that shares out a merge path. None of these was measured.
inline constexpr int path_blocks_per_processor = 16;  // Several times what fits, so that the last idle it little.
inline constexpr index_t least_share = 512;           // Of steps: enough to repay the search for it.
inline constexpr index_t pieces_in_group = 256;       // About the root of the most shares.

/// Each of a block's threads holds `items` at once, in each of the rounds.
struct shape {
  int threads;
  int items;
  int rounds = 1;
  constexpr int capacity() const { return threads * items * rounds; }
};

/// How many items a thread may hold in `bytes` of registers.
constexpr int items_in(int bytes, int item_bytes, int most) { return detail::clamp(bytes / item_bytes, 1, most); }

/// Threads that each take an odd number of neighbours in shared memory meet no bank conflicts.
constexpr int odd(int items) { return (items - 1) | 1; }

/// How many packs of `width` items a thread loads before it uses any, to fill the memory bus.
constexpr int transform_packs(int bytes, int width) { return width > 1 ? 1 : gpu::items_in(32, bytes, 8); }
constexpr int sweep_packs(int bytes, int width) {
  return width > 1 ? detail::clamp(16 / width, 2, 4) : gpu::items_in(64, bytes, 8);
}

/// What a lane of a warp holds: a power of two, in at most 16 registers.
constexpr int lane_items(int bytes) { return bytes <= 4 ? 16 : bytes <= 8 ? 8 : bytes <= 16 ? 4 : bytes <= 32 ? 2 : 1; }

constexpr int threads_for(int bytes) { return bytes <= tuning::widest_in_full_block ? tuning::block_threads : 64; }

/// Keys stay in registers, and values go through shared memory.
constexpr shape scan_shape(int bytes, int key_bytes, int most_threads = tuning::large_block_threads,
                           int most_items = 15) {
  const int threads = bytes <= 4 ? most_threads : bytes <= 8 ? tuning::large_block_threads * 3 / 4 : threads_for(bytes);
  const int most = gpu::items_in(208, bytes + key_bytes, most_items);
  return {threads, gpu::odd(gpu::items_in(tuning::tile_bytes / threads, bytes, most))};
}

/// With no runs to mark, a thread has the registers for more items, and fewer tiles wait for each other.
constexpr shape plain_scan_shape(int bytes) { return gpu::scan_shape(bytes, 0, tuning::large_block_threads, 31); }

/// Narrow keys and totals go fastest in smaller blocks of more items each.
constexpr shape reduce_by_key_shape(int bytes, int key_bytes) {
  return bytes <= 4 && key_bytes <= 4
             ? gpu::scan_shape(bytes, key_bytes, tuning::block_threads, tuning::most_reduced_by_key)
             : gpu::scan_shape(bytes, key_bytes);
}

/// The tile fills its shared memory, in as many rounds as the registers need. But that memory is taken from the cache,
/// in which each scattered read needs a line while it waits.
constexpr shape compaction_shape(int bytes, bool may_gather = false) {
  const int fitting = gpu::items_in(tuning::tile_bytes / threads_for(bytes), bytes, 64);
  const int rounds = (fitting - 1) / gpu::items_in(96, bytes, 20) + 1;
  return {threads_for(bytes), fitting / rounds, may_gather ? std::max(1, std::min(rounds / 2, 4 / bytes)) : rounds};
}

/// `bytes` counts an item's input and its output. Each thread stages one more than it takes.
constexpr shape set_shape(int bytes) {
  const int threads = bytes <= 32 ? tuning::block_threads : tuning::block_threads / 2;
  return {threads, gpu::odd(detail::clamp(tuning::set_tile_bytes / threads / bytes - 1, 1, 21))};
}

/// A thread merges at least three items, and five if they are narrow, to repay its search for them.
constexpr shape sort_shape(int bytes) {
  const int threads = bytes <= tuning::widest_in_full_sort ? tuning::block_threads : tuning::block_threads / 2;
  const int held = std::max(gpu::items_in(96, bytes, 17), bytes <= 32 ? 5 : 3);
  return {threads, gpu::odd(detail::clamp(tuning::tile_bytes / threads / bytes, 3, held))};
}

/// What a block holds beyond a chunk lets it finish most short runs that leave its tile.
constexpr int sort_chunk_size(shape block) { return block.capacity() - block.threads / 2; }

/// A rank sort gives each item a thread, and its tile holds only the keys. A user's comparator may need many registers.
constexpr int rank_tile_size(int key_bytes, int value_bytes, bool is_own_comparator) {
  if (is_own_comparator && key_bytes <= 16 && value_bytes <= 16) return tuning::rank_threads;
  return key_bytes <= 32 ? tuning::large_block_threads : tuning::block_threads;
}

/// The runs that a round of it merges. More would cost more than the launches that they save.
inline constexpr int rank_ways = 4;

/// Beyond this, its extra comparisons cost more than the launches that it saves. A radix sort takes one for each byte.
constexpr index_t most_ranked(int key_bytes, bool could_go_by_radix) {
  if (!could_go_by_radix) return tuning::most_ranked;
  return tuning::ranks_numbers ? tuning::most_ranked * std::min(key_bytes, 6) / 4 : 0;
}

/// From how many keys on a look at them repays its wait. It saves most on wide keys, and on the search for NaN.
constexpr index_t least_planned(int key_bytes, bool is_float) {
  return detail::limited(key_bytes == 8 || is_float ? tuning::least_planned_wide_keys : tuning::least_planned_keys);
}

/// Ties of a radix sort: a thread's keys, how far windows overlap, and how many keys sort in the time of one long tie.
constexpr int tie_items(int value_bytes) { return value_bytes <= 8 ? 8 : 4; }
inline constexpr int tie_overlap = 128;
inline constexpr index_t keys_worth_a_tie = 1 << 20;

/// How many segments' totals a lane looks up at once.
template <class Total, class Bound>
inline constexpr int look_up_items = gpu::items_in(128, sizeof(Total) + sizeof(Bound), 16);

/// A warp's share of the segments: long enough to repay finding its first run, if that leaves every processor busy.
constexpr index_t look_up_share(index_t segments) {
  return 256 * detail::clamp<index_t>(segments / (256 * 8 * tuning::resident_blocks), 1, 4);
}

/// A transform with fewer tiles would leave processors idle, and gives each thread one item instead.
inline constexpr index_t least_transform_tiles = tuning::resident_blocks / 4;
/// A functor of indices may do any amount of work for each, which a few rounds of tiles would share out unevenly.
inline constexpr index_t least_tiles_by_index = 2 * tuning::resident_blocks;

/// For tests: the sizes at which a tile of items of `bytes` is full, or a primitive changes method. Some repeat.
constexpr std::array<index_t, 25> seams(int bytes) {
  const int width = access_bytes % bytes == 0 ? static_cast<int>(access_bytes) / bytes : 1;
  const int transform_tile = tuning::block_threads * width * gpu::transform_packs(bytes, width);
  const int sweep_tile = tuning::large_block_threads * width * gpu::sweep_packs(bytes, width);
  const int pairwise_tile = warp_lanes * gpu::lane_items(bytes);
  // clang-format off
  return {tuning::block_threads, tuning::large_block_threads, sweep_tile, pairwise_tile, warp_tile_size,
          scan_shape(bytes, 0).capacity(), scan_shape(bytes, bytes).capacity(), set_shape(2 * bytes).capacity(),
          scan_shape(bytes, bytes, tuning::block_threads).capacity(), compaction_shape(bytes).capacity(),
          compaction_shape(2 * bytes).capacity(), sort_shape(bytes).capacity(), sort_chunk_size(sort_shape(bytes)),
          transform_tile, transform_tile * least_transform_tiles, tuning::least_planned_keys, least_share,
          plain_scan_shape(bytes).capacity(), compaction_shape(bytes, true).capacity(), tuning::rank_threads,
          rank_ways * tuning::rank_threads, most_ranked(bytes, false), std::max<index_t>(most_ranked(bytes, true), 1),
          tuning::least_planned_wide_keys, reduce_by_key_shape(bytes, bytes).capacity()};
  // clang-format on
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
