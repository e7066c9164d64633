// Prefix sums. Operands keep their order, `result` may be `first`, and each call returns the end of `result`.
#pragma once

#include <tandem/algorithm/accumulator.hpp>
#include <tandem/backends/primitives/pairwise.hpp>
#include <tandem/backends/primitives/scan.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/utility/operation.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Kind, class Op>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE Output scan_of_kind(execution_policy<Policy>& policy, Input first, Input last,
                                                        Output result, Kind kind, Op op) {
  if constexpr (is_reproducible<Policy>) {
    return primitive::pairwise_scan(policy, first, last, result, kind, op);
  } else if constexpr (sums_numbers<Op, typename Kind::value_type>) {
    return primitive::scan(policy, first, last, result, kind, plus<typename Kind::value_type>{});
  } else {
    return primitive::scan(policy, first, last, result, kind, op);
  }
}

}  // namespace detail

namespace detail::generic {

/// Writes the total up to and including each item, in the items' own type.
TANDEM_ALGORITHM(inclusive_scan, (Input, first, input), (Input, last), (Output, result, output),
                 (Op, op, combiner(Input), plus<>, {}))
    ->Output {
  return detail::scan_of_kind(policy, first, last, result, inclusive<iterator_value_t<Input>>{}, op);
}

/// Writes the total from `init` up to and including each item, in the type that `op` returns.
TANDEM_ALGORITHM(inclusive_scan, (Input, first, input), (Input, last), (Output, result, output), (Init, init, initial),
                 (Op, op, combiner(Input, Init)))
    ->Output {
  using T = accumulator_t<Op, Input, Init>;
  return detail::scan_of_kind(policy, first, last, result, inclusive_from<T>{static_cast<T>(init)}, op);
}

/// Writes the total of `init` and the items before each one, in the type of `init`.
TANDEM_ALGORITHM(exclusive_scan, (Input, first, input), (Input, last), (Output, result, output),
                 (T, init, initial, iterator_value_t<Input>, T()), (Op, op, combiner(Input, T), plus<>, {}))
    ->Output {
  return detail::scan_of_kind(policy, first, last, result, exclusive_from<T>{init}, op);
}

/// `inclusive_scan` over `function(item)`.
TANDEM_ALGORITHM(transform_inclusive_scan, (Input, first, input), (Input, last), (Output, result, output),
                 (Function, function, function(Input)), (Op, op, value))
    ->Output {
  using T = owned_t<result_t<Function, transform_argument_t<Input>&>>;
  return tandem::inclusive_scan(policy, detail::transformed<T>(first, function), detail::transformed<T>(last, function),
                                result, op);
}

TANDEM_ALGORITHM(transform_inclusive_scan, (Input, first, input), (Input, last), (Output, result, output),
                 (Function, function, function(Input)), (Init, init, initial), (Op, op, value))
    ->Output {
  using T = owned_t<result_t<Function, transform_argument_t<Input>&>>;
  return tandem::inclusive_scan(policy, detail::transformed<T>(first, function), detail::transformed<T>(last, function),
                                result, init, op);
}

/// `exclusive_scan` over `function(item)`.
TANDEM_ALGORITHM(transform_exclusive_scan, (Input, first, input), (Input, last), (Output, result, output),
                 (Function, function, function(Input)), (T, init, initial), (Op, op, combiner(Input, T)))
    ->Output {
  return tandem::exclusive_scan(policy, detail::transformed<T>(first, function), detail::transformed<T>(last, function),
                                result, init, op);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
