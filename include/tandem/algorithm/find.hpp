#pragma once

#include <tandem/backends/primitives/find.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// The first item for which `pred` holds, or `last`. `pred` may also be asked about later items.
TANDEM_ALGORITHM(find_if, (Input, first, input), (Input, last), TANDEM_ANSWER, (Predicate, pred, function(Input)))
    ->Input {
  return primitive::find(policy, first, last, pred);
}

/// The first item for which `pred` is false, or `last`.
TANDEM_ALGORITHM(find_if_not, (Input, first, input), (Input, last), TANDEM_ANSWER, (Predicate, pred, function(Input)))
    ->Input {
  return tandem::find_if(policy, first, last, tandem::not_fn(pred));
}

/// The first item that equals `value`, or `last`.
TANDEM_ALGORITHM(find, (Input, first, input), (Input, last), TANDEM_ANSWER, (T, value, matched(Input)))->Input {
  return tandem::find_if(policy, first, last, equals<T>{value});
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
