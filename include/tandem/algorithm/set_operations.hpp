// The set operations, on sorted ranges that may hold equivalent items: m of them in `left`, and n in `right`. Each
// returns the end of its output, which is sorted too.
#pragma once

#include <tandem/algorithm/merge.hpp>
#include <tandem/backends/primitives/combine_sets.hpp>

TANDEM_NAMESPACE_BEGIN

#define TANDEM_SET_OPERATION(name, keeps_left_only, keeps_matched, keeps_right_only)                       \
  TANDEM_ALGORITHM(name, 5)                                                                                \
  TANDEM_ALGORITHM(name##_by_key, 8)                                                                       \
  namespace detail::generic {                                                                              \
  TANDEM_ANY_SPACE                                                                                         \
  template <class Policy, class Left, class Right, class Output, class Compare = less<>>                   \
  TANDEM_HOST_DEVICE Output name(execution_policy<Policy>& policy, Left left, Left left_last, Right right, \
                                 Right right_last, Output result, Compare comp = {}) {                     \
    if constexpr (is_random_access<Right>) detail::checked_size(right, right_last);                        \
    using keeps = set_keeps<keeps_left_only, keeps_matched, keeps_right_only>;                             \
    return primitive::combine_sets(policy, left, left_last, right, right_last, result, comp, keeps{});     \
  }                                                                                                        \
  }

// The form with keys compares those alone, copies each value with its key, and returns both ends.
#define TANDEM_SET_OPERATION_BY_KEY(name)                                                                          \
  namespace detail::generic {                                                                                      \
  TANDEM_ANY_SPACE                                                                                                 \
  template <class Policy, class Left, class Right, class LeftValues, class RightValues, class KeysOut,             \
            class ValuesOut, class Compare = less<>>                                                               \
  TANDEM_HOST_DEVICE pair<KeysOut, ValuesOut> name##_by_key(execution_policy<Policy>& policy, Left left,           \
                                                            Left left_last, Right right, Right right_last,         \
                                                            LeftValues left_values, RightValues right_values,      \
                                                            KeysOut keys_out, ValuesOut values_out,                \
                                                            Compare comp = {}) {                                   \
    return detail::unzip(tandem::name(policy, detail::zip(left, left_values), detail::zip(left_last, left_values), \
                                      detail::zip(right, right_values), detail::zip(right_last, right_values),     \
                                      detail::zip(keys_out, values_out), on_keys<Compare>{comp}));                 \
  }                                                                                                                \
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
  return detail::unzip(tandem::set_intersection(
      policy, detail::zip(left, left_values), detail::zip(left_last, left_values), detail::zip(right),
      detail::zip(right_last), detail::zip(keys_out, values_out), on_keys<Compare>{comp}));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
