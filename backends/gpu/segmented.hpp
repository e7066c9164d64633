#pragma once

#include <tandem/backends/gpu/merge_sort.hpp>
#include <tandem/backends/gpu/reduce_runs.hpp>
#include <tandem/backends/gpu/sort_by_position.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Segments>
bool has_none([[maybe_unused]] const Segments& segments) {
  if constexpr (is_flagged<Segments>) {
    return false;
  } else {
    return segments.count == 0;
  }
}

struct marked_runs : one_run {
  segment_marks marks;

  template <class Tile>
  __device__ void mark_heads(const Tile& tile, std::uint32_t* words) const {
    const int word = thread_id();
    if (word >= Tile::capacity / 32) return;
    const int left = tile.size - 32 * word;
    words[word] = left > 0 ? marks.heads[tile.start() / 32 + word] & gpu::low_bits(left) : 0;
  }

  template <class Tile>
  __device__ std::uint32_t covered(const Tile& tile) const {
    if (marks.covers(tile.start(), tile.start() + tile.size)) return ~0U;
    std::uint32_t own = 0;
    for (int k = 0; k < Tile::items_per_thread && tile.has(k); ++k) {
      own |= (marks.covered_in((tile.start() + tile.offset_of(k)) / 32) >> team_lane() & 1) << k;
    }
    return own;
  }
};

template <class Item, class Output, class Kind, class Op>
inline constexpr int resident_threads<scan_pass<marked_runs, Item*, Output*, Kind, Op>> =
    sizeof(typename Kind::value_type) <= 4 ? 1536 : 0;

template <class Input, class Segments, class Output, class Kind, class Op>
Output scan_segments(call& call, Input first, Input last, Segments segments, Output out, Kind kind, Op op) {
  const index_t size = last - first;
  if (size == 0 || gpu::has_none(segments)) return out + size;
  gpu::enqueue_scan_of_runs(call, marked_runs{{}, gpu::mark_segments(call, size, segments)}, gpu::unwrap(first), size,
                            gpu::unwrap(out), kind, op);
  return out + size;
}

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

/// Gives each listed segment its run's total, or the initial value. A team takes a batch of neighbouring segments.
template <class Begins, class Ends, bool AreAdjacent, class Totals>
TANDEM_KERNEL(team_block_threads, 0)
look_up_kernel(earlier_work earlier, listed_segments<Begins, Ends, AreAdjacent> segments, ranked_marks runs,
               Totals sink) {
  earlier.await();
  Totals found = sink.ready();
  if (found.totals == nullptr) return;
  using total = std::remove_pointer_t<decltype(found.totals)>;
  constexpr int steps = detail::clamp<int>(32 / sizeof(total), 1, 8);
  const index_t last_run = runs.count() - 1;
  const index_t stride = index_t{gridDim.x} * team_block_threads * steps;
  for (index_t first = team_number() * team_lanes * steps; first < segments.count; first += stride) {
    const index_t own = first + team_lane();
    const auto left = static_cast<int>(detail::clamp<index_t>(segments.count - own, 0, team_lanes * steps));
    const Begins begins = segments.begins + own;
    const Ends ends = segments.ends + own;
    std::uint32_t filled = 0;
    TANDEM_UNROLL
    for (int k = 0; k < steps; ++k) {
      const int step = k * team_lanes < left ? k * team_lanes : static_cast<int>(first - own);
      const bool has_items = runs.marks.bound_at(begins + step) < runs.marks.bound_at(ends + step);
      filled |= has_items && k * team_lanes < left ? 1U << k : 0;
    }
    // Adjacent segments that have items are consecutive runs.
    index_t next_run = AreAdjacent ? runs.team_rank_of(runs.marks.bound_at(segments.begins + first)) : 0;
    total totals[steps] = {};
    TANDEM_UNROLL
    for (int k = 0; k < steps; ++k) {
      const std::uint32_t lanes = gpu::team_ballot((filled >> k & 1) != 0);
      const index_t run = next_run + __popc(lanes & gpu::low_bits(team_lane()));
      next_run += __popc(lanes);
      if ((filled >> k & 1) == 0) continue;
      totals[k] = found.totals[AreAdjacent ? tandem::min(run, last_run)
                                           : runs.rank_of(runs.marks.bound_at(begins + k * team_lanes))];
    }
    TANDEM_UNROLL
    for (int k = 0; k < steps; ++k) {
      if (k * team_lanes >= left) continue;
      auto result = found.init;
      if ((filled >> k & 1) != 0) result = found.with_init(totals[k].get());
      detail::item(found.out + (own + k * team_lanes)) = result;
    }
  }
}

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
  using sink = segment_totals<decltype(gpu::unwrap(out)), T, Op>;
  gpu::enqueue_reduce_runs<T>(call, gpu::unwrap(first), runs, op, sink{gpu::unwrap(out), init, op, nullptr, nullptr});
  gpu::for_each_index(call, 1, count_runs<decltype(gpu::unwrap(count))>{runs, gpu::unwrap(count)});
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
  using sink = segment_totals<decltype(gpu::unwrap(out)), T, Op>;
  const sink totals{gpu::unwrap(out), init, op, runs.marks.listed, call.scratch<slot<T>>(most_runs)};
  gpu::enqueue_reduce_runs<T>(call, gpu::unwrap(first), runs, op, totals);
  const index_t blocks =
      std::min(detail::ceil_div(segments.count, 8 * team_block_threads), index_t{128} * call.processors());
  call.launch(
      look_up_kernel<decltype(gpu::unwrap(segments.begins)), decltype(gpu::unwrap(segments.ends)), AreAdjacent, sink>,
      blocks, team_block_threads, gpu::unwrapped(segments), runs, totals);
  return out + segments.count;
}

/// An item outside every segment stays in its place if it is a run of its own.
struct isolate_gaps {
  segment_marks marks;
  __device__ void operator()(index_t word) const {
    if (!marks.covers(32 * word, 32 * word + 32)) marks.heads[word] |= ~marks.covered_in(word);
  }
};

template <class Keys, class Segments, class Values, class Compare>
Keys sort_segments(call& call, Keys keys, Keys last, Segments segments, Values values, Compare comp) {
  const index_t size = last - keys;
  if (size < 2 || gpu::has_none(segments)) return last;
  const segment_marks marks = gpu::mark_segments(call, size, segments);
  if constexpr (!is_flagged<Segments>) gpu::for_each_index(call, marks.words(), isolate_gaps{marks});
  const auto sort = [&](auto plain_keys, auto plain_values, auto order) {
    gpu::merge_sort(call, plain_keys, plain_values, size, order, marks.heads);
  };
  gpu::sort_any_items(call, gpu::unwrap(keys), gpu::unwrap(values), size, comp, sort);
  return last;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
