#pragma once

#include <tandem/backends/primitives/merge.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/in_place.hpp>
#include <tandem/iterator/zip_iterator.hpp>
#include <tandem/utility/order.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(merge, 5)
TANDEM_ALGORITHM(merge_by_key, 8)

namespace detail {

/// The two iterators in a zip of keys and values.
TANDEM_ANY_SPACE
template <class Keys, class Values>
TANDEM_HOST_DEVICE pair<Keys, Values> unzip(const zip_iterator<tuple<Keys, Values>>& both) {
  return {tandem::get<0>(both.get_iterator_tuple()), tandem::get<1>(both.get_iterator_tuple())};
}

}  // namespace detail

namespace detail::generic {

/// Merges two sorted ranges, and returns the end of `result`. Of equivalent items, those of `left` come first.
TANDEM_ANY_SPACE
template <class Policy, class Left, class Right, class Output, class Compare = less<>>
TANDEM_HOST_DEVICE Output merge(execution_policy<Policy>& policy, Left left, Left left_last, Right right,
                                Right right_last, Output result, Compare comp = {}) {
  if constexpr (is_random_access<Right>) detail::checked_size(right, right_last);
  if (left != left_last && right != right_last)
    TANDEM_HOST_OR_KERNEL(detail::refuse_in_place(result, left, right), void());
  return primitive::merge(policy, left, left_last, right, right_last, result,
                          detail::order_of<iterator_value_t<Left>, iterator_value_t<Right>>(comp));
}

/// Merges two sorted ranges of keys, and copies each value with its key. Returns both ends.
TANDEM_ANY_SPACE
template <class Policy, class Left, class Right, class LeftValues, class RightValues, class KeysOut, class ValuesOut,
          class Compare = less<>>
TANDEM_HOST_DEVICE pair<KeysOut, ValuesOut> merge_by_key(execution_policy<Policy>& policy, Left left, Left left_last,
                                                         Right right, Right right_last, LeftValues left_values,
                                                         RightValues right_values, KeysOut keys_out,
                                                         ValuesOut values_out, Compare comp = {}) {
  return detail::unzip(tandem::merge(policy, detail::zip(left, left_values), detail::zip(left_last, left_values),
                                     detail::zip(right, right_values), detail::zip(right_last, right_values),
                                     detail::zip(keys_out, values_out), on_keys<Compare>{comp}));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
