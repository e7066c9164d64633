// Calls over the indices that `by_offsets` divides into segments, with the work shared evenly whatever their lengths.
// `function(segment, index)` takes two 64-bit integers. An index counts as the offsets do, not from its segment's
// start.
#pragma once

#include <tandem/algorithm/segments.hpp>
#include <tandem/backends/primitives/segment_indices.hpp>
#include <tandem/iterator/in_place.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Calls `function` once for each index of each segment, in any order. It must not change the offsets.
TANDEM_ALGORITHM(for_each_in_segments, (Segments, segments, offsets),
                 (Function, function, function(index_t*, index_t*)))
    ->void {
  if constexpr (is_random_access<decltype(segments.first)>) detail::checked_size(segments.first, segments.last);
  primitive::for_each_in_segments(policy, segments.first, segments.last, function);
}

/// Writes for each segment the total of `init` and what `function` gives, once, for each of its indices. They are
/// combined in order, in the type of `init`. Returns the end of `result`, which overlaps nothing that the call reads.
TANDEM_ALGORITHM(transform_reduce_segments, (Segments, segments, offsets), (Output, result, separate),
                 (Function, function, function(index_t*, index_t*)), (T, init, initial),
                 (Op, op, combiner(T*, T), plus<>, {}))
    ->Output {
  if constexpr (is_random_access<decltype(segments.first)>) detail::checked_size(segments.first, segments.last);
  if (segments.first != segments.last) TANDEM_HOST_OR_KERNEL(detail::refuse_in_place(result, segments.first), void());
  return primitive::transform_reduce_segments(policy, segments.first, segments.last, result, init, function,
                                              detail::ordered<T>(policy, op));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
