#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/segmented.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/segmented.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/segmented.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// The end of an output with an item for each segment. Only a wait tells how many are flagged.
struct ends_per_segment {
  template <class Input, class Segments, class Output, class... Rest>
  static auto of(Input, Input, [[maybe_unused]] Segments segments, [[maybe_unused]] Output out, const Rest&...) {
    if constexpr (is_flagged<Segments>) {
      return nothing{};
    } else {
      return out + segments.count;
    }
  }
};

/// scan_segments(policy, first, last, segments, out, kind, op) -> out + (last - first)
/// Scans each segment. Outputs outside every segment stay as they are, and `out` may be `first`.
TANDEM_PRIMITIVE(scan_segments, 5, ends<3>)

/// reduce_segments(policy, first, last, segments, out, init, op) -> end of out
/// Writes for each segment the total of `init` and its items, combined in order in the type of `init`.
TANDEM_PRIMITIVE(reduce_segments, 5, ends_per_segment)

/// reduce_segments_into(policy, first, last, segments, out, count, init, op) -> next(count)
/// The same for flagged segments, with their number written to `*count`, so that the host need not wait.
TANDEM_PRIMITIVE(reduce_segments_into, 6, ends<4, 1>)

/// sort_segments(policy, keys, keys_last, segments, values, comp) -> keys_last
/// Sorts each segment stably, and moves each value with its key. `values` may be `nothing`.
TANDEM_PRIMITIVE(sort_segments, 4, ends<0>)

TANDEM_ANY_SPACE
template <class Policy, class Sink, class Input, class Segments, class Output, class... Rest>
TANDEM_HOST_DEVICE auto reduce_segments(execution_policy<with_sink<Policy, Sink>>& base, Input first, Input last,
                                        Segments segments, Output out, Rest... rest) {
  auto& [policy, sink] = detail::derived_cast(base);
  static_assert(is_flagged<Segments>,
                "tandem::enqueue::segmented_reduce: 'segments' must come from by_head_flags; with the others, "
                "segmented_reduce does not wait under device_nosync");
  if constexpr (is_flagged<Segments>)
    primitive::reduce_segments_into(*policy, first, last, segments, out, sink, rest...);
  return out;
}

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
