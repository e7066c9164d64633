#pragma once

#include <tandem/algorithm/copy.hpp>
#include <tandem/algorithm/swap_ranges.hpp>
#include <tandem/iterator/reverse_iterator.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(reverse, 2)
TANDEM_COPY_ALGORITHM(reverse_copy)

namespace detail::generic {

/// Reverses the items in place.
TANDEM_ANY_SPACE
template <class Policy, class Bidirectional>
TANDEM_HOST_DEVICE void reverse(execution_policy<Policy>& policy, Bidirectional first, Bidirectional last) {
  const Bidirectional middle = tandem::next(first, tandem::distance(first, last) / 2);
  tandem::swap_ranges(policy, first, middle, tandem::make_reverse_iterator(last));
}

/// Copies the items from the last to the first, and returns the end of `result`.
TANDEM_ANY_SPACE
template <class Policy, class Bidirectional, class Output>
TANDEM_HOST_DEVICE Output reverse_copy(execution_policy<Policy>& policy, Bidirectional first, Bidirectional last,
                                       Output result) {
  if (first != last) TANDEM_HOST_OR_KERNEL(detail::refuse_in_place(result, first), void());
  return tandem::copy(policy, tandem::make_reverse_iterator(last), tandem::make_reverse_iterator(first), result);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
