#pragma once

#include <tandem/algorithm/reduce.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(count, 2)
TANDEM_ALGORITHM(count_if, 2)

namespace detail::generic {

/// The number of items for which `pred` holds.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Predicate>
TANDEM_HOST_DEVICE iterator_difference_t<Input> count_if(execution_policy<Policy>& policy, Input first, Input last,
                                                         Predicate pred) {
  // Negating twice makes any true answer a one.
  return tandem::transform_reduce(policy, first, last, tandem::not_fn(tandem::not_fn(pred)),
                                  iterator_difference_t<Input>{0}, plus<>{});
}

/// The number of items that equal `value`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class T>
TANDEM_HOST_DEVICE iterator_difference_t<Input> count(execution_policy<Policy>& policy, Input first, Input last,
                                                      T value) {
  return tandem::count_if(policy, first, last, equals<T>{value});
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
