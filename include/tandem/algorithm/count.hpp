#pragma once

#include <tandem/algorithm/reduce.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// The number of items for which `pred` holds.
TANDEM_ALGORITHM(count_if, (Input, first, input), (Input, last), TANDEM_ANSWER, (Predicate, pred, function(Input)))
    ->iterator_difference_t<Input> {
  // Negating twice makes any true answer a one.
  return tandem::transform_reduce(policy, first, last, tandem::not_fn(tandem::not_fn(pred)),
                                  iterator_difference_t<Input>{0}, plus<>{});
}

/// The number of items that equal `value`.
TANDEM_ALGORITHM(count, (Input, first, input), (Input, last), TANDEM_ANSWER, (T, value, matched(Input)))
    ->iterator_difference_t<Input> {
  return tandem::count_if(policy, first, last, equals<T>{value});
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
