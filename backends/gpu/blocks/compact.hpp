// The pass behind select, partition and unique where a vendor has no call that keeps our contract: in place, for two
// outputs, for runs of keys, and for any item type.
//
// Each wavefront packs the items that it keeps into shared memory. They are then written with whole accesses, and have
// all been read by the time the tile publishes its count, after which later tiles may overwrite it.
#pragma once

#include <tandem/backends/gpu/blocks/tile.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Whether `Function`, or any of `Iterators`, may read memory at scattered places.
template <class Function, class... Iterators>
inline constexpr bool may_gather = alignof(Function) >= alignof(void*) || !(... && is_harmless_to_read<Iterators>);

/// Room for a tile's items, and for their values unless those are `nothing`.
template <class Item, class Value, bool MayGather>
struct compaction_stage {
  static constexpr int item_size = sizeof(Item) + (is_given<Value> ? sizeof(Value) : 0);
  static constexpr shape block = gpu::compaction_shape(item_size, MayGather);
  using tile = gpu::tile<block.threads, block.items, block.rounds>;
  static constexpr bool fits_shared_memory = tile::capacity * item_size <= tuning::tile_bytes;

  slot<Item> items[tile::capacity];
  slot<Value> values[is_given<Value> ? tile::capacity : 1];

  using storage = std::conditional_t<fits_shared_memory, compaction_stage, nothing>;

  /// Stages in scratch for all tiles, if items are too wide for shared memory.
  static compaction_stage* overflow(call& call, index_t size) {
    return fits_shared_memory ? nullptr : call.scratch<compaction_stage>(detail::ceil_div(size, tile::capacity));
  }

  __device__ static compaction_stage& of([[maybe_unused]] const tile& here, [[maybe_unused]] storage& shared,
                                         [[maybe_unused]] compaction_stage* overflow) {
    if constexpr (fits_shared_memory) {
      return shared;
    } else {
      return overflow[here.number];
    }
  }
};

using counting_chain = look_back<nothing, true>;

/// How many items are kept before this wavefront's `own`. The last tile writes how many are in all, up to
/// `most`, to `*count`.
template <class Tile, class Count>
__device__ index_t count_kept(const Tile& tile, const counting_chain& chain, int own, const Count& count,
                              index_t most = INT64_MAX) {
  nothing no_op;
  const join_carries<nothing, nothing> join{no_op};
  const index_t before = chain.before_wavefront(tile.number, {own, {}}, tile.wavefronts(), join).heads;
  if (tile.is_last && lane_id() == 0 && wavefront_id() == tile.wavefronts() - 1) {
    detail::item(count) = tandem::min(before + own, most);
  }
  return before;
}

/// One wavefront copies `count` staged items, which lie `step` apart.
template <class T, class Output>
__device__ void write_out(slot<T>* staged, int step, int count, const Output& out) {
  for (int i = lane_id(); i < count; i += wavefront_size()) detail::item(out + i) = staged[i * step].get();
}

/// `Stencil` and `Rejected` may be `nothing`.
template <class Input, class Stencil, class Kept, class Rejected, class Predicate, class Count>
struct partition_pass {
  using stage = compaction_stage<iterator_value_t<Input>, nothing, may_gather<Predicate, Input, Stencil>>;
  using tile = typename stage::tile;
  using chain = counting_chain;
  using storage = typename stage::storage;
  static constexpr bool reads_all = !is_given<Stencil> || is_given<Rejected> || can_read_ahead<Input>;

  Input first;
  Stencil stencil;
  Kept kept;
  Rejected rejected;
  Predicate pred;
  Count count;
  stage* overflow;

  __device__ void process(tile here, const chain& earlier, storage& shared) {
    // Kept items fill the wavefront's part of the stage from its front, and rejected ones from its back.
    auto* const front = stage::of(here, shared, overflow).items + tile::wavefront_start();
    [[maybe_unused]] auto* const back = front + (tile::wavefront_capacity() - 1);
    int own = 0;
    for (; here.round != tile::rounds; ++here.round) {
      tile_items<tile, Input> items;
      if constexpr (reads_all) items.load(here, first, ~0U);
      const std::uint32_t chosen = choose(here, items);
      if constexpr (!reads_all) items.load(here, first, chosen);
      own += gpu::for_each_rank<tile::items_per_thread>(chosen, [&](int k, bool is_kept, int rank) {
        if constexpr (is_given<Rejected>) {
          const int rejected_rank = here.offset_of(k) - tile::wavefront_start() - (own + rank);
          *(is_kept ? front + (own + rank) : back - rejected_rank) = items.items[k];
        } else if (is_kept) {
          front[own + rank] = items.items[k];
        }
      });
    }
    const index_t before = gpu::count_kept(here, earlier, own, count);
    gpu::write_out(front, 1, own, kept + before);
    if constexpr (is_given<Rejected>) {
      const int size = detail::clamp(here.size - tile::wavefront_start(), 0, tile::wavefront_capacity());
      if (size > 0) gpu::write_out(back, -1, size - own, rejected + (here.start() + tile::wavefront_start() - before));
    }
  }

  /// Bit k tells that this thread's item k is kept.
  __device__ std::uint32_t choose(const tile& here, [[maybe_unused]] tile_items<tile, Input>& items) {
    [[maybe_unused]] tile_items<tile, Stencil> marks(here, stencil);
    std::uint32_t chosen = 0;
    TANDEM_UNROLL
    for (int k = 0; k < tile::items_per_thread; ++k) {
      if constexpr (is_given<Stencil>) {
        if (here.has(k) && static_cast<bool>(pred(marks[k]))) chosen |= 1U << k;
      } else {
        if (here.has(k) && static_cast<bool>(pred(items[k]))) chosen |= 1U << k;
      }
    }
    return chosen;
  }
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
