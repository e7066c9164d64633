// Segments of indices, from `last - first` offsets. Whatever those say, a function gets only indices from the first
// offset up to the last, and the work grows only with that distance and the number of offsets.
#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/segment_indices.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/segment_indices.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/segment_indices.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

struct ends_between_offsets {
  template <class Offsets, class Output, class... Rest>
  static Output of(Offsets first, Offsets last, Output out, const Rest&...) {
    return out + tandem::max<index_t>(last - first - 1, 0);
  }
};

/// for_each_in_segments(policy, first, last, function) -> last
/// Calls `function(segment, index)` once for each index of each segment, in any order.
TANDEM_PRIMITIVE(for_each_in_segments, 2, ends<0>)

/// transform_reduce_segments(policy, first, last, out, init, function, op) -> end of out
/// Writes for each segment the total of `init` and each `function(segment, index)`, combined in order in the type of
/// `init`. `op` may be `in_pairs`.
TANDEM_PRIMITIVE(transform_reduce_segments, 4, ends_between_offsets)

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
