#pragma once

#include <tandem/algorithm/stored_type.hpp>
#include <tandem/backends/primitives/select.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(remove_if, 3)
TANDEM_ALGORITHM(remove, 2)
TANDEM_ALGORITHM(remove_copy_if, 4)
TANDEM_ALGORITHM(remove_copy, 3)

namespace detail::generic {

/// Moves the items for which `pred` is false to the front, in order, and returns their end.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Predicate>
TANDEM_HOST_DEVICE Forward remove_if(execution_policy<Policy>& policy, Forward first, Forward last, Predicate pred) {
  return primitive::select(policy, first, last, nothing{}, first, tandem::not_fn(pred), in_place{});
}

/// The same, asking `pred(stencil[i])`.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Stencil, class Predicate>
TANDEM_HOST_DEVICE Forward remove_if(execution_policy<Policy>& policy, Forward first, Forward last, Stencil stencil,
                                     Predicate pred) {
  return primitive::select(policy, first, last, stencil, first, tandem::not_fn(pred), in_place{});
}

/// Moves the items that differ from `value` to the front, in order, and returns their end.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class T>
TANDEM_HOST_DEVICE Forward remove(execution_policy<Policy>& policy, Forward first, Forward last, T value) {
  return tandem::remove_if(policy, first, last, equals<held_t<T>>{value});
}

/// Copies in order the items for which `pred` is false, and returns the end of `result`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Predicate>
TANDEM_HOST_DEVICE Output remove_copy_if(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                         Predicate pred) {
  return primitive::select(policy, first, last, nothing{}, result, tandem::not_fn(pred), disjoint{});
}

/// The same, asking `pred(stencil[i])`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Stencil, class Output, class Predicate>
TANDEM_HOST_DEVICE Output remove_copy_if(execution_policy<Policy>& policy, Input first, Input last, Stencil stencil,
                                         Output result, Predicate pred) {
  return primitive::select(policy, first, last, stencil, result, tandem::not_fn(pred), disjoint{});
}

/// Copies in order the items that differ from `value`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class T>
TANDEM_HOST_DEVICE Output remove_copy(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                      T value) {
  return tandem::remove_copy_if(policy, first, last, result, equals<held_t<T>>{value});
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
