// Reduces marked runs without look-back. Each warp totals the runs that lie within its tile; a scan over
// the tiles then completes those that cross from one to the next.
#pragma once

#include <tandem/backends/gpu/blocks/warp.hpp>
#include <tandem/backends/gpu/primitives/segment_marks.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Marks, with a count of the heads before each warp tile and after the last. The end of all counts as a head.
struct ranked_marks {
  segment_marks marks;
  const index_t* ranks;
  const std::uint16_t*
      ranks_in_tile;  // For each word, the heads before it in its tile. Only where gaps may lie anywhere.

  __device__ bool has_head(index_t tile) const { return ranks[tile + 1] != ranks[tile]; }
  __device__ bool ends_in_gap(index_t tile) const { return marks.gaps_in((tile + 1) * warp_lanes - 1) >> 31 != 0; }
  __device__ index_t count() const { return ranks[marks.tiles()] - 1; }

  /// How many runs begin before `position`.
  __device__ index_t rank_of(index_t position) const {
    return ranks[position / warp_tile_size] + ranks_in_tile[position >> 5] +
           __popc(marks.heads[position >> 5] & ((1U << (position & 31)) - 1));
  }

  /// The same, worked out by a whole warp without `ranks_in_tile`.
  __device__ index_t warp_rank_of(index_t position) const {
    return ranks[position / warp_tile_size] +
           gpu::warp_shuffle(gpu::warp_sum_through(heads_before(position, warp_lane())), warp_lanes - 1);
  }

  /// How many of the heads in one word of its tile come before `position`.
  __device__ int heads_before(index_t position, int word) const {
    const std::uint32_t heads = marks.heads[position / warp_tile_size * warp_lanes + word];
    return static_cast<int>(__popc(heads & gpu::low_bits(position % warp_tile_size - 32 * word)));
  }
};

/// Each call counts the heads of a tile, of which there is one more, with none.
struct count_heads {
  segment_marks marks;
  index_t* counts;
  std::uint16_t* ranks_in_tile;  // Or null.

  __device__ void operator()(index_t tile) const {
    int heads = 0;
    if (tile < marks.tiles()) {
      gpu::visit_neighbours<std::uint32_t, warp_lanes>(marks.heads + tile * warp_lanes, [&](int k, std::uint32_t word) {
        if (ranks_in_tile != nullptr) ranks_in_tile[tile * warp_lanes + k] = static_cast<std::uint16_t>(heads);
        heads += static_cast<int>(__popc(word));
      });
    }
    counts[tile] = heads;
  }
};

/// A template, so that only files that call it compile its kernels.
template <class Marks>
ranked_marks rank_marks(call& call, const Marks& marks) {
  const index_t count = marks.tiles() + 1;
  auto* const ranks = call.scratch<index_t>(count);
  auto* const ranks_in_tile = marks.covered != nullptr ? call.scratch<std::uint16_t>(marks.words()) : nullptr;
  gpu::for_each_index(call, count, count_heads{marks, ranks, ranks_in_tile});
  gpu::enqueue_scan_of_runs(call, one_run{}, ranks, count, ranks, exclusive_from<index_t>{0}, plus<>{});
  return {marks, ranks, ranks_in_tile};
}

/// Calls `sink.ready()(run, total)` once for each run. Neither the input nor the operator is asked about a gap, whose
/// total means nothing.
template <class Input, class T, class Op, class Sink>
struct run_reduction {
  using total_type = T;
  using items = warp_items<Input, T>;
  static constexpr int width = items::width;

  Input first;
  ranked_marks runs;
  Op op;
  Sink sink;
  slot<T>* leads;  // For each tile, the total of the items before its first head
  T* trails;       // and that of the items from its last head on. The scan extends those back to a head.

  /// The whole block calls it. `closed` is the warp's room for the totals of the runs that end in one round.
  __device__ void reduce_tile(index_t tile, slot<T>* closed) {
    const index_t start = tile * warp_tile_size;
    const auto size = static_cast<int>(detail::clamp<index_t>(runs.marks.size - start, -1, warp_tile_size));
    const index_t first_rank = size >= 0 ? runs.ranks[tile] : 0;
    // Each lane keeps the marks of 32 items, and counts the heads through them.
    const std::uint32_t own_word = size >= 0 ? runs.marks.heads[(start >> 5) + warp_lane()] : 0;
    const int own_through = gpu::warp_sum_through(static_cast<int>(__popc(own_word)));
    const std::uint32_t own_gaps = size > 0 ? runs.marks.gaps_in((start >> 5) + warp_lane()) : 0;
    const bool has_gaps = ballot(own_gaps != 0) != 0;

    slot<T> carry{};  // Lane 0 holds the total of the run that is open between steps.
    int heads_before = 0;
    TANDEM_NO_UNROLL
    for (int round = 0; round < warp_tile_size; round += items::size) {
      const std::uint32_t gaps = has_gaps ? gaps_among(own_gaps, round) : 0;
      items loaded(first, start + round, size - round, can_read_ahead<Input, T> ? 0 : gaps);
      TANDEM_UNROLL
      for (int step = 0; step < items::steps; ++step) {
        const int offset = round + items::offset_of(step);
        const std::uint32_t later = gpu::warp_shuffle(own_word, offset >> 5) >> (offset & 31);
        const int rank = gpu::warp_shuffle(own_through, offset >> 5) - static_cast<int>(__popc(later));
        // Where there is nothing before an item, or no item, a restart keeps the operator away.
        std::uint32_t restarts = later | gaps >> step * width | (offset == 0 ? 1 : 0);
        if (size < warp_tile_size) restarts |= ~gpu::low_bits(size - offset);
        restarts &= (1U << width) - 1;
        const slot<T> before = scan_step(loaded.packs[step], restarts, carry);
        close_runs(loaded.packs[step], before, later, restarts, closed + (rank - heads_before));
      }
      const int heads_through = gpu::warp_shuffle(own_through, (round + items::size) / 32 - 1);
      __syncthreads();
      deliver(closed, heads_before, heads_through, first_rank, tile);
      heads_before = heads_through;
      __syncthreads();
    }
    if (warp_lane() == 0 && size == warp_tile_size) reinterpret_cast<slot<T>*>(trails)[tile] = carry;
  }

  /// Completes the run that ends at the first head of a tile other than the first.
  __device__ void operator()(index_t previous) {
    const index_t tile = previous + 1;
    if (!runs.has_head(tile) || runs.ends_in_gap(previous)) return;
    const index_t run = runs.ranks[tile] - 1;
    T total = trails[previous];
    if ((runs.marks.heads[tile * warp_lanes] & 1) == 0) total = static_cast<T>(op(total, leads[tile].get()));
    sink.ready()(run, total);
  }

 private:
  /// Bit i tells that this lane's item i of a round lies in a gap. Each lane brings the bits of one word.
  __device__ static std::uint32_t gaps_among(std::uint32_t own_gaps, int round) {
    std::uint32_t gaps = 0;
    TANDEM_UNROLL
    for (int step = 0; step < items::steps; ++step) {
      const int offset = round + items::offset_of(step);
      gaps |= (gpu::warp_shuffle(own_gaps, offset >> 5) >> (offset & 31) & ((1U << width) - 1)) << step * width;
    }
    return gaps;
  }

  /// The total of the run that is open just before this lane's pack.
  __device__ slot<T> scan_step(const slot<T> (&pack)[width], std::uint32_t restarts, slot<T>& carry) {
    const on_slots<T, Op> combine{op};
    slot<T> total = pack[0];
    TANDEM_UNROLL
    for (int k = 1; k < width; ++k) {
      if ((restarts >> k & 1) != 0) {
        total = pack[k];
      } else {
        total = combine(total, pack[k]);
      }
    }
    if (warp_lane() == 0 && restarts == 0) total = combine(carry, total);
    const int lanes_in_run = __clz(static_cast<int>((warp_ballot(restarts != 0) | 1) << (31 - warp_lane())));
    TANDEM_UNROLL
    for (int distance = 1; distance < warp_lanes; distance *= 2) {
      const slot<T> earlier = gpu::warp_shuffle(total, warp_lane() - distance);
      if (distance <= lanes_in_run) total = combine(earlier, total);
    }
    slot<T> before = carry;
    carry = gpu::warp_shuffle(total, warp_lane() - 1);
    if (warp_lane() > 0) before = carry;
    return before;
  }

  /// Each head closes the run before it.
  __device__ void close_runs(const slot<T> (&pack)[width], slot<T> total, std::uint32_t heads, std::uint32_t restarts,
                             slot<T>* closed) {
    TANDEM_UNROLL
    for (int k = 0; k < width; ++k) {
      if ((heads >> k & 1) != 0) *closed++ = total;
      if ((restarts >> k & 1) != 0) {
        total = pack[k];
      } else if (k + 1 < width) {
        total = on_slots<T, Op>{op}(total, pack[k]);
      }
    }
  }

  /// Passes on the totals that the tile's heads from `begin` up to `end` have closed.
  __device__ void deliver(slot<T>* closed, int begin, int end, index_t first_rank, index_t tile) {
    int head = begin + warp_lane();
    if (head >= end) return;
    if (head == 0) {
      leads[tile] = closed[0];
      head += warp_lanes;
    }
    auto take = sink.ready();
    for (; head < end; head += warp_lanes) take(first_rank - 1 + head, closed[head - begin].get());
  }
};

template <class Reduction, class Closed = slot<typename Reduction::total_type>[warps_per_block][Reduction::items::size]>
struct reduce_runs_kernel : warp_kernel<Closed> {
  __device__ static void run(Closed& closed, Reduction& reduction) {
    reduction.reduce_tile(warp_number(), closed[thread_id() / warp_lanes]);
  }
};

/// In the scan over warp tiles, those that have a head or lie in a gap begin a run.
struct runs_of_warp_tiles : one_run {
  template <class T>
  using tile = typename scan_tile<T, 0>::type;

  ranked_marks runs;

  template <class Tile>
  __device__ void mark_heads(const Tile& tile, std::uint32_t* words) const {
    std::uint32_t own = 0;
    TANDEM_UNROLL
    for (int k = 0; k < Tile::items_per_thread; ++k) {
      const index_t number = tile.start() + tile.offset_of(k);
      if (tile.has(k) && (runs.has_head(number) || runs.ends_in_gap(number))) own |= 1U << k;
    }
    gpu::stage_bits(tile, own, words);
  }
};

template <class T, class Input, class Op, class Sink>
void enqueue_reduce_runs(call& call, Input first, const ranked_marks& runs, Op op, Sink sink) {
  const index_t full = runs.marks.size / warp_tile_size;
  using reduction = run_reduction<Input, T, Op, Sink>;
  const reduction work{first, runs, op, sink, call.scratch<slot<T>>(full + 1), call.scratch<T>(full)};
  call.launch<reduce_runs_kernel<reduction>>(full / warps_per_block + 1, work);
  if (full > 1)
    gpu::enqueue_scan_of_runs(call, runs_of_warp_tiles{{}, runs}, work.trails, full, work.trails, inclusive<T>{}, op);
  gpu::for_each_index(call, full, work);
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
