#pragma once

#include <tandem/algorithm/transform.hpp>
#include <tandem/iterator/permutation_iterator.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(scatter, 4)
TANDEM_ALGORITHM(scatter_if, 5)

namespace detail::generic {

/// Sets `result[map[i]] = first[i]`. The positions must be distinct.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Map, class Output>
TANDEM_HOST_DEVICE void scatter(execution_policy<Policy>& policy, Input first, Input last, Map map, Output result) {
  tandem::transform(policy, first, last, tandem::make_permutation_iterator(result, map), pass_through{});
}

/// The same where `pred(stencil[i])`. Elsewhere `map[i]` need not be valid.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Map, class Stencil, class Output, class Predicate = convert_to<bool>>
TANDEM_HOST_DEVICE void scatter_if(execution_policy<Policy>& policy, Input first, Input last, Map map, Stencil stencil,
                                   Output result, Predicate pred = {}) {
  tandem::transform_if(policy, first, last, stencil, tandem::make_permutation_iterator(result, map), pass_through{},
                       pred);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
