#pragma once

#include <tandem/backends/primitives/select.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(copy_if, 4)

namespace detail::generic {

/// Copies in order the items for which `pred` holds, and returns the end of `result`, which overlaps no input.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Predicate>
TANDEM_HOST_DEVICE Output copy_if(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                  Predicate pred) {
  return primitive::select(policy, first, last, nothing{}, result, pred, disjoint{});
}

/// Copies in order each `first[i]` for which `pred(stencil[i])`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Stencil, class Output, class Predicate>
TANDEM_HOST_DEVICE Output copy_if(execution_policy<Policy>& policy, Input first, Input last, Stencil stencil,
                                  Output result, Predicate pred) {
  return primitive::select(policy, first, last, stencil, result, pred, disjoint{});
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
