// Reduces marked runs without look-back. Each team totals the runs that lie within its stretch of items; a scan over
// the stretches then completes those that cross from one to the next.
#pragma once

#include <tandem/backends/gpu/segment_marks.hpp>
#include <tandem/backends/gpu/team.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

inline constexpr int stretch_size = 1024;

/// Marks, with a count of the heads before every 64th.
struct ranked_marks {
  segment_marks marks;
  const index_t* ranks;

  /// The marks from the last multiple of 64 up to `position` on.
  __device__ std::uint64_t bits_around(index_t position) const {
    const std::uint32_t* words = marks.heads + (position >> 6) * 2;
    return words[0] | std::uint64_t{words[1]} << 32;
  }

  /// How many runs begin before `position`.
  __device__ index_t rank_of(index_t position) const {
    return ranks[position >> 6] + __popcll(bits_around(position) & ((std::uint64_t{1} << (position & 63)) - 1));
  }

  /// How many heads a stretch has. The end of all counts as one.
  __device__ index_t heads_in(index_t stretch) const {
    const index_t end = (stretch + 1) * stretch_size;
    return (end > marks.size ? rank_of(marks.size) + 1 : ranks[end >> 6]) - ranks[stretch * (stretch_size / 64)];
  }
};

struct count_heads {
  const std::uint32_t* words;
  TANDEM_HOST_DEVICE index_t operator()(index_t pair) const {
    return __builtin_popcount(words[2 * pair]) + __builtin_popcount(words[2 * pair + 1]);
  }
};

/// A template, so that only files that call it compile its kernels.
template <class Marks>
ranked_marks rank_marks(call& call, const Marks& marks) {
  auto* const ranks = call.scratch<index_t>(marks.words() / 2);
  gpu::enqueue_scan_of_runs(call, one_run{}, detail::transformed<index_t>(index_iterator(0), count_heads{marks.heads}),
                            marks.words() / 2, ranks, exclusive_from<index_t>{0}, plus<>{});
  return {marks, ranks};
}

/// Calls `sink(run, total)` once for each run.
template <class Input, class T, class Op, class Sink>
struct run_reduction {
  using items = team_items<Input, T, 16>;
  static constexpr int width = items::width;

  Input first;
  ranked_marks runs;
  Op op;
  Sink sink;
  slot<T>* leads;  // For each stretch, the total of the items before its first head
  T* trails;       // and that of the items from its last head on. The scan extends those back to a head.

  __device__ void reduce_stretch(index_t stretch) {
    const index_t start = stretch * stretch_size;
    const auto size = static_cast<int>(detail::clamp<index_t>(runs.marks.size - start, -1, stretch_size));
    const index_t first_rank = size >= 0 ? runs.ranks[start >> 6] : 0;
    slot<T> carry{};  // Lane 0 holds the total of the run that is open between steps.
    TANDEM_NO_UNROLL
    for (int round = 0; round < stretch_size; round += items::size) {
      items loaded(first, start + round, size - round);
      std::uint32_t heads[items::steps];
      TANDEM_UNROLL
      for (int step = 0; step < items::steps; ++step) {
        const int offset = round + items::offset_of(step);
        heads[step] = offset <= size ? runs.marks.heads[(start + offset) >> 5] >> offset % 32 & low_bits(width) : 0;
      }
      TANDEM_UNROLL
      for (int step = 0; step < items::steps; ++step) {
        const int offset = round + items::offset_of(step);
        // Where there is nothing before an item, or no item, a restart keeps the operator away.
        const std::uint32_t restarts =
            heads[step] | (offset == 0 ? 1 : 0) | (~low_bits(size - offset) & low_bits(width));
        const slot<T> before = scan_step(loaded.packs[step], restarts, carry);
        if (heads[step] != 0) {
          close_runs(loaded.packs[step], before, heads[step], restarts, runs.rank_of(start + offset), first_rank,
                     stretch);
        }
      }
    }
    if (team_lane() == 0 && size == stretch_size) ::new (static_cast<void*>(trails + stretch)) T(carry.get());
  }

  /// Completes the run that ends at the first head of a stretch other than the first.
  __device__ void operator()(index_t previous) {
    const index_t stretch = previous + 1;
    if (runs.heads_in(stretch) == 0) return;
    const index_t run = runs.ranks[stretch * (stretch_size / 64)] - 1;
    T total = trails[previous];
    if ((runs.bits_around(stretch * stretch_size) & 1) == 0) total = static_cast<T>(op(total, leads[stretch].get()));
    sink(run, total);
  }

 private:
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
    if (team_lane() == 0 && restarts == 0) total = combine(carry, total);
    const int lanes_in_run = __clz(static_cast<int>((team_ballot(restarts != 0) | 1) << (31 - team_lane())));
    TANDEM_UNROLL
    for (int distance = 1; distance < team_lanes; distance *= 2) {
      const slot<T> earlier = gpu::team_shuffle(total, team_lane() - distance);
      if (distance <= lanes_in_run) total = combine(earlier, total);
    }
    slot<T> before = carry;
    carry = gpu::team_shuffle(total, team_lane() - 1);
    if (team_lane() > 0) before = carry;
    return before;
  }

  /// Each head closes the run before it.
  __device__ void close_runs(const slot<T> (&pack)[width], slot<T> total, std::uint32_t heads, std::uint32_t restarts,
                             index_t rank, index_t first_rank, index_t stretch) {
    TANDEM_UNROLL
    for (int k = 0; k < width; ++k) {
      if ((heads >> k & 1) != 0) {
        if (rank++ == first_rank) {
          leads[stretch] = total;
        } else {
          sink(rank - 2, total.get());
        }
      }
      if ((restarts >> k & 1) != 0) {
        total = pack[k];
      } else if (k + 1 < width) {
        total = on_slots<T, Op>{op}(total, pack[k]);
      }
    }
  }
};

template <class Reduction>
__global__ __launch_bounds__(team_block_threads) void reduce_runs_kernel(Reduction reduction) {
  reduction.reduce_stretch(team_number());
}

/// In the scan over stretches, those that have a head begin a run.
struct runs_of_stretches : one_run {
  ranked_marks runs;

  template <class Tile>
  __device__ void mark_heads(const Tile& tile, std::uint32_t* words) const {
    std::uint32_t own = 0;
    TANDEM_UNROLL
    for (int k = 0; k < Tile::items_per_thread; ++k) {
      if (tile.has(k) && runs.heads_in(tile.start() + tile.offset_of(k)) != 0) own |= 1U << k;
    }
    gpu::stage_bits(tile, own, words);
  }
};

template <class T, class Input, class Op, class Sink>
void enqueue_reduce_runs(call& call, Input first, const ranked_marks& runs, Op op, Sink sink) {
  const index_t full = runs.marks.size / stretch_size;
  using reduction = run_reduction<Input, T, Op, Sink>;
  const reduction work{first, runs, op, sink, call.scratch<slot<T>>(full + 1), call.scratch<T>(full)};
  call.launch(reduce_runs_kernel<reduction>, full / teams_per_block + 1, team_block_threads, work);
  if (full > 1)
    gpu::enqueue_scan_of_runs(call, runs_of_stretches{{}, runs}, work.trails, full, work.trails, inclusive<T>{}, op);
  gpu::for_each_index(call, full, work);
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
