// Sorting. Numbers under `less` or `greater` are sorted by their digits, and anything else by merging.
#pragma once

#include <tandem/algorithm/sortable.hpp>
#include <tandem/backends/primitives/sort.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/utility/order.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(sort, 2)
TANDEM_ALGORITHM(stable_sort, 2)
TANDEM_ALGORITHM(sort_by_key, 3)
TANDEM_ALGORITHM(stable_sort_by_key, 3)

namespace detail::generic {

/// Sorts the items, and keeps equivalent ones in their order. Under `less` or `greater`, -0.0 and +0.0 are
/// equivalent, and so are all NaNs, which come last.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Compare = less<iterator_value_t<Keys>>>
TANDEM_HOST_DEVICE void stable_sort(execution_policy<Policy>& policy, Keys first, Keys last, Compare comp = {}) {
  if constexpr (detail::check_sortable<Keys>()) {
    primitive::sort(policy, first, last, nothing{}, detail::order_of<iterator_value_t<Keys>>(comp));
  }
}

/// Sorts the keys as `stable_sort` does, and moves each value with its key.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class Compare = less<iterator_value_t<Keys>>>
TANDEM_HOST_DEVICE void stable_sort_by_key(execution_policy<Policy>& policy, Keys keys, Keys keys_last, Values values,
                                           Compare comp = {}) {
  if constexpr (detail::check_sortable<Keys, Values>()) {
    primitive::sort(policy, keys, keys_last, values, detail::order_of<iterator_value_t<Keys>>(comp));
  }
}

/// The same as `stable_sort`.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Compare = less<iterator_value_t<Keys>>>
TANDEM_HOST_DEVICE void sort(execution_policy<Policy>& policy, Keys first, Keys last, Compare comp = {}) {
  tandem::stable_sort(policy, first, last, comp);
}

/// The same as `stable_sort_by_key`.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class Compare = less<iterator_value_t<Keys>>>
TANDEM_HOST_DEVICE void sort_by_key(execution_policy<Policy>& policy, Keys keys, Keys keys_last, Values values,
                                    Compare comp = {}) {
  tandem::stable_sort_by_key(policy, keys, keys_last, values, comp);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
