// Totals, counts and extrema that never wait.
#pragma once

#include <tandem/algorithm/extrema.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/segmented_reduce.hpp>
#include <tandem/backends/primitives/by_key.hpp>
#include <tandem/enqueue/entry.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Output>
struct write_positions {
  Output result;
  template <template <class> class Map>
  using with_parts = write_positions<Map<Output>>;

  TANDEM_ANY_SPACE
  template <class Carried, std::size_t Orders>
  TANDEM_HOST_DEVICE void operator()(index_t, const leaders<Carried, Orders>& best) const {
    for (std::size_t order = 0; order < Orders; ++order) {
      detail::item(result + static_cast<index_t>(order)) = best.positions[0] < 0 ? 0 : best.positions[order];
    }
  }
};

}  // namespace detail

namespace detail::enqueued {

/// Writes the total of `init` and the items.
template <class Policy, class Input, class Output, class T = iterator_value_t<Input>, class Op = plus<T>>
void reduce(Policy& policy, Input first, Input last, Output result, T init = T(0), Op op = {}) {
  generic::reduce_into(policy, first, last, result, init, op);
}

/// Writes the total of `init` and each `function(item)`.
template <class Policy, class Input, class Output, class Function, class T, class Op>
void transform_reduce(Policy& policy, Input first, Input last, Output result, Function function, T init, Op op) {
  enqueued::reduce(policy, detail::transformed<T>(first, function), detail::transformed<T>(last, function), result,
                   init, op);
}

/// Writes the total of `init` and each `multiply(left[i], right[i])`.
template <class Policy, class Left, class Right, class Output, class T, class Add = plus<T>,
          class Multiply = multiplies<T>>
void inner_product(Policy& policy, Left left, Left left_last, Right right, Output result, T init, Add add = {},
                   Multiply multiply = {}) {
  enqueued::transform_reduce(policy, detail::zip(left, right), detail::zip(left_last, right), result,
                             on_elements<Multiply, 0, 1>{multiply}, init, add);
}

/// Writes the number of items for which `pred` holds.
template <class Policy, class Input, class Output, class Predicate>
void count_if(Policy& policy, Input first, Input last, Output result, Predicate pred) {
  enqueued::transform_reduce(policy, first, last, result, tandem::not_fn(tandem::not_fn(pred)), index_t{0}, plus<>{});
}

/// Writes the number of items that equal `value`.
template <class Policy, class Input, class Output, class T>
void count(Policy& policy, Input first, Input last, Output result, T value) {
  enqueued::count_if(policy, first, last, result, equals<T>{value});
}

/// Writes the number of runs.
template <class Policy, class Input, class Output, class Equal = equal_to<>>
void unique_count(Policy& policy, Input first, Input last, Output result, Equal equal = {}) {
  const index_t first_run = first != last ? 1 : 0;
  enqueued::transform_reduce(policy, detail::zip(first + first_run, first), detail::zip(last, first), result,
                             on_elements<negation<Equal>, 1, 0>{{equal}}, first_run, plus<>{});
}

template <std::size_t Orders, class Policy, class Input, class Output, class Compare>
void find_leaders(Policy& policy, Input first, Input last, Output result, Compare comp) {
  const leader_search<Orders, Input, Compare> search(first, comp);
  primitive::reduce_into(policy, search.begin(), search.begin() + (last - first),
                         tandem::make_tabulate_output_iterator(write_positions<Output>{result}), search.none(),
                         search.op);
}

/// Writes the position of the first of the least items, or 0 if there are none.
template <class Policy, class Input, class Output, class Compare = less<>>
void min_element(Policy& policy, Input first, Input last, Output result, Compare comp = {}) {
  enqueued::find_leaders<1>(policy, first, last, result, comp);
}

/// Writes the position of the first of the greatest items, or 0 if there are none.
template <class Policy, class Input, class Output, class Compare = less<>>
void max_element(Policy& policy, Input first, Input last, Output result, Compare comp = {}) {
  enqueued::find_leaders<1>(policy, first, last, result, flipped<Compare>{comp});
}

/// Writes both those positions, to `result[0]` and `result[1]`.
template <class Policy, class Input, class Output, class Compare = less<>>
void minmax_element(Policy& policy, Input first, Input last, Output result, Compare comp = {}) {
  enqueued::find_leaders<2>(policy, first, last, result, comp);
}

/// Writes each run's first key and its values' total, and the number of runs to `*count`.
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Count, class Equal = equal_to<>,
          class Op = plus<>>
void reduce_by_key(Policy& policy, Keys keys, Keys keys_last, Values values, KeysOut keys_result,
                   ValuesOut values_result, Count count, Equal equal = {}, Op op = {}) {
  primitive::reduce_by_key_into(policy, keys, keys_last, values, keys_result, values_result, count, equal, op);
}

/// Writes each segment's total, and the number of segments to `*count`. Other forms than head flags need no count, and
/// `tandem::segmented_reduce` does not wait for them under `device_nosync`.
template <class Policy, class Input, class Flags, class Output, class Count, class Init, class Op = plus<>>
void segmented_reduce(Policy& policy, Input first, Input last, flagged_segments<Flags> segments, Output result,
                      Count count, Init init, Op op = {}) {
  if (first != last) detail::refuse_in_place(result, first);
  primitive::reduce_segments_into(policy, first, last, segments, result, count,
                                  static_cast<accumulator_t<Op, Input, Init>>(init), op);
}

}  // namespace detail::enqueued

TANDEM_ENQUEUE(reduce, 3)
TANDEM_ENQUEUE(transform_reduce, 3)
TANDEM_ENQUEUE(inner_product, 4)
TANDEM_ENQUEUE(count_if, 3)
TANDEM_ENQUEUE(count, 3)
TANDEM_ENQUEUE(unique_count, 3)
TANDEM_ENQUEUE(min_element, 3)
TANDEM_ENQUEUE(max_element, 3)
TANDEM_ENQUEUE(minmax_element, 3)
TANDEM_ENQUEUE(reduce_by_key, 6)
TANDEM_ENQUEUE(segmented_reduce, 5)

TANDEM_NAMESPACE_END
