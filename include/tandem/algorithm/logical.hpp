#pragma once

#include <tandem/algorithm/find.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(all_of, 2)
TANDEM_ALGORITHM(any_of, 2)
TANDEM_ALGORITHM(none_of, 2)

namespace detail::generic {

/// Whether `pred` holds for every item, as it does in an empty range.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Predicate>
TANDEM_HOST_DEVICE bool all_of(execution_policy<Policy>& policy, Input first, Input last, Predicate pred) {
  return tandem::find_if_not(policy, first, last, pred) == last;
}

/// Whether `pred` holds for some item.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Predicate>
TANDEM_HOST_DEVICE bool any_of(execution_policy<Policy>& policy, Input first, Input last, Predicate pred) {
  return tandem::find_if(policy, first, last, pred) != last;
}

/// Whether `pred` holds for no item.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Predicate>
TANDEM_HOST_DEVICE bool none_of(execution_policy<Policy>& policy, Input first, Input last, Predicate pred) {
  return !tandem::any_of(policy, first, last, pred);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
