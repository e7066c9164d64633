// Prefix sums that start afresh in each segment. Operands keep their order, `result` may be `first`, and each call
// returns `result + (last - first)`. Outputs outside every segment stay as they are.
#pragma once

#include <tandem/algorithm/accumulator.hpp>
#include <tandem/algorithm/segments.hpp>
#include <tandem/backends/primitives/segmented.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(segmented_inclusive_scan, 4)
TANDEM_ALGORITHM(segmented_exclusive_scan, 4)

namespace detail::generic {

/// Writes its segment's total up to and including each item, in the type that `op` makes of two items.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Segments, class Output, class Op = plus<>>
TANDEM_HOST_DEVICE Output segmented_inclusive_scan(execution_policy<Policy>& policy, Input first, Input last,
                                                   Segments segments, Output result, Op op = {}) {
  return primitive::scan_segments(policy, first, last, detail::primitive_form(segments), result,
                                  inclusive<accumulator_t<Op, Input>>{}, op);
}

/// Writes the total of `init` and its segment's items before each one, in the type that `op` makes of `init` and an
/// item.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Segments, class Output, class Init, class Op = plus<>>
TANDEM_HOST_DEVICE Output segmented_exclusive_scan(execution_policy<Policy>& policy, Input first, Input last,
                                                   Segments segments, Output result, Init init, Op op = {}) {
  using T = accumulator_t<Op, Input, Init>;
  return primitive::scan_segments(policy, first, last, detail::primitive_form(segments), result,
                                  exclusive_from<T>{static_cast<T>(init)}, op);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
