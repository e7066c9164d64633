// A scenario for every algorithm. In each, `r` is the `operands`, and `kind` the frame that its sizes are drawn for.
#pragma once

#include "model.hpp"
#include "trial.hpp"

#include <tandem/tandem.hpp>

#define ADD_SCENARIO(required, algorithm, call, modelled)                                                       \
  all.push_back(make_scenario<Storage>(                                                                         \
      #algorithm, #call, order::required, kind, [](const auto& r, const auto& policy) { return tandem::call; }, \
      [](const operands<number*>& r) { return model::modelled; }))
#define SCENARIO_ON(required, name, ...) ADD_SCENARIO(required, name, name(policy, __VA_ARGS__), name(__VA_ARGS__))
#define SCENARIO(name, ...) SCENARIO_ON(any, name, __VA_ARGS__)
#define REPRODUCIBLE(name, ...) ADD_SCENARIO(any, name, name(reproducibly(policy), __VA_ARGS__), name(__VA_ARGS__))

// `result` goes after the `ranges`, and gets a position as its distance from `origin`.
#define UNPACK(...) __VA_ARGS__
#define ENQUEUED_ON(required, name, ranges, result, origin, ...)                                   \
  ADD_SCENARIO(required, enqueue::name, enqueue::name(policy, UNPACK ranges, result, __VA_ARGS__), \
               deliver(result, origin, model::name(UNPACK ranges, __VA_ARGS__)))
#define ENQUEUED(...) ENQUEUED_ON(any, __VA_ARGS__)

// Over a part of `a` whose length stays on the device.
#define COUNTED(name, ...)                                                                 \
  ADD_SCENARIO(any, enqueue::name, enqueue::name(policy, r.a, r.a_counted(), __VA_ARGS__), \
               drop([&] { return model::name(r.a, r.a_cut(), __VA_ARGS__); }))
#define COUNTED_ANSWER(name, result, origin, ...)                                                  \
  ADD_SCENARIO(any, enqueue::name, enqueue::name(policy, r.a, r.a_counted(), result, __VA_ARGS__), \
               deliver(result, origin, model::name(r.a, r.a_cut(), __VA_ARGS__)))

namespace stress {

template <class Storage>
void add_elementwise(std::vector<scenario>& all) {
  const frame kind = frame::elementwise;
  SCENARIO(copy, r.a, r.a_end, r.x);
  SCENARIO(copy_n, r.a, r.n, r.x);
  SCENARIO(fill, r.a, r.a_end, r.seven);
  SCENARIO(fill_n, r.x, r.n, r.value);
  SCENARIO(for_each, r.a, r.a_end, r.scramble);
  SCENARIO(for_each_n, r.a, r.n, r.scramble);
  SCENARIO(generate, r.a, r.a_end, r.made);
  SCENARIO(generate_n, r.x, r.n, r.made);
  SCENARIO(tabulate, r.a, r.a_end, r.made);
  SCENARIO(transform, r.a, r.a_end, r.a_or_x, r.scrambled);
  SCENARIO(transform, r.a, r.a_end, r.c, r.c_or_x, r.ordered_sum);
  SCENARIO(transform_n, r.a, r.n, r.a_or_x, r.scrambled);
  SCENARIO(transform_if, r.a, r.a_end, r.b, r.a_or_x, r.scrambled, r.is_odd);
  SCENARIO(transform_if_n, r.a, r.n, r.c, r.c_or_x, r.scrambled, r.is_odd);
  SCENARIO(replace, r.a, r.a_end, r.value, r.seven);
  SCENARIO(replace_if, r.a, r.a_end, r.is_odd, r.seven);
  SCENARIO(replace_copy, r.a, r.a_end, r.a_or_x, r.value, r.seven);
  SCENARIO(replace_copy_if, r.a, r.a_end, r.a_or_x, r.is_odd, r.seven);
  SCENARIO(adjacent_difference, r.a, r.a_end, r.a_or_x, r.ordered_sum);
  SCENARIO(gather, r.map, r.map + r.n, r.a, r.x);
  SCENARIO(gather_if, r.map, r.map + r.n, r.b, r.a, r.x, r.is_odd);
  SCENARIO(scatter, r.a, r.a_end, r.map, r.x);
  SCENARIO(scatter_if, r.a, r.a_end, r.map, r.b, r.x, r.is_odd);
  SCENARIO(reverse, r.a, r.a_end);
  SCENARIO(reverse_copy, r.a, r.a_end, r.x);
  SCENARIO(swap_ranges, r.a, r.a_end, r.c);
  SCENARIO(shuffle, r.a, r.a_end, tandem::default_random_engine(r.n));
  SCENARIO(shuffle_copy, r.a, r.a_end, r.x, tandem::default_random_engine(r.n));
  SCENARIO(uninitialized_copy, r.a, r.a_end, r.x);
  SCENARIO(uninitialized_copy_n, r.a, r.n, r.x);
  SCENARIO(uninitialized_fill, r.a, r.a_end, r.seven);
  SCENARIO(uninitialized_fill_n, r.x, r.n, r.value);
}

template <class Storage>
void add_reductions(std::vector<scenario>& all) {
  const frame kind = frame::sweep;
  SCENARIO(reduce, r.a, r.a_end, r.seven, r.sum);
  SCENARIO(reduce_into, r.a, r.a_end, r.x, r.seven, r.sum);
  SCENARIO(transform_reduce, r.a, r.a_end, r.scrambled, r.seven, r.sum);
  SCENARIO(inner_product, r.a, r.a_end, r.c, r.seven, r.sum, r.ordered_sum);
  SCENARIO(count, r.a, r.a_end, r.value);
  SCENARIO(count_if, r.a, r.a_end, r.is_odd);
  SCENARIO(unique_count, r.a, r.a_end, r.coarse_equal);
  SCENARIO(min_element, r.a, r.a_end, r.coarse_less);
  SCENARIO(max_element, r.a, r.a_end, r.coarse_less);
  SCENARIO(minmax_element, r.a, r.a_end, r.coarse_less);
}

template <class Storage>
void add_searches(std::vector<scenario>& all) {
  frame kind = frame::sweep;
  SCENARIO(find, r.a, r.a_end, r.value);
  SCENARIO(find_if, r.a, r.a_end, r.is_odd);
  SCENARIO_ON(odd_first, find_if_not, r.a, r.a_end, r.is_odd);
  SCENARIO(all_of, r.a, r.a_end, r.is_odd);
  SCENARIO(any_of, r.a, r.a_end, r.is_odd);
  SCENARIO(none_of, r.a, r.a_end, r.is_odd);
  SCENARIO(mismatch, r.a, r.a_end, r.b);
  SCENARIO(equal, r.a, r.a_end, r.b);
  SCENARIO(is_sorted, r.a, r.a_end, r.coarse_less);
  SCENARIO(is_sorted_until, r.a, r.a_end, r.coarse_less);
  SCENARIO(is_partitioned, r.a, r.a_end, r.is_odd);
  SCENARIO_ON(odd_first, partition_point, r.a, r.a_end, r.is_odd);
  kind = frame::elementwise;
  SCENARIO_ON(sorted, lower_bound, r.a, r.a_end, r.value);
  SCENARIO_ON(sorted, upper_bound, r.a, r.a_end, r.value, r.coarse_less);
  SCENARIO_ON(sorted, binary_search, r.a, r.a_end, r.value);
  SCENARIO_ON(sorted, equal_range, r.a, r.a_end, r.value, r.coarse_less);
  SCENARIO_ON(sorted, lower_bound, r.a, r.a_end, r.b, r.b_end, r.found, r.coarse_less);
  SCENARIO_ON(sorted, upper_bound, r.a, r.a_end, r.b, r.b_end, r.found, r.coarse_less);
  SCENARIO_ON(sorted, binary_search, r.a, r.a_end, r.b, r.b_end, r.found, r.coarse_less);
}

template <class Storage>
void add_scans(std::vector<scenario>& all) {
  frame kind = frame::scan;
  SCENARIO(inclusive_scan, r.a, r.a_end, r.a_or_x, r.ordered_sum);
  SCENARIO(exclusive_scan, r.a, r.a_end, r.a_or_x, r.seven, r.sum);
  SCENARIO(transform_inclusive_scan, r.a, r.a_end, r.a_or_x, r.scrambled, r.sum);
  SCENARIO(transform_exclusive_scan, r.a, r.a_end, r.a_or_x, r.scrambled, r.value, r.ordered_sum);
  SCENARIO(segmented_inclusive_scan, r.a, r.a_end, r.by_offsets(), r.a_or_x, r.ordered_sum);
  SCENARIO(segmented_exclusive_scan, r.a, r.a_end, r.by_head_flags(), r.a_or_x, r.value, r.ordered_sum);
  kind = frame::scan_by_key;
  SCENARIO(inclusive_scan_by_key, r.a, r.a_end, r.c, r.a_or_x, r.coarse_equal, r.ordered_sum);
  SCENARIO(exclusive_scan_by_key, r.a, r.a_end, r.c, r.c_or_x, r.value, r.coarse_equal, r.ordered_sum);
  SCENARIO(reduce_by_key, r.a, r.a_end, r.c, r.x, r.y, r.coarse_equal, r.ordered_sum);
  kind = frame::warp;
  SCENARIO(segmented_reduce, r.a, r.a_end, r.by_offsets(), r.x, r.value, r.ordered_sum);
  REPRODUCIBLE(reduce, r.a, r.a_end, r.value, r.ordered_sum);
  REPRODUCIBLE(inclusive_scan, r.a, r.a_end, r.a_or_x, r.ordered_sum);
}

template <class Storage>
void add_selections(std::vector<scenario>& all) {
  const frame kind = frame::compaction;
  SCENARIO(copy_if, r.a, r.a_end, r.x, r.is_odd);
  SCENARIO(copy_if, r.c, r.c + r.n, r.a, r.x, r.is_odd);
  SCENARIO(remove, r.a, r.a_end, r.value);
  SCENARIO(remove_if, r.a, r.a_end, r.is_odd);
  SCENARIO(remove_copy, r.a, r.a_end, r.x, r.value);
  SCENARIO(remove_copy_if, r.a, r.a_end, r.x, r.is_odd);
  SCENARIO(partition, r.a, r.a_end, r.is_odd);
  SCENARIO(stable_partition, r.a, r.a_end, r.is_odd);
  SCENARIO(partition_copy, r.a, r.a_end, r.x, r.y, r.is_odd);
  SCENARIO(stable_partition_copy, r.a, r.a_end, r.x, r.y, r.is_odd);
  SCENARIO(unique, r.a, r.a_end, r.coarse_equal);
  SCENARIO(unique_copy, r.a, r.a_end, r.x, r.coarse_equal);
  SCENARIO(unique_by_key, r.a, r.a_end, r.c, r.coarse_equal);
  SCENARIO(unique_by_key_copy, r.a, r.a_end, r.c, r.x, r.y, r.coarse_equal);
}

template <class Storage>
void add_sorts(std::vector<scenario>& all) {
  const frame kind = frame::sort;
  SCENARIO(sort, r.a, r.a_end);
  SCENARIO(sort_by_key, r.a, r.a_end, r.c);
  SCENARIO(stable_sort, r.a, r.a_end, r.coarse_less);
  SCENARIO(stable_sort_by_key, r.a, r.a_end, r.c, r.coarse_less);
  SCENARIO(segmented_sort_by_key, r.a, r.a_end, r.by_bounds(), r.c, r.coarse_less);
}

template <class Storage>
void add_merges(std::vector<scenario>& all) {
  frame kind = frame::sort;
  SCENARIO_ON(sorted, merge, r.a, r.a_end, r.b, r.b_end, r.x, r.coarse_less);
  SCENARIO_ON(sorted, merge_by_key, r.b, r.b_end, r.a, r.a_end, r.c, r.d, r.x, r.y, r.coarse_less);
  kind = frame::set;
  SCENARIO_ON(sorted, set_difference, r.a, r.a_end, r.b, r.b_end, r.x, r.coarse_less);
  SCENARIO_ON(sorted, set_intersection, r.a, r.a_end, r.b, r.b_end, r.x, r.coarse_less);
  SCENARIO_ON(sorted, set_symmetric_difference, r.a, r.a_end, r.b, r.b_end, r.x, r.coarse_less);
  SCENARIO_ON(sorted, set_union, r.b, r.b_end, r.a, r.a_end, r.x, r.coarse_less);
  SCENARIO_ON(sorted, set_difference_by_key, r.b, r.b_end, r.a, r.a_end, r.c, r.d, r.x, r.y, r.coarse_less);
  SCENARIO_ON(sorted, set_intersection_by_key, r.a, r.a_end, r.b, r.b_end, r.c, r.x, r.y, r.coarse_less);
  SCENARIO_ON(sorted, set_symmetric_difference_by_key, r.a, r.a_end, r.b, r.b_end, r.c, r.d, r.x, r.y, r.coarse_less);
  SCENARIO_ON(sorted, set_union_by_key, r.a, r.a_end, r.b, r.b_end, r.c, r.d, r.x, r.y, r.coarse_less);
}

/// The forms that differ from those above in their host code, or that need arithmetic on the items.
template <class Storage>
void add_other_forms(std::vector<scenario>& all) {
  frame kind = frame::elementwise;
  SCENARIO(sequence, r.a, r.a_end, r.value, r.seven);
  kind = frame::scan;
  SCENARIO(segmented_inclusive_scan, r.a, r.a_end, r.by_bounds(), r.a_or_x, r.ordered_sum);
  kind = frame::warp;
  SCENARIO(segmented_reduce, r.a, r.a_end, r.by_bounds(), r.x, r.value, r.ordered_sum);
  SCENARIO(segmented_reduce, r.a, r.a_end, r.by_head_flags(), r.x, r.value, r.ordered_sum);
  kind = frame::sort;
  SCENARIO(segmented_sort, r.a, r.a_end, r.by_offsets());
  SCENARIO(segmented_sort, r.a, r.a_end, r.by_head_flags());
  kind = frame::scan_by_key;
  REPRODUCIBLE(reduce_by_key, r.a, r.a_end, r.c, r.x, r.y, r.coarse_equal, r.ordered_sum);
}

/// The sizes of the selections lead to each of their methods.
template <class Storage>
void add_statistics(std::vector<scenario>& all) {
  frame kind = frame::sort;
  SCENARIO(nth_element, r.a, r.a + r.n / 2, r.a_end);
  SCENARIO(partial_sort, r.a, r.a + (r.n + 99) / 100, r.a_end, r.coarse_less);
  SCENARIO(partial_sort_copy, r.a, r.a_end, r.x, r.x + (r.n + 2) / 3);
  SCENARIO(partial_sort_copy_by_key, r.a, r.a_end, r.c, r.x, r.x + (r.n + 299) / 300, r.y, r.coarse_less);
  kind = frame::sweep;
  SCENARIO(histogram_even, r.map, r.map + r.n, r.found, r.found + r.n / 2 + 1, 3, 5'000);
  SCENARIO(histogram, r.map, r.map + r.n, r.flags, tandem::counting_iterator<int>(1),
           tandem::counting_iterator<int>(r.n / 2 + 3), r.found);
  ADD_SCENARIO(
      any, enqueue::exact_sum, enqueue::exact_sum(policy, r.quarters(), r.quarters() + r.n, r.found),
      deliver(r.found, r.a,
              static_cast<std::ptrdiff_t>(static_cast<float>(std::accumulate(r.quarters(), r.quarters() + r.n, 0.0)))));
  kind = frame::warp;
  SCENARIO(for_each_in_segments, r.by_offsets(), r.adding_segment());
  SCENARIO(transform_reduce_segments, r.by_offsets(), r.x, r.a_with_segment(), r.value, r.ordered_sum);
}

template <class Storage>
void add_enqueued(std::vector<scenario>& all) {
  frame kind = frame::sweep;
  ENQUEUED(reduce, (r.a, r.a_end), r.x, r.a, r.seven, r.sum);
  ENQUEUED(transform_reduce, (r.a, r.a_end), r.x, r.a, r.scrambled, r.seven, r.sum);
  ENQUEUED(inner_product, (r.a, r.a_end, r.c), r.x, r.a, r.seven, r.sum, r.ordered_sum);
  ENQUEUED(count, (r.a, r.a_end), r.found, r.a, r.value);
  ENQUEUED(count_if, (r.a, r.a_end), r.found, r.a, r.is_odd);
  ENQUEUED(unique_count, (r.a, r.a_end), r.found, r.a, r.coarse_equal);
  ENQUEUED(min_element, (r.a, r.a_end), r.found, r.a, r.coarse_less);
  ENQUEUED(max_element, (r.a, r.a_end), r.found, r.a, r.coarse_less);
  ADD_SCENARIO(any, enqueue::minmax_element, enqueue::minmax_element(policy, r.a, r.a_end, r.found, r.coarse_less),
               deliver_both(r.found, r.a, model::minmax_element(r.a, r.a_end, r.coarse_less)));
  kind = frame::scan_by_key;
  ENQUEUED(reduce_by_key, (r.a, r.a_end, r.c, r.x, r.y), r.found, r.x, r.coarse_equal, r.ordered_sum);
  kind = frame::warp;
  ENQUEUED(segmented_reduce, (r.a, r.a_end, r.by_head_flags(), r.x), r.found, r.x, r.value, r.ordered_sum);

  kind = frame::sweep;
  ENQUEUED(find, (r.a, r.a_end), r.found, r.a, r.value);
  ENQUEUED(find_if, (r.a, r.a_end), r.found, r.a, r.is_odd);
  ENQUEUED_ON(odd_first, find_if_not, (r.a, r.a_end), r.found, r.a, r.is_odd);
  ENQUEUED(all_of, (r.a, r.a_end), r.found, r.a, r.is_odd);
  ENQUEUED(any_of, (r.a, r.a_end), r.found, r.a, r.is_odd);
  ENQUEUED(none_of, (r.a, r.a_end), r.found, r.a, r.is_odd);
  ENQUEUED(mismatch, (r.a, r.a_end, r.b), r.found, r.a, r.coarse_equal);
  ENQUEUED(equal, (r.a, r.a_end, r.b), r.found, r.a, r.coarse_equal);
  ENQUEUED(is_sorted, (r.a, r.a_end), r.found, r.a, r.coarse_less);
  ENQUEUED(is_sorted_until, (r.a, r.a_end), r.found, r.a, r.coarse_less);

  kind = frame::compaction;
  ENQUEUED(copy_if, (r.c, r.c + r.n, r.a, r.x), r.found, r.x, r.is_odd);
  ENQUEUED(remove, (r.a, r.a_end), r.found, r.a, r.value);
  ENQUEUED(remove_if, (r.a, r.a_end), r.found, r.a, r.is_odd);
  ENQUEUED(remove_copy, (r.a, r.a_end, r.x), r.found, r.x, r.value);
  ENQUEUED(remove_copy_if, (r.a, r.a_end, r.x), r.found, r.x, r.is_odd);
  ENQUEUED(partition, (r.a, r.a_end), r.found, r.a, r.is_odd);
  ENQUEUED(stable_partition, (r.a, r.a_end), r.found, r.a, r.is_odd);
  ENQUEUED(partition_copy, (r.a, r.a_end, r.x, r.y), r.found, r.x, r.is_odd);
  ENQUEUED(stable_partition_copy, (r.a, r.a_end, r.x, r.y), r.found, r.x, r.is_odd);
  ENQUEUED(unique, (r.a, r.a_end), r.found, r.a, r.coarse_equal);
  ENQUEUED(unique_copy, (r.a, r.a_end, r.x), r.found, r.x, r.coarse_equal);
  ENQUEUED(unique_by_key, (r.a, r.a_end, r.c), r.found, r.a, r.coarse_equal);
  ENQUEUED(unique_by_key_copy, (r.a, r.a_end, r.c, r.x, r.y), r.found, r.x, r.coarse_equal);

  kind = frame::set;
  ENQUEUED_ON(sorted, set_union, (r.b, r.b_end, r.a, r.a_end, r.x), r.found, r.x, r.coarse_less);
  kind = frame::elementwise;
  ENQUEUED_ON(sorted, lower_bound, (r.a, r.a_end), r.found, r.a, r.value);
}

/// One call for each frame that takes `up_to`.
template <class Storage>
void add_counted(std::vector<scenario>& all) {
  frame kind = frame::elementwise;
  COUNTED(transform, r.a_or_x, r.scrambled);
  kind = frame::sweep;
  COUNTED_ANSWER(reduce, r.x, r.a, r.seven, r.sum);
  COUNTED_ANSWER(find_if, r.found, r.a, r.is_odd);
  kind = frame::scan;
  COUNTED(inclusive_scan, r.a_or_x, r.ordered_sum);
  kind = frame::compaction;
  COUNTED_ANSWER(stable_partition, r.found, r.a, r.is_odd);
  kind = frame::sort;
  COUNTED(stable_sort, r.coarse_less);
}

template <class Storage>
std::vector<scenario> every_algorithm() {
  std::vector<scenario> all;
  add_elementwise<Storage>(all);
  add_reductions<Storage>(all);
  add_searches<Storage>(all);
  add_scans<Storage>(all);
  add_selections<Storage>(all);
  add_sorts<Storage>(all);
  add_merges<Storage>(all);
  return all;
}

template <class Storage>
std::vector<scenario> every_form() {
  std::vector<scenario> all = every_algorithm<Storage>();
  add_other_forms<Storage>(all);
  add_statistics<Storage>(all);
  add_enqueued<Storage>(all);
  add_counted<Storage>(all);
  return all;
}

}  // namespace stress
