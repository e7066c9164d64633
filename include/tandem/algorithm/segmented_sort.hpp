#pragma once

#include <tandem/algorithm/segments.hpp>
#include <tandem/algorithm/sortable.hpp>
#include <tandem/backends/primitives/segmented.hpp>
#include <tandem/utility/order.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(segmented_sort, 3)
TANDEM_ALGORITHM(segmented_sort_by_key, 4)

namespace detail::generic {

/// Sorts each segment as `stable_sort` does. Items outside every segment stay where they are.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Segments, class Compare = less<iterator_value_t<Keys>>>
TANDEM_HOST_DEVICE void segmented_sort(execution_policy<Policy>& policy, Keys first, Keys last, Segments segments,
                                       Compare comp = {}) {
  if constexpr (detail::check_sortable<Keys>()) {
    primitive::sort_segments(policy, first, last, detail::primitive_form(segments), nothing{},
                             detail::order_of<iterator_value_t<Keys>>(comp));
  }
}

/// The same, and moves each value with its key.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Segments, class Values, class Compare = less<iterator_value_t<Keys>>>
TANDEM_HOST_DEVICE void segmented_sort_by_key(execution_policy<Policy>& policy, Keys keys, Keys keys_last,
                                              Segments segments, Values values, Compare comp = {}) {
  if constexpr (detail::check_sortable<Keys, Values>()) {
    primitive::sort_segments(policy, keys, keys_last, detail::primitive_form(segments), values,
                             detail::order_of<iterator_value_t<Keys>>(comp));
  }
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
