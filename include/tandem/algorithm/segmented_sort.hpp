#pragma once

#include <tandem/algorithm/segments.hpp>
#include <tandem/backends/primitives/segmented.hpp>
#include <tandem/utility/order.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Sorts each segment as `stable_sort` does. Items outside every segment stay where they are.
TANDEM_ALGORITHM(segmented_sort, (Keys, first, reordered), (Keys, last), (Segments, segments, segments),
                 (Compare, comp, comparator(Keys), less<iterator_value_t<Keys>>, {}))
    ->void {
  primitive::sort_segments(policy, first, last, detail::primitive_form(segments), nothing{},
                           detail::order_of<iterator_value_t<Keys>>(comp));
}

/// The same, and moves each value with its key.
TANDEM_ALGORITHM(segmented_sort_by_key, (Keys, keys, reordered), (Keys, keys_last), (Segments, segments, segments),
                 (Values, values, reordered), (Compare, comp, comparator(Keys), less<iterator_value_t<Keys>>, {}))
    ->void {
  primitive::sort_segments(policy, keys, keys_last, detail::primitive_form(segments), values,
                           detail::order_of<iterator_value_t<Keys>>(comp));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
