// Prefix sums that start afresh in each segment. Operands keep their order, `result` may be `first`, and each call
// returns `result + (last - first)`. Outputs outside every segment stay as they are.
#pragma once

#include <tandem/algorithm/accumulator.hpp>
#include <tandem/algorithm/segments.hpp>
#include <tandem/backends/common/in_pairs.hpp>
#include <tandem/backends/primitives/segmented.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Writes its segment's total up to and including each item, in the type that `op` makes of two items.
TANDEM_ALGORITHM(segmented_inclusive_scan, (Input, first, input), (Input, last), (Segments, segments, segments),
                 (Output, result, output), (Op, op, combiner(Input), plus<>, {}))
    ->Output {
  using T = accumulator_t<Op, Input>;
  return primitive::scan_segments(policy, first, last, detail::primitive_form(segments), result, inclusive<T>{},
                                  detail::ordered<T>(policy, op));
}

/// Writes the total of `init` and its segment's items before each one, in the type that `op` makes of `init` and an
/// item.
TANDEM_ALGORITHM(segmented_exclusive_scan, (Input, first, input), (Input, last), (Segments, segments, segments),
                 (Output, result, output), (Init, init, initial), (Op, op, combiner(Input, Init), plus<>, {}))
    ->Output {
  using T = accumulator_t<Op, Input, Init>;
  return primitive::scan_segments(policy, first, last, detail::primitive_form(segments), result,
                                  exclusive_from<T>{static_cast<T>(init)}, detail::ordered<T>(policy, op));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
