// Each algorithm with Tandem's arguments, on numbers in host memory: the standard library's, or a plain loop where it
// has none.
#pragma once

#include "problem.hpp"

#include <tandem/algorithm/segments.hpp>
#include <tandem/algorithm/shuffle.hpp>

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

namespace stress::model {

using namespace std;
using at = number*;
using ends = pair<at, at>;

// Elementwise

inline void sequence(at first, at last, number init, number step) {
  for (; first != last; init += step) *first++ = init;
}
template <class Op>
void tabulate(at first, at last, Op op) {
  for (at item = first; item != last; ++item) *item = op(item - first);
}
template <class Op, class Predicate>
at transform_if(at first, at last, at stencil, at out, Op op, Predicate pred) {
  for (; first != last; ++first, ++out) {
    if (pred(*stencil++)) *out = op(*first);
  }
  return out;
}
template <class... Rest>
at transform_n(at first, int count, Rest... rest) {
  return std::transform(first, first + count, rest...);
}
template <class... Rest>
at transform_if_n(at first, int count, Rest... rest) {
  return model::transform_if(first, first + count, rest...);
}
template <class Function>
at for_each(at first, at last, Function function) {
  return std::for_each_n(first, last - first, function);
}
inline at gather(int* map, int* map_last, at source, at out) {
  return std::transform(map, map_last, out, [&](int i) { return source[i]; });
}
template <class Predicate>
at gather_if(int* map, int* map_last, at stencil, at source, at out, Predicate pred) {
  for (; map != map_last; ++map, ++out) {
    if (pred(*stencil++)) *out = source[*map];
  }
  return out;
}
inline void scatter(at first, at last, int* map, at out) {
  while (first != last) out[*map++] = *first++;
}
template <class Predicate>
void scatter_if(at first, at last, int* map, at stencil, at out, Predicate pred) {
  for (; first != last; ++first, ++map) {
    if (pred(*stencil++)) out[*map] = *first;
  }
}

// A shuffle's order is Tandem's own, and the same on every backend.
template <class Engine>
void shuffle(at first, at last, Engine engine) {
  tandem::shuffle(first, last, engine);
}
template <class Engine>
void shuffle_copy(at first, at last, at out, Engine engine) {
  tandem::shuffle_copy(first, last, out, engine);
}

// Reductions and searches

template <class Op>
void reduce_into(at first, at last, at out, number init, Op op) {
  *out = std::accumulate(first, last, init, op);
}
template <class Function, class Op>
number transform_reduce(at first, at last, Function function, number init, Op op) {
  return std::transform_reduce(first, last, init, op, function);
}
template <class Compare>
ends minmax_element(at first, at last, Compare comp) {
  return {std::min_element(first, last, comp), std::max_element(first, last, comp)};
}

#define STRESS_SEARCH_FOR_EACH(name, origin)                                                         \
  using std::name;                                                                                   \
  template <class Compare>                                                                           \
  int* name(at first, at last, at values, at values_last, int* out, Compare comp) {                  \
    for (; values != values_last; ++values) *out++ = std::name(first, last, *values, comp) - origin; \
    return out;                                                                                      \
  }
STRESS_SEARCH_FOR_EACH(lower_bound, first)
STRESS_SEARCH_FOR_EACH(upper_bound, first)
STRESS_SEARCH_FOR_EACH(binary_search, 0)

inline void histogram_even(int* first, int* last, int* counts, int* counts_last, int lowest, int highest) {
  std::fill(counts, counts_last, 0);
  for (; first != last; ++first) {
    if (lowest <= *first && *first < highest) ++counts[(*first - lowest) * (counts_last - counts) / (highest - lowest)];
  }
}
template <class Edges>
int* histogram(int* first, int* last, int* weights, Edges edges, Edges edges_last, int* counts) {
  int* const end = std::fill_n(counts, edges_last - edges - 1, 0);
  for (; first != last; ++first, ++weights) {
    const ptrdiff_t reached = std::upper_bound(edges, edges_last, *first) - edges;
    if (reached > 0 && counts + reached <= end) counts[reached - 1] += *weights;
  }
  return end;
}

// Scans, and runs of keys

template <class Function, class Op>
at transform_inclusive_scan(at first, at last, at out, Function function, Op op) {
  return std::transform_inclusive_scan(first, last, out, op, function);
}
template <class Function, class Op>
at transform_exclusive_scan(at first, at last, at out, Function function, number init, Op op) {
  return std::transform_exclusive_scan(first, last, out, init, op, function);
}

/// Where each run or segment begins and ends.
using spans = vector<pair<ptrdiff_t, ptrdiff_t>>;

template <class Key, class Equal>
spans runs(Key* first, Key* last, Equal equal) {
  spans found;
  for (ptrdiff_t i = 0; i < last - first; ++i) {
    if (i == 0 || !equal(first[i - 1], first[i])) found.emplace_back(i, i);
    ++found.back().second;
  }
  return found;
}
inline spans spans_of(decltype(tandem::by_offsets<int*>({}, {})) segments, ptrdiff_t) {
  spans found;
  for (int* offset = segments.first; offset + 1 != segments.last; ++offset) found.emplace_back(offset[0], offset[1]);
  return found;
}
inline spans spans_of(decltype(tandem::by_bounds<int*, int*>({}, {}, {})) segments, ptrdiff_t) {
  spans found;
  while (segments.begins != segments.begins_last) found.emplace_back(*segments.begins++, *segments.ends++);
  return found;
}
inline spans spans_of(decltype(tandem::by_head_flags<int*>({})) segments, ptrdiff_t size) {
  return runs(segments.flags, segments.flags + size, [](int, int next) { return next == 0; });
}

template <class Equal, class Op>
at inclusive_scan_by_key(at keys, at last, at values, at out, Equal equal, Op op) {
  for (auto [from, to] : runs(keys, last, equal)) std::inclusive_scan(values + from, values + to, out + from, op);
  return out + (last - keys);
}
template <class Equal, class Op>
at exclusive_scan_by_key(at keys, at last, at values, at out, number init, Equal equal, Op op) {
  for (auto [from, to] : runs(keys, last, equal)) std::exclusive_scan(values + from, values + to, out + from, init, op);
  return out + (last - keys);
}
template <class Segments, class Op>
at segmented_inclusive_scan(at first, at last, Segments segments, at out, Op op) {
  for (auto [from, to] : spans_of(segments, last - first))
    std::inclusive_scan(first + from, first + to, out + from, op);
  return out + (last - first);
}
template <class Segments, class Op>
at segmented_exclusive_scan(at first, at last, Segments segments, at out, number init, Op op) {
  for (auto [from, to] : spans_of(segments, last - first)) {
    std::exclusive_scan(first + from, first + to, out + from, init, op);
  }
  return out + (last - first);
}
template <class Segments, class Op>
at segmented_reduce(at first, at last, Segments segments, at out, number init, Op op) {
  for (auto [from, to] : spans_of(segments, last - first)) *out++ = std::accumulate(first + from, first + to, init, op);
  return out;
}
template <class Segments, class Function>
void for_each_in_segments(Segments segments, Function function) {
  ptrdiff_t segment = 0;
  for (auto [from, to] : spans_of(segments, 0)) {
    while (from < to) function(segment, from++);
    ++segment;
  }
}
template <class Segments, class Function, class Op>
at transform_reduce_segments(Segments segments, at out, Function function, number init, Op op) {
  number* const end = std::fill_n(out, spans_of(segments, 0).size(), init);
  model::for_each_in_segments(segments,
                              [&](auto segment, auto i) { out[segment] = op(out[segment], function(segment, i)); });
  return end;
}
template <class Equal, class Op>
ends reduce_by_key(at keys, at last, at values, at keys_out, at values_out, Equal equal, Op op) {
  for (auto [from, to] : runs(keys, last, equal)) {
    *keys_out++ = keys[from];
    *values_out++ = std::accumulate(values + from + 1, values + to, values[from], op);
  }
  return {keys_out, values_out};
}

// Selections

inline at drop_rest(at end, at last) {
  std::fill(end, last, unspecified);
  return end;
}

using std::copy_if;
template <class Predicate>
at copy_if(at first, at last, at stencil, at out, Predicate pred) {
  return std::copy_if(first, last, out, [&](number& item) { return pred(stencil[&item - first]); });
}
inline at remove(at first, at last, number value) { return drop_rest(std::remove(first, last, value), last); }
template <class Predicate>
at remove_if(at first, at last, Predicate pred) {
  return drop_rest(std::remove_if(first, last, pred), last);
}
template <class Predicate>
ends stable_partition_copy(at first, at last, at kept, at rejected, Predicate pred) {
  return std::partition_copy(first, last, kept, rejected, pred);
}
/// No order is promised, but this is the one that the device gives.
template <class Predicate>
at partition(at first, at last, Predicate pred) {
  return std::stable_partition(first, last, pred);
}
template <class Equal>
at unique(at first, at last, Equal equal) {
  return drop_rest(std::unique(first, last, equal), last);
}
template <class Equal>
ptrdiff_t unique_count(at first, at last, Equal equal) {
  return runs(first, last, equal).size();
}
template <class Equal>
ends unique_by_key_copy(at keys, at last, at values, at keys_out, at values_out, Equal equal) {
  return reduce_by_key(keys, last, values, keys_out, values_out, equal, [](number first, number) { return first; });
}
template <class Equal>
ends unique_by_key(at keys, at last, at values, Equal equal) {
  const ends kept = unique_by_key_copy(keys, last, values, keys, values, equal);
  return {drop_rest(kept.first, last), drop_rest(kept.second, values + (last - keys))};
}

// Sorts, merges and sets

using entries = vector<pair<number, number>>;

inline entries zip(at keys, at last, at values) {
  entries both;
  while (keys != last) both.emplace_back(*keys++, *values++);
  return both;
}
inline ends unzip(const entries& both, at keys, at values) {
  for (const auto& entry : both) std::tie(*keys++, *values++) = entry;
  return {keys, values};
}
template <class Compare>
auto on_keys(Compare comp) {
  return [comp](const auto& a, const auto& b) { return comp(a.first, b.first); };
}

template <class Compare = less<>>
void sort_by_key(at keys, at last, at values, Compare comp = {}) {
  entries both = zip(keys, last, values);
  std::stable_sort(both.begin(), both.end(), on_keys(comp));
  unzip(both, keys, values);
}
template <class Compare>
void stable_sort_by_key(at keys, at last, at values, Compare comp) {
  sort_by_key(keys, last, values, comp);
}

template <class Segments>
void segmented_sort(at first, at last, Segments segments) {
  for (auto [from, to] : spans_of(segments, last - first)) std::sort(first + from, first + to);
}
template <class Segments, class Compare>
void segmented_sort_by_key(at keys, at last, Segments segments, at values, Compare comp) {
  for (auto [from, to] : spans_of(segments, last - keys)) sort_by_key(keys + from, keys + to, values + from, comp);
}

template <class Compare>
void partial_sort(at first, at middle, at last, Compare comp) {
  std::stable_sort(first, last, comp);
  drop_rest(middle, last);
}
inline void nth_element(at first, at nth, at last) {
  if (nth == last) return;
  std::sort(first, last);
  drop_rest(first, nth);
  drop_rest(nth + 1, last);
}
template <class Compare>
ends partial_sort_copy_by_key(at keys, at last, at values, at keys_out, at out_last, at values_out, Compare comp) {
  entries both = zip(keys, last, values);
  std::stable_sort(both.begin(), both.end(), on_keys(comp));
  both.resize(std::min(last - keys, out_last - keys_out));
  return unzip(both, keys_out, values_out);
}

#define STRESS_BY_KEY(name, standard)                                                                             \
  template <class Compare>                                                                                        \
  ends name(at a, at a_last, at b, at b_last, at a_values, at b_values, at keys, at values, Compare comp) {       \
    const entries left = zip(a, a_last, a_values);                                                                \
    const entries right = zip(b, b_last, b_values);                                                               \
    entries both;                                                                                                 \
    std::standard(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(both), on_keys(comp)); \
    return unzip(both, keys, values);                                                                             \
  }
STRESS_BY_KEY(merge_by_key, merge)
STRESS_BY_KEY(set_difference_by_key, set_difference)
STRESS_BY_KEY(set_symmetric_difference_by_key, set_symmetric_difference)
STRESS_BY_KEY(set_union_by_key, set_union)
STRESS_BY_KEY(set_intersection_by_key, set_intersection)

template <class Compare>
ends set_intersection_by_key(at a, at a_last, at b, at b_last, at a_values, at keys, at values, Compare comp) {
  return set_intersection_by_key(a, a_last, b, b_last, a_values, b, keys, values, comp);
}

// What a call that never waits writes, where the other form would return `answer`.

template <class Call>
void drop(Call call) {
  call();
}
inline void deliver(at result, at, number answer) { *result = answer; }
inline void deliver(int* result, at, ptrdiff_t answer) { *result = static_cast<int>(answer); }
inline void deliver(int* result, at origin, at answer) { deliver(result, origin, answer - origin); }
inline void deliver(int* result, at origin, ends answer) { deliver(result, origin, answer.first); }
inline void deliver_both(int* result, at origin, ends answer) {
  deliver(result, origin, answer.first);
  deliver(result + 1, origin, answer.second);
}

}  // namespace stress::model
