#pragma once

#include <tandem/backends/primitives/find.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(find, 2)
TANDEM_ALGORITHM(find_if, 2)
TANDEM_ALGORITHM(find_if_not, 2)

namespace detail::generic {

/// The first item for which `pred` holds, or `last`. `pred` may also be asked about later items.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Predicate>
TANDEM_HOST_DEVICE Input find_if(execution_policy<Policy>& policy, Input first, Input last, Predicate pred) {
  return primitive::find(policy, first, last, pred);
}

/// The first item for which `pred` is false, or `last`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Predicate>
TANDEM_HOST_DEVICE Input find_if_not(execution_policy<Policy>& policy, Input first, Input last, Predicate pred) {
  return tandem::find_if(policy, first, last, tandem::not_fn(pred));
}

/// The first item that equals `value`, or `last`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class T>
TANDEM_HOST_DEVICE Input find(execution_policy<Policy>& policy, Input first, Input last, T value) {
  return tandem::find_if(policy, first, last, equals<T>{value});
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
