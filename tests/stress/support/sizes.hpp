// The sizes at which a scenario is tried: those around the seams of its own kernels, as the tuning places them.
#pragma once

#include "scenario.hpp"

#if TANDEM_HAS_GPU
#include <tandem/backends/gpu/blocks/shapes.hpp>
#elif defined(_OPENMP)
#include <tandem/backends/openmp/pairwise.hpp>
#endif
#include <tandem/backends/sequential/merge_sort.hpp>

#include <algorithm>
#include <random>
#include <vector>

namespace stress {

struct seams {
  std::vector<std::ptrdiff_t> own;  // Where a tile or a chunk of this scenario's is full.
  std::ptrdiff_t tile;              // One or more of the largest share that a block or a thread takes.
  std::vector<std::ptrdiff_t> all;  // Of any primitive, with the sizes at which one changes method.
};

#if TANDEM_HAS_GPU
inline std::vector<std::ptrdiff_t> capacities(frame kind, int bytes) {
  using namespace tandem::detail::gpu;
  namespace tuning = tandem::detail::tuning;
  const int width = access_bytes % bytes == 0 ? static_cast<int>(access_bytes) / bytes : 1;
  switch (kind) {
    case frame::elementwise:
      return {tuning::block_threads, tuning::block_threads * width * transform_packs(bytes, width)};
    case frame::sweep:
      return {tuning::large_block_threads, tuning::large_block_threads * width * sweep_packs(bytes, width)};
    case frame::scan:
      return {plain_scan_shape(bytes).capacity(), scan_shape(bytes, 0).capacity()};
    case frame::scan_by_key:
      return {scan_shape(bytes, bytes).capacity(), scan_shape(bytes, bytes, tuning::block_threads).capacity(),
              reduce_by_key_shape(bytes, bytes).capacity()};
    case frame::warp:
      return {warp_lanes * lane_items(bytes), warp_tile_size};
    case frame::compaction:
      return {compaction_shape(bytes).capacity(), compaction_shape(2 * bytes).capacity()};
    case frame::sort:
      return {sort_shape(bytes).capacity(), sort_chunk_size(sort_shape(bytes)), sort_shape(2 * bytes).capacity(),
              tuning::rank_threads};
    default:
      return {set_shape(2 * bytes).capacity()};
  }
}

inline seams seams_of(const scenario& tried) {
  const auto own = capacities(tried.kind, tried.item_bytes);
  const auto all = tandem::detail::gpu::seams(tried.item_bytes);
  const auto largest = [](const auto& sizes) { return *std::max_element(sizes.begin(), sizes.end()); };
  // Wide items have small tiles, and are sorted through their positions, so they get about as many as numbers do.
  const std::ptrdiff_t tiles = largest(capacities(tried.kind, sizeof(number))) / largest(own);
  return {own, largest(own) * std::max<std::ptrdiff_t>(tiles, 1), {all.begin(), all.end()}};
}
#elif defined(_OPENMP)
inline seams seams_of(const scenario&) {
  using namespace tandem::detail;
  constexpr index_t chunk = openmp::chunks::least_size;
  const std::vector<std::ptrdiff_t> all{sequential::insertion_sort_limit, openmp::pairwise_block, chunk, 2 * chunk};
  return {all, chunk, all};
}
#else
inline seams seams_of(const scenario&) {
  constexpr std::ptrdiff_t limit = tandem::detail::sequential::insertion_sort_limit;
  return {{limit}, limit, {limit}};
}
#endif

/// A short run tries each scenario this many times.
inline constexpr unsigned short_run_rounds = 3;

/// The size for the scenario at `position` in the catalogue. Neighbours mostly share their kernels, so they take the
/// sizes in turn, and one round covers more than chance would.
inline int draw_size(const scenario& tried, unsigned position, unsigned round, std::mt19937& engine) {
  const seams found = seams_of(tried);
  const unsigned turn = position + round / 3;
  const auto around = [turn](std::ptrdiff_t seam) { return static_cast<int>(seam - 1 + turn % 3); };
  if (round % 3 == 0) return around(found.own[turn / 3 % found.own.size()]);
  if (round % 3 == 1) {
    const auto tile = static_cast<int>(found.tile);
    const int several_tiles[] = {2 * tile, 2 * tile + 1, 3 * tile - 1, 2 * tile, 2 * tile + 1, 3 * tile, 3 * tile + 1};
    return several_tiles[turn % std::size(several_tiles)];
  }
  if (round >= short_run_rounds && engine() % 2 == 0) {
    // A threshold costs as much as hundreds of other problems.
    const std::ptrdiff_t seam = found.all[engine() % found.all.size()];
    return seam < 50'000 || engine() % 16 == 0 ? around(seam) : static_cast<int>(engine() % 50'000);
  }
  // Next to nothing, the edges of wavefronts and of the vendors' own tiles, or any size.
  const auto sort_of_size = engine() % 3;
  if (sort_of_size == 0) return static_cast<int>(engine() % 4);
  return sort_of_size == 1 ? around(4 << engine() % 11) : static_cast<int>(engine() % 2'000);
}

}  // namespace stress
