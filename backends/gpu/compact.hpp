// The pass behind select, partition and unique where a vendor has no call that keeps our contract: in place, for two
// outputs, for runs of keys, and for any item type.
#pragma once

#include <tandem/backends/gpu/tile.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// A thread holds all its items in registers while the tile learns where they go.
template <std::size_t ItemBytes>
using compaction_tile =
    tile<(ItemBytes <= 64 ? TUNE_CT : 128), detail::clamp<int>(TUNE_CB / static_cast<int>(ItemBytes), 1, TUNE_CK)>;

using counting_chain = look_back<nothing, true>;

/// Calls `emit(k, is_kept, rank)` for each of this thread's items, where `rank` counts the kept items before it in the
/// whole range. Bit k of `kept` tells whether item k is. Writes how many are kept in all to `*count`.
template <class Tile, class Overlap, class Count, class Emit>
__device__ void compact(const Tile& tile, const counting_chain& chain, std::uint32_t kept, Overlap, const Count& count,
                        Emit emit) {
  int own = 0;
  TANDEM_UNROLL
  for (int k = 0; k < Tile::items_per_thread; ++k) own += count_lanes(ballot((kept >> k & 1) != 0));
  // Once this tile has published, later ones may overwrite it, so its loads must have finished.
  if constexpr (std::is_same_v<Overlap, in_place> && TUNE_FENCE) __threadfence();
  nothing no_op;
  const index_t before = chain
                             .before_wavefront<Tile::threads>(tile.number, {own, {}}, tile.wavefronts(),
                                                              join_carries<nothing, nothing>{no_op})
                             .heads;
  int rank = 0;
  TANDEM_UNROLL
  for (int k = 0; k < Tile::items_per_thread; ++k) {
    const bool is_kept = (kept >> k & 1) != 0;
    const lane_mask lanes = ballot(is_kept);
    emit(k, is_kept, before + (rank + gpu::rank_in(lanes)));
    rank += count_lanes(lanes);
  }
  if (tile.is_last && lane_id() == 0 && wavefront_id() == tile.wavefronts() - 1) detail::item(count) = before + own;
}

/// `Stencil` and `Rejected` may be `nothing`.
template <class Input, class Stencil, class Kept, class Rejected, class Predicate, class Overlap, class Count>
struct partition_pass {
  using tile = compaction_tile<gpu::item_bytes<Input>() + gpu::item_bytes<Stencil>()>;
  using chain = counting_chain;

  Input first;
  Stencil stencil;
  Kept kept;
  Rejected rejected;
  Predicate pred;
  Count count;

  __device__ void prepare(index_t) {}

  __device__ void process(const tile& here, const chain& earlier) {
    tile_items<tile, Input> items(here, first);
    std::uint32_t chosen = 0;
    if constexpr (is_given<Stencil>) {
      tile_items<tile, Stencil> marks(here, stencil);
      chosen = choose(here, marks);
    } else {
      chosen = choose(here, items);
    }
    gpu::compact(here, earlier, chosen, Overlap{}, count, [&](int k, bool is_kept, index_t rank) {
      if (is_kept) detail::item(kept + rank) = items[k];
      if constexpr (is_given<Rejected>) {
        if (!is_kept && here.has(k)) detail::item(rejected + (here.start() + tile::offset_of(k) - rank)) = items[k];
      }
    });
  }

  template <class Marks>
  __device__ std::uint32_t choose(const tile& here, Marks& marks) {
    std::uint32_t chosen = 0;
    TANDEM_UNROLL
    for (int k = 0; k < tile::items_per_thread; ++k) {
      if (here.has(k) && static_cast<bool>(pred(marks[k]))) chosen |= 1U << k;
    }
    return chosen;
  }
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
