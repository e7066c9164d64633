// Sorting. Numbers under `less` or `greater` are sorted by their digits, and anything else by merging.
#pragma once

#include <tandem/backends/primitives/sort.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/utility/order.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Sorts the items, and keeps equivalent ones in their order. Under `less` or `greater`, -0.0 and +0.0 are
/// equivalent, and so are all NaNs, which come last.
TANDEM_ALGORITHM(stable_sort, (Keys, first, reordered), (Keys, last),
                 (Compare, comp, comparator(Keys), less<iterator_value_t<Keys>>, {}))
    ->void {
  primitive::sort(policy, first, last, nothing{}, detail::order_of<iterator_value_t<Keys>>(comp));
}

/// Sorts the keys as `stable_sort` does, and moves each value with its key.
TANDEM_ALGORITHM(stable_sort_by_key, (Keys, keys, reordered), (Keys, keys_last), (Values, values, reordered),
                 (Compare, comp, comparator(Keys), less<iterator_value_t<Keys>>, {}))
    ->void {
  primitive::sort(policy, keys, keys_last, values, detail::order_of<iterator_value_t<Keys>>(comp));
}

/// The same as `stable_sort`.
TANDEM_ALGORITHM(sort, (Keys, first, reordered), (Keys, last),
                 (Compare, comp, comparator(Keys), less<iterator_value_t<Keys>>, {}))
    ->void {
  tandem::stable_sort(policy, first, last, comp);
}

/// The same as `stable_sort_by_key`.
TANDEM_ALGORITHM(sort_by_key, (Keys, keys, reordered), (Keys, keys_last), (Values, values, reordered),
                 (Compare, comp, comparator(Keys), less<iterator_value_t<Keys>>, {}))
    ->void {
  tandem::stable_sort_by_key(policy, keys, keys_last, values, comp);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
