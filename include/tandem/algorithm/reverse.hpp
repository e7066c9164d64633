#pragma once

#include <tandem/algorithm/copy.hpp>
#include <tandem/algorithm/swap_ranges.hpp>
#include <tandem/iterator/reverse_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Reverses the items in place.
TANDEM_ALGORITHM(reverse, (Bidirectional, first, mirrored), (Bidirectional, last))->void {
  const Bidirectional middle = tandem::next(first, tandem::distance(first, last) / 2);
  tandem::swap_ranges(policy, first, middle, tandem::make_reverse_iterator(last));
}

/// Copies the items from the last to the first, and returns the end of `result`.
TANDEM_ALGORITHM(reverse_copy, (Bidirectional, first, input), (Bidirectional, last), (Output, result, reversed))
    ->Output {
  if (first != last) TANDEM_HOST_OR_KERNEL(detail::refuse_in_place(result, first), void());
  return tandem::copy(policy, tandem::make_reverse_iterator(last), tandem::make_reverse_iterator(first), result);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
