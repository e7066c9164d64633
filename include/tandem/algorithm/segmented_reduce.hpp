#pragma once

#include <tandem/algorithm/accumulator.hpp>
#include <tandem/algorithm/segments.hpp>
#include <tandem/backends/primitives/segmented.hpp>
#include <tandem/iterator/in_place.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(segmented_reduce, 4)

namespace detail::generic {

/// Writes for each segment the total of `init` and its items, combined in order in the type that `op` makes of `init`
/// and an item. Returns the end of `result`, which overlaps no input; to learn it from head flags, the call waits.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Segments, class Output, class Init, class Op = plus<>>
TANDEM_HOST_DEVICE Output segmented_reduce(execution_policy<Policy>& policy, Input first, Input last, Segments segments,
                                           Output result, Init init, Op op = {}) {
  if (first != last) TANDEM_HOST_OR_KERNEL(detail::refuse_in_place(result, first), void());
  return primitive::reduce_segments(policy, first, last, detail::primitive_form(segments), result,
                                    static_cast<accumulator_t<Op, Input, Init>>(init), op);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
