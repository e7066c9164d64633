// A kernel of our own, because the vendors have none that stops early in one pass.
#pragma once

#include <tandem/backends/gpu/blocks/sweep.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

struct find_counters {
  unsigned long long items_from_hit;  // From the earliest hit so far to the end, so that zero means no hit.
  alignas(128) unsigned next_tile;    // In a cache line that is not polled.
  unsigned finished;
};

/// What a block learns in one turn of its search. It keeps two in turn, so that one barrier a turn is enough.
struct search_turn {
  static constexpr unsigned no_hit = ~0U;
  static constexpr unsigned hit_elsewhere = no_hit - 1;

  unsigned number;  // Of the tile.
  unsigned earliest;

  /// Takes each thread's hit, as an offset from the turn's first item, and tells the block whether to stop.
  __device__ bool ends_search(unsigned hit, index_t items_from_start, find_counters* counters) {
    if (hit != no_hit) atomicMin(&earliest, hit);
    __syncthreads();
    if (thread_id() == 0 && earliest < hit_elsewhere) {
      atomicMax(&counters->items_from_hit, static_cast<unsigned long long>(items_from_start - earliest));
    }
    return earliest != no_hit;
  }
};

/// Tiles come from a counter, so that they are searched in order even if some blocks have to wait to start.
struct find_kernel : kernel<sweep_threads, search_turn[2]> {
  template <class Sweep, class Predicate, class Output>
  __device__ static void run(storage& turns, Sweep& range, Predicate& pred, find_counters* counters, Output& position) {
    using tile = typename Sweep::tile;
    if (!range.takes_part()) return;
    const volatile unsigned long long& best = counters->items_from_hit;
    if (thread_id() == 0) {
      turns[0] = {range.tiles > 0 ? atomicAdd(&counters->next_tile, 1U) : 0, search_turn::no_hit};
      turns[1] = turns[0];
    }
    __syncthreads();

    bool is_done = false;
    int turn = 0;
    for (; !is_done && turns[turn].number < range.tiles; turn ^= 1) {
      const index_t start = index_t{turns[turn].number} * tile::size;
      tile items(range.first, start);
      unsigned hit = search_turn::no_hit;
      if (thread_id() == 0) {
        const auto known = static_cast<index_t>(best);
        turns[turn ^ 1].number = atomicAdd(&counters->next_tile, 1U);
        if (known > range.size - start) hit = search_turn::hit_elsewhere;
      }
      TANDEM_UNROLL
      for (int k = tile::items_per_thread - 1; k >= 0; --k) {
        if (items.with_item(k, [&](auto& item) { return static_cast<bool>(pred(item)); })) hit = tile::offset_of(k);
      }
      is_done = turns[turn].ends_search(hit, range.size - start, counters);
    }
    for (index_t i = range.first_loose_item(); !is_done && i - thread_id() < range.size; i += range.loose_stride()) {
      unsigned hit = search_turn::no_hit;
      if (i < range.size) {
        auto loose = gpu::borrow(range.first, i);
        auto&& item = detail::item(loose);
        if (pred(item)) hit = threadIdx.x;
      }
      is_done = turns[turn].ends_search(hit, range.size - (i - thread_id()), counters);
      turn ^= 1;
    }

    if (thread_id() == 0 && gpu::is_last_to_finish(&counters->finished, range.blocks)) {
      counters->next_tile = 0;
      detail::item(position) = range.size - static_cast<index_t>(atomicExch(&counters->items_from_hit, 0ULL));
    }
  }
};

template <class Input, class Last, class Output, class Predicate>
Output find_into(call& call, Input first, Last last, Output position, Predicate pred) {
  const sweep range(call, gpu::unwrap(first), gpu::size_of(first, last));
  call.launch<find_kernel>(range.blocks, range, pred, call.zeros<find_counters>(), gpu::unwrap(position));
  return position + 1;
}

template <class Input, class Predicate>
Input find(call& call, Input first, Input last, Predicate pred) {
  if (first == last) return last;
  return first + call.fetch<index_t>([&](index_t* position) { gpu::find_into(call, first, last, position, pred); });
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
