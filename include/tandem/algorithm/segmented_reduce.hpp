#pragma once

#include <tandem/algorithm/accumulator.hpp>
#include <tandem/algorithm/segments.hpp>
#include <tandem/backends/common/in_pairs.hpp>
#include <tandem/backends/primitives/segmented.hpp>
#include <tandem/iterator/in_place.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Writes for each segment the total of `init` and its items, combined in order in the type that `op` makes of `init`
/// and an item. Returns the end of `result`, which overlaps no input; to learn it from head flags, the call waits.
TANDEM_ALGORITHM(segmented_reduce, (Input, first, input), (Input, last), (Segments, segments, segments),
                 (Output, result, per_segment), TANDEM_ANSWER, (Init, init, initial),
                 (Op, op, combiner(Input, Init), plus<>, {}))
    ->Output {
  using T = accumulator_t<Op, Input, Init>;
  if (first != last) TANDEM_HOST_OR_KERNEL(detail::refuse_in_place(result, first), void());
  return primitive::reduce_segments(policy, first, last, detail::primitive_form(segments), result, static_cast<T>(init),
                                    detail::ordered<T>(policy, op));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
