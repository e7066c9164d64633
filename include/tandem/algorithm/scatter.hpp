#pragma once

#include <tandem/algorithm/transform.hpp>
#include <tandem/iterator/permutation_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Sets `result[map[i]] = first[i]`. The positions must be distinct.
TANDEM_ALGORITHM(scatter, (Input, first, input), (Input, last), (Map, map, map), (Output, result, scattered))->void {
  tandem::transform(policy, first, last, tandem::make_permutation_iterator(result, map), pass_through{});
}

/// The same where `pred(stencil[i])`. Elsewhere `map[i]` need not be valid.
TANDEM_ALGORITHM(scatter_if, (Input, first, input), (Input, last), (Map, map, map), (Stencil, stencil, stencil),
                 (Output, result, scattered), (Predicate, pred, function(Stencil), convert_to<bool>, {}))
    ->void {
  tandem::transform_if(policy, first, last, stencil, tandem::make_permutation_iterator(result, map), pass_through{},
                       pred);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
