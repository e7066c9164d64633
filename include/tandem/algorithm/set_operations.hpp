// The set operations, on sorted ranges that may hold equivalent items: m of them in `left`, and n in `right`. Each
// returns the end of its output, which is sorted too.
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

}  // namespace detail

#define TANDEM_SET_OPERATION(name, keeps_left_only, keeps_matched, keeps_right_only)                                  \
  TANDEM_ALGORITHM(name, 5)                                                                                           \
  TANDEM_ALGORITHM(name##_by_key, 8)                                                                                  \
  namespace detail::generic {                                                                                         \
  TANDEM_ANY_SPACE                                                                                                    \
  template <class Policy, class Left, class Right, class Output, class Compare = less<>>                              \
  TANDEM_HOST_DEVICE Output name(execution_policy<Policy>& policy, Left left, Left left_last, Right right,            \
                                 Right right_last, Output result, Compare comp = {}) {                                \
    if constexpr (is_random_access<Right>) detail::checked_size(right, right_last);                                   \
    using keeps = set_keeps<keeps_left_only, keeps_matched, keeps_right_only>;                                        \
    if (left != left_last && right != right_last) {                                                                   \
      TANDEM_HOST_OR_KERNEL(detail::refuse_overtaking<keeps>(result, left, right), void());                           \
    }                                                                                                                 \
    return primitive::combine_sets(policy, left, left_last, right, right_last, result,                                \
                                   detail::order_of<iterator_value_t<Left>, iterator_value_t<Right>>(comp), keeps{}); \
  }                                                                                                                   \
  }

// The form with keys compares those alone, copies each value with its key, and returns both ends.
#define TANDEM_SET_OPERATION_BY_KEY(name)                                                                         \
  namespace detail::generic {                                                                                     \
  TANDEM_ANY_SPACE                                                                                                \
  template <class Policy, class Left, class Right, class LeftValues, class RightValues, class KeysOut,            \
            class ValuesOut, class Compare = less<>>                                                              \
  TANDEM_HOST_DEVICE pair<KeysOut, ValuesOut> name##_by_key(execution_policy<Policy>& policy, Left left,          \
                                                            Left left_last, Right right, Right right_last,        \
                                                            LeftValues left_values, RightValues right_values,     \
                                                            KeysOut keys_out, ValuesOut values_out,               \
                                                            Compare comp = {}) {                                  \
    const auto lefts = detail::defer(left_values);                                                                \
    const auto rights = detail::defer(right_values);                                                              \
    return detail::ends_of_kept<ValuesOut>(                                                                       \
        tandem::name(policy, detail::zip(left, lefts), detail::zip(left_last, lefts), detail::zip(right, rights), \
                     detail::zip(right_last, rights),                                                             \
                     detail::kept_items<LeftValues, RightValues>(keys_out, values_out), on_keys<Compare>{comp})); \
  }                                                                                                               \
  }

/// Copies the last m - n of `left`.
TANDEM_SET_OPERATION(set_difference, true, false, false)
TANDEM_SET_OPERATION_BY_KEY(set_difference)

/// Copies the last m - n of `left`, or the last n - m of `right`.
TANDEM_SET_OPERATION(set_symmetric_difference, true, false, true)
TANDEM_SET_OPERATION_BY_KEY(set_symmetric_difference)

/// Copies the m of `left`, then the last n - m of `right`.
TANDEM_SET_OPERATION(set_union, true, true, true)
TANDEM_SET_OPERATION_BY_KEY(set_union)

/// Copies the first min(m, n) of `left`.
TANDEM_SET_OPERATION(set_intersection, false, true, false)

#undef TANDEM_SET_OPERATION
#undef TANDEM_SET_OPERATION_BY_KEY

namespace detail::generic {

/// Every value comes from the left, so this form takes none for the right.
TANDEM_ANY_SPACE
template <class Policy, class Left, class Right, class Values, class KeysOut, class ValuesOut, class Compare = less<>>
TANDEM_HOST_DEVICE pair<KeysOut, ValuesOut> set_intersection_by_key(execution_policy<Policy>& policy, Left left,
                                                                    Left left_last, Right right, Right right_last,
                                                                    Values left_values, KeysOut keys_out,
                                                                    ValuesOut values_out, Compare comp = {}) {
  const auto lefts = detail::defer(left_values);
  return detail::ends_of_kept<ValuesOut>(tandem::set_intersection(
      policy, detail::zip(left, lefts), detail::zip(left_last, lefts), detail::zip(right), detail::zip(right_last),
      detail::kept_items<Values>(keys_out, values_out), on_keys<Compare>{comp}));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
