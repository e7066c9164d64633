#pragma once

#include <tandem/backends/primitives/merge.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/in_place.hpp>
#include <tandem/iterator/zip_iterator.hpp>
#include <tandem/utility/order.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The two iterators in a zip of keys and values.
TANDEM_ANY_SPACE
template <class Keys, class Values>
TANDEM_HOST_DEVICE pair<Keys, Values> unzip(const zip_iterator<tuple<Keys, Values>>& both) {
  return {tandem::get<0>(both.get_iterator_tuple()), tandem::get<1>(both.get_iterator_tuple())};
}

}  // namespace detail

namespace detail::generic {

/// Merges two sorted ranges, and returns the end of `result`. Of equivalent items, those of `first1` come first.
TANDEM_ALGORITHM(merge, (Left, first1, sorted), (Left, last1), (Right, first2, sorted_second), (Right, last2),
                 (Output, result, merged), (Compare, comp, comparator(Right, Left), less<>, {}))
    ->Output {
  if constexpr (is_random_access<Right>) detail::checked_size(first2, last2);
  if (first1 != last1 && first2 != last2)
    TANDEM_HOST_OR_KERNEL(detail::refuse_in_place(result, first1, first2), void());
  return primitive::merge(policy, first1, last1, first2, last2, result,
                          detail::order_of<iterator_value_t<Left>, iterator_value_t<Right>>(comp));
}

/// Merges two sorted ranges of keys, and copies each value with its key. Returns both ends.
TANDEM_ALGORITHM(merge_by_key, (Left, first1, sorted), (Left, last1), (Right, first2, sorted_second), (Right, last2),
                 (LeftValues, values1, values), (RightValues, values2, second), (KeysOut, keys_result, merged),
                 (ValuesOut, values_result, merged), (Compare, comp, comparator(Right, Left), less<>, {}))
    ->pair<KeysOut, ValuesOut> {
  return detail::unzip(tandem::merge(policy, detail::zip(first1, values1), detail::zip(last1, values1),
                                     detail::zip(first2, values2), detail::zip(last2, values2),
                                     detail::zip(keys_result, values_result), on_keys<Compare>{comp}));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
