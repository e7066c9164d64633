// The set operations, on sorted ranges that may hold equivalent items: m of them in the first, and n in the second.
// Each returns the end of its output, which is sorted too.
#pragma once

#include <tandem/algorithm/merge.hpp>
#include <tandem/backends/primitives/combine_sets.hpp>
#include <tandem/iterator/deferred_iterator.hpp>
#include <tandem/iterator/transform_output_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// An output may lie on a range only if it never gets ahead of it.
template <class Keeps, class Output, class Left, class Right>
void refuse_overtaking([[maybe_unused]] const Output& result, [[maybe_unused]] const Left& left,
                       [[maybe_unused]] const Right& right) {
  if constexpr (Keeps::right_only) detail::refuse_in_place(result, left);
  if constexpr (Keeps::left_only) detail::refuse_in_place(result, right);
}

/// The output for keys with deferred values, which are so read only for the keys that are kept.
TANDEM_ANY_SPACE
template <class... Values, class KeysOut, class ValuesOut>
TANDEM_HOST_DEVICE auto kept_items(KeysOut keys_out, ValuesOut values_out) {
  if constexpr ((... && is_harmless_to_read<Values>)) {
    return detail::zip(keys_out, values_out);
  } else {
    return detail::zip(keys_out, tandem::make_transform_output_iterator(values_out, after_reading<pass_through>{}));
  }
}

TANDEM_ANY_SPACE
template <class ValuesOut, class KeysOut, class Written>
TANDEM_HOST_DEVICE pair<KeysOut, ValuesOut> ends_of_kept(const zip_iterator<tuple<KeysOut, Written>>& end) {
  const pair<KeysOut, Written> ends = detail::unzip(end);
  if constexpr (std::is_same_v<Written, ValuesOut>) {
    return ends;
  } else {
    return {ends.first, ends.second.base()};
  }
}

TANDEM_ANY_SPACE
template <class Keeps, class Policy, class Left, class Right, class Output, class Compare>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE Output keep_of_sets(execution_policy<Policy>& policy, Left left, Left left_last,
                                                        Right right, Right right_last, Output result, Compare comp) {
  if constexpr (is_random_access<Right>) detail::checked_size(right, right_last);
  if (left != left_last && right != right_last) {
    TANDEM_HOST_OR_KERNEL(detail::refuse_overtaking<Keeps>(result, left, right), void());
  }
  return primitive::combine_sets(policy, left, left_last, right, right_last, result,
                                 detail::order_of<iterator_value_t<Left>, iterator_value_t<Right>>(comp), Keeps{});
}

}  // namespace detail

namespace detail::generic {

/// Copies the last m - n of the first range.
TANDEM_ALGORITHM(set_difference, (Left, first1, sorted), (Left, last1), (Right, first2, sorted_second), (Right, last2),
                 (Output, result, selected), TANDEM_ANSWER, (Compare, comp, comparator(Left, Right), less<>, {}))
    ->Output {
  return detail::keep_of_sets<set_keeps<true, false, false>>(policy, first1, last1, first2, last2, result, comp);
}

/// Copies the last m - n of the first range, or the last n - m of the second.
TANDEM_ALGORITHM(set_symmetric_difference, (Left, first1, sorted), (Left, last1), (Right, first2, sorted_second),
                 (Right, last2), (Output, result, partial), TANDEM_ANSWER,
                 (Compare, comp, comparator(Left, Right), less<>, {}))
    ->Output {
  return detail::keep_of_sets<set_keeps<true, false, true>>(policy, first1, last1, first2, last2, result, comp);
}

/// Copies the m of the first range, then the last n - m of the second.
TANDEM_ALGORITHM(set_union, (Left, first1, sorted), (Left, last1), (Right, first2, sorted_second), (Right, last2),
                 (Output, result, partial), TANDEM_ANSWER, (Compare, comp, comparator(Left, Right), less<>, {}))
    ->Output {
  return detail::keep_of_sets<set_keeps<true, true, true>>(policy, first1, last1, first2, last2, result, comp);
}

/// Copies the first min(m, n) of the first range.
TANDEM_ALGORITHM(set_intersection, (Left, first1, sorted), (Left, last1), (Right, first2, sorted_second),
                 (Right, last2), (Output, result, selected), TANDEM_ANSWER,
                 (Compare, comp, comparator(Left, Right), less<>, {}))
    ->Output {
  return detail::keep_of_sets<set_keeps<false, true, false>>(policy, first1, last1, first2, last2, result, comp);
}

// The forms with keys compare those alone, copy each value with its key, and return both ends.

TANDEM_ALGORITHM(set_difference_by_key, (Left, first1, sorted), (Left, last1), (Right, first2, sorted_second),
                 (Right, last2), (LeftValues, values1, values), (RightValues, values2, second),
                 (KeysOut, keys_result, selected), (ValuesOut, values_result, selected_values), TANDEM_ANSWER,
                 (Compare, comp, comparator(Left, Right), less<>, {}))
    ->pair<KeysOut, ValuesOut> {
  const auto lefts = detail::defer(values1);
  const auto rights = detail::defer(values2);
  return detail::ends_of_kept<ValuesOut>(tandem::set_difference(
      policy, detail::zip(first1, lefts), detail::zip(last1, lefts), detail::zip(first2, rights),
      detail::zip(last2, rights), detail::kept_items<LeftValues, RightValues>(keys_result, values_result),
      on_keys<Compare>{comp}));
}

TANDEM_ALGORITHM(set_symmetric_difference_by_key, (Left, first1, sorted), (Left, last1), (Right, first2, sorted_second),
                 (Right, last2), (LeftValues, values1, values), (RightValues, values2, second),
                 (KeysOut, keys_result, partial), (ValuesOut, values_result, partial), TANDEM_ANSWER,
                 (Compare, comp, comparator(Left, Right), less<>, {}))
    ->pair<KeysOut, ValuesOut> {
  const auto lefts = detail::defer(values1);
  const auto rights = detail::defer(values2);
  return detail::ends_of_kept<ValuesOut>(tandem::set_symmetric_difference(
      policy, detail::zip(first1, lefts), detail::zip(last1, lefts), detail::zip(first2, rights),
      detail::zip(last2, rights), detail::kept_items<LeftValues, RightValues>(keys_result, values_result),
      on_keys<Compare>{comp}));
}

TANDEM_ALGORITHM(set_union_by_key, (Left, first1, sorted), (Left, last1), (Right, first2, sorted_second),
                 (Right, last2), (LeftValues, values1, values), (RightValues, values2, second),
                 (KeysOut, keys_result, partial), (ValuesOut, values_result, partial), TANDEM_ANSWER,
                 (Compare, comp, comparator(Left, Right), less<>, {}))
    ->pair<KeysOut, ValuesOut> {
  const auto lefts = detail::defer(values1);
  const auto rights = detail::defer(values2);
  return detail::ends_of_kept<ValuesOut>(tandem::set_union(
      policy, detail::zip(first1, lefts), detail::zip(last1, lefts), detail::zip(first2, rights),
      detail::zip(last2, rights), detail::kept_items<LeftValues, RightValues>(keys_result, values_result),
      on_keys<Compare>{comp}));
}

/// Every value comes from the first range, so this form takes none for the second.
TANDEM_ALGORITHM(set_intersection_by_key, (Left, first1, sorted), (Left, last1), (Right, first2, sorted_second),
                 (Right, last2), (Values, values1, values), (KeysOut, keys_result, selected),
                 (ValuesOut, values_result, selected_values), TANDEM_ANSWER,
                 (Compare, comp, comparator(Left, Right), less<>, {}))
    ->pair<KeysOut, ValuesOut> {
  const auto lefts = detail::defer(values1);
  return detail::ends_of_kept<ValuesOut>(tandem::set_intersection(
      policy, detail::zip(first1, lefts), detail::zip(last1, lefts), detail::zip(first2), detail::zip(last2),
      detail::kept_items<Values>(keys_result, values_result), on_keys<Compare>{comp}));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
