#pragma once

#include <tandem/backends/primitives/select.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Copies in order the items for which `pred` holds, and returns the end of `result`, which overlaps no input.
TANDEM_ALGORITHM(copy_if, (Input, first, input), (Input, last), (Output, result, selected), TANDEM_ANSWER,
                 (Predicate, pred, selector(Input)))
    ->Output {
  return primitive::select(policy, first, last, nothing{}, result, pred, disjoint{});
}

/// Copies in order each `first[i]` for which `pred(stencil[i])`.
TANDEM_ALGORITHM(copy_if, (Input, first, input), (Input, last), (Stencil, stencil, stencil), (Output, result, selected),
                 TANDEM_ANSWER, (Predicate, pred, selector(Stencil)))
    ->Output {
  return primitive::select(policy, first, last, stencil, result, pred, disjoint{});
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
