// From the totals of runs to those of segments, which may be empty, leave gaps or come in any order.
#pragma once

#include <tandem/backends/gpu/primitives/pairwise_runs.hpp>
#include <tandem/backends/gpu/primitives/reduce_runs.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Takes the runs' totals. They go straight to the output if each run is the segment of the same number, and otherwise
/// wait in `totals` to be looked up.
template <class Output, class T, class Op>
struct segment_totals {
  Output out;
  T init;
  Op op;
  const segment_marks::summary* listed;
  slot<T>* totals;  // Once ready, null unless they are looked up.

  __device__ segment_totals ready() const {
    return {out, init, op, listed, listed != nullptr && listed->is_uneven != 0 ? totals : nullptr};
  }

  __device__ void operator()(index_t run, T total) {
    if (totals != nullptr) return totals[run].set(total);
    detail::item(out + run) = with_init(total);
  }

  __device__ T with_init(T total) {
    T before = init;
    return static_cast<T>(op(before, total));
  }
};

/// Gives each listed segment its run's total, or the initial value. A warp takes `share` neighbouring segments.
template <bool IsLight>
struct look_up_kernel : warp_kernel<nothing, IsLight ? tuning::resident_in_look_up : 0> {
  template <class Begins, class Ends, bool AreAdjacent, class Totals>
  __device__ static void run(nothing&, listed_segments<Begins, Ends, AreAdjacent>& segments, ranked_marks runs,
                             Totals& sink, index_t share) {
    Totals found = sink.ready();
    if (found.totals == nullptr) return;
    using total = std::remove_pointer_t<decltype(found.totals)>;
    constexpr int steps = look_up_items<total, iterator_value_t<Begins>>;
    const index_t run_count = runs.count();
    const index_t share_begin = warp_number() * share;
    const index_t share_end = tandem::min(share_begin + share, segments.count);
    if (share_begin >= share_end) return;
    // Adjacent segments that have items are consecutive runs. Whatever the bounds say, no other total is read.
    index_t first_run = AreAdjacent ? runs.warp_rank_of(runs.marks.bound_at(segments.begins + share_begin)) : 0;
    TANDEM_NO_UNROLL
    for (index_t first = share_begin; first < share_end; first += warp_lanes * steps) {
      const index_t own = first + warp_lane();
      const auto left = static_cast<int>(detail::clamp<index_t>(share_end - own, 0, warp_lanes * steps));
      const Begins begins = segments.begins + own;
      const Ends ends = segments.ends + own;
      iterator_value_t<Begins> begin[steps] = {};
      iterator_value_t<Ends> end[steps] = {};
      TANDEM_UNROLL
      for (int k = 0; k < steps; ++k) {
        if (k * warp_lanes < left) begin[k] = detail::item(begins + k * warp_lanes);
        if (k * warp_lanes < left) end[k] = detail::item(ends + k * warp_lanes);
      }
      const auto later_runs = static_cast<int>(tandem::min<index_t>(run_count - first_run, warp_lanes * steps));
      const total* const next_totals = found.totals + first_run;
      bool is_filled[steps];
      total totals[steps] = {};
      int passed = 0;
      TANDEM_UNROLL
      for (int k = 0; k < steps; ++k) {
        is_filled[k] = static_cast<index_t>(begin[k]) < static_cast<index_t>(end[k]);
        if constexpr (AreAdjacent) {
          const std::uint32_t lanes = gpu::warp_ballot(is_filled[k]);
          const int run = passed + static_cast<int>(__popc(lanes & ((1U << warp_lane()) - 1)));
          passed += static_cast<int>(__popc(lanes));
          if (is_filled[k] && run < later_runs) totals[k] = next_totals[run];
        } else if (is_filled[k]) {
          const index_t run = runs.rank_of(runs.marks.within(begin[k]));
          if (run < run_count) totals[k] = found.totals[run];
        }
      }
      first_run += passed;
      const auto out = found.out + own;
      TANDEM_UNROLL
      for (int k = 0; k < steps; ++k) {
        if (k * warp_lanes >= left) continue;
        auto result = found.init;
        if (is_filled[k]) result = found.with_init(totals[k].get());
        detail::item(out + k * warp_lanes) = result;
      }
    }
  }
};

template <class Count>
struct count_runs {
  ranked_marks runs;
  Count count;
  __device__ void operator()(index_t) const { detail::item(count) = runs.count(); }
};

template <class Input, class Flags, class Output, class Count, class T, class Op>
Count reduce_segments_into(call& call, Input first, Input last, flagged_segments<Flags> segments, Output out,
                           Count count, T init, Op op) {
  if (first == last) return gpu::put(call, count, index_t{0});
  const ranked_marks runs = gpu::rank_marks(call, gpu::mark_segments(call, last - first, segments));
  using sink = segment_totals<unwrapped_t<Output>, T, Op>;
  gpu::enqueue_reduce_runs<T>(call, gpu::unwrap(first), runs, op, sink{gpu::unwrap(out), init, op, nullptr, nullptr});
  gpu::for_each_index(call, 1, count_runs<unwrapped_t<Count>>{runs, gpu::unwrap(count)});
  return count + 1;
}

template <class Input, class Flags, class Output, class T, class Op>
Output reduce_segments(call& call, Input first, Input last, flagged_segments<Flags> segments, Output out, T init,
                       Op op) {
  if (first == last) return out;
  return out + call.fetch<index_t>([&](index_t* count) {
    gpu::reduce_segments_into(call, first, last, segments, out, count, init, op);
  });
}

template <class Input, class Begins, class Ends, bool AreAdjacent, class Output, class T, class Op>
Output reduce_segments(call& call, Input first, Input last, listed_segments<Begins, Ends, AreAdjacent> segments,
                       Output out, T init, Op op) {
  if (segments.count == 0) return out;
  const index_t size = last - first;
  const ranked_marks runs = gpu::rank_marks(call, gpu::mark_segments(call, size, segments));
  const index_t most_runs = std::min(size, (AreAdjacent ? 1 : 2) * segments.count + 2);
  using sink = segment_totals<unwrapped_t<Output>, T, Op>;
  const sink totals{gpu::unwrap(out), init, op, runs.marks.listed, call.scratch<slot<T>>(most_runs)};
  gpu::enqueue_reduce_runs<T>(call, gpu::unwrap(first), runs, op, totals);
  const index_t share = gpu::look_up_share(segments.count);
  using look_up = look_up_kernel<AreAdjacent && sizeof(T) <= 4>;
  call.launch<look_up>(detail::ceil_div(segments.count, share * warps_per_block), gpu::unwrap_bounds(segments), runs,
                       totals, share);
  return out + segments.count;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
