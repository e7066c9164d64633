#pragma once

#include <tandem/algorithm/find.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(is_sorted_until, 2)
TANDEM_ALGORITHM(is_sorted, 2)

namespace detail::generic {

/// The first item that is ordered before its predecessor, or `last`.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Compare = less<>>
TANDEM_HOST_DEVICE Forward is_sorted_until(execution_policy<Policy>& policy, Forward first, Forward last,
                                           Compare comp = {}) {
  if (first == last) return last;
  const auto found = tandem::find_if(policy, detail::zip(tandem::next(first), first), detail::zip(last, last),
                                     on_elements<Compare, 0, 1>{comp});
  return tandem::get<0>(found.get_iterator_tuple());
}

/// Whether no item is ordered before its predecessor.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Compare = less<>>
TANDEM_HOST_DEVICE bool is_sorted(execution_policy<Policy>& policy, Forward first, Forward last, Compare comp = {}) {
  return tandem::is_sorted_until(policy, first, last, comp) == last;
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
