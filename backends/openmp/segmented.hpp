// All threads share each long segment, and the short ones are dealt out among them.
#pragma once

#include <tandem/backends/openmp/pairwise.hpp>
#include <tandem/backends/openmp/reduce.hpp>
#include <tandem/backends/openmp/scan.hpp>
#include <tandem/backends/openmp/sort.hpp>
#include <tandem/backends/sequential/bisect.hpp>
#include <tandem/backends/sequential/segmented.hpp>

#include <atomic>
#include <vector>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

template <class Segments>
inline constexpr bool are_indexable = false;
template <class Begins, class Ends, bool AreAdjacent>
inline constexpr bool are_indexable<listed_segments<Begins, Ends, AreAdjacent>> = is_random_access<Begins, Ends>;
template <class Flags>
inline constexpr bool are_indexable<flagged_segments<Flags>> = is_random_access<Flags>;

/// Calls `work(call, segment, begin, end)` for each segment, with a sequential call or with this one. Returns how many
/// there are.
template <class Policy, class Begins, class Ends, bool AreAdjacent, class Work>
index_t for_each_segment(call<Policy>& call, const chunks& parts, listed_segments<Begins, Ends, AreAdjacent> segments,
                         const Work& work) {
  const auto begin_of = [&](index_t segment) { return detail::item_as<index_t>(segments.begins + segment); };
  const auto end_of = [&](index_t segment) { return detail::item_as<index_t>(segments.ends + segment); };
  const index_t longest_dealt = tandem::max(parts.size() / parts.count() / 4, 2 * chunks::least_size);
  // Batches have equal work, as far as that can be told: a step for each segment, and one for each adjacent item.
  const auto steps_before = [&](index_t segment) {
    return segment + (AreAdjacent && segment > 0
                          ? detail::clamp<index_t>(end_of(segment - 1) - begin_of(0), 0, parts.size())
                          : 0);
  };
  const index_t steps = segments.count + (AreAdjacent ? parts.size() : 0);
  const index_t batch = steps / parts.count() / 64 + 1;
  const auto segment_at = [&](index_t step) {
    return detail::bisect(index_iterator(0), segments.count, [&](index_t i) { return steps_before(i) < step; });
  };
  std::atomic<index_t> next_batch{0};
  std::vector<index_t> long_ones[chunks::most];
  parts.run([&](int thread, index_t, index_t) {
    sequential::call<Policy> in_this_thread(call.policy);
    for (index_t step = 0; (step = next_batch.fetch_add(batch)) < steps;) {
      for (index_t segment = segment_at(step), stop = segment_at(step + batch); segment < stop; ++segment) {
        const index_t begin = begin_of(segment);
        const index_t end = end_of(segment);
        if (end - begin > longest_dealt) {
          long_ones[thread].push_back(segment);
        } else {
          work(in_this_thread, segment, begin, end);
        }
      }
    }
  });
  for (const auto& found : long_ones) {
    for (const index_t segment : found) work(call, segment, begin_of(segment), end_of(segment));
  }
  return segments.count;
}

template <class Policy, class Flags, class Work>
index_t for_each_segment(call<Policy>& call, const chunks& parts, flagged_segments<Flags> segments, const Work& work) {
  const marks<Policy> heads(call.policy, parts, [&] {
    return [flags = segments.flags](index_t i) { return i == 0 || detail::item_as<bool>(flags + i); };
  });
  const index_t count = heads.before(parts.count());
  const scratch_buffer<index_t, Policy> room(call.policy, count + 1);
  index_t* const offsets = room.data();
  offsets[count] = parts.size();
  parts.run([&](int chunk, index_t begin, index_t end) {
    for (index_t i = begin, segment = heads.before(chunk); i < end; ++i) {
      if (heads.flags()[i]) offsets[segment++] = i;
    }
  });
  return openmp::for_each_segment(call, parts, listed_segments<index_t*, index_t*, true>{offsets, offsets + 1, count},
                                  work);
}

template <class Policy, class Input, class Segments, class Output, class Kind, class Op,
          if_indexable<Input, Output> = 0, require<are_indexable<Segments>> = 0>
Output scan_segments(call<Policy>& call, Input first, Input last, Segments segments, Output out, Kind kind, Op op) {
  const chunks parts(last - first);
  if (parts.is_single()) return sequential::scan_segments(call, first, last, segments, out, kind, op);
  openmp::for_each_segment(call, parts, segments, [&](auto& runner, index_t, index_t begin, index_t end) {
    sequential::scan_one(runner, first + begin, first + end, out + begin, kind, op);
  });
  return out + parts.size();
}

template <class Policy, class Input, class Segments, class Output, class T, class Op, if_indexable<Input, Output> = 0,
          require<are_indexable<Segments>> = 0>
Output reduce_segments(call<Policy>& call, Input first, Input last, Segments segments, Output out, T init, Op op) {
  const chunks parts(last - first);
  if (parts.is_single()) return sequential::reduce_segments(call, first, last, segments, out, init, op);
  const auto write_total = [&](auto& runner, index_t segment, index_t begin, index_t end) {
    detail::item(out + segment) = sequential::reduce_one(runner, first + begin, first + end, init, op);
  };
  return out + openmp::for_each_segment(call, parts, segments, write_total);
}

template <class Policy, class Keys, class Segments, class Values, class Compare, if_indexable<Keys, Values> = 0,
          require<are_indexable<Segments>> = 0>
Keys sort_segments(call<Policy>& call, Keys keys, Keys last, Segments segments, Values values, Compare comp) {
  const chunks parts(last - keys);
  if (parts.is_single()) return sequential::sort_segments(call, keys, last, segments, values, comp);
  const auto items = sequential::items_to_sort(keys, values);
  const item_order_t<Values, Compare> order{comp};
  const scratch_buffer<iterator_value_t<std::decay_t<decltype(items)>>, Policy> spare(call.policy, parts.size());
  openmp::for_each_segment(call, parts, segments, [&](auto& runner, index_t, index_t begin, index_t end) {
    if constexpr (std::is_same_v<decltype(runner), decltype(call)>) {
      openmp::sort_items(call, chunks(end - begin), items + begin, spare.data() + begin, order);
    } else {
      sequential::sort_items<Policy>(items + begin, end - begin, spare.data() + begin, order);
    }
  });
  return last;
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
