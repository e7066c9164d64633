#pragma once

#include <tandem/backends/primitives/select.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Moves the items for which `pred` is false to the front, in order, and returns their end.
TANDEM_ALGORITHM(remove_if, (Forward, first, updated), (Forward, last), TANDEM_ANSWER,
                 (Predicate, pred, function(Forward)))
    ->Forward {
  return primitive::select(policy, first, last, nothing{}, first, tandem::not_fn(pred), in_place{});
}

/// The same, asking `pred(stencil[i])`.
TANDEM_ALGORITHM(remove_if, (Forward, first, updated), (Forward, last), (Stencil, stencil, stencil), TANDEM_ANSWER,
                 (Predicate, pred, function(Stencil)))
    ->Forward {
  return primitive::select(policy, first, last, stencil, first, tandem::not_fn(pred), in_place{});
}

/// Moves the items that differ from `value` to the front, in order, and returns their end.
TANDEM_ALGORITHM(remove, (Forward, first, updated), (Forward, last), TANDEM_ANSWER, (T, value, matched(Forward)))
    ->Forward {
  return tandem::remove_if(policy, first, last, equals<T>{value});
}

/// Copies in order the items for which `pred` is false, and returns the end of `result`.
TANDEM_ALGORITHM(remove_copy_if, (Input, first, input), (Input, last), (Output, result, selected), TANDEM_ANSWER,
                 (Predicate, pred, rejector(Input)))
    ->Output {
  return primitive::select(policy, first, last, nothing{}, result, tandem::not_fn(pred), disjoint{});
}

/// The same, asking `pred(stencil[i])`.
TANDEM_ALGORITHM(remove_copy_if, (Input, first, input), (Input, last), (Stencil, stencil, stencil),
                 (Output, result, selected), TANDEM_ANSWER, (Predicate, pred, rejector(Stencil)))
    ->Output {
  return primitive::select(policy, first, last, stencil, result, tandem::not_fn(pred), disjoint{});
}

/// Copies in order the items that differ from `value`.
TANDEM_ALGORITHM(remove_copy, (Input, first, input), (Input, last), (Output, result, selected), TANDEM_ANSWER,
                 (T, value, matched(Input)))
    ->Output {
  return tandem::remove_copy_if(policy, first, last, result, equals<T>{value});
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
