// Prefix sums that start afresh in each segment. Operands keep their order, `result` may be `first`, and each call
// returns `result + (last - first)`. Outputs outside every segment stay as they are.
#pragma once

#include <tandem/algorithm/accumulator.hpp>
#include <tandem/algorithm/segments.hpp>
#include <tandem/backends/primitives/by_key.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(segmented_inclusive_scan, 4)
TANDEM_ALGORITHM(segmented_exclusive_scan, 4)

namespace detail {

/// Makes head flags the keys of a scan: a run goes on while the next flag is zero.
struct next_is_unflagged {
  template <class Previous, class Next>
  TANDEM_HOST_DEVICE bool operator()(const Previous&, const Next& next) const {
    return !static_cast<bool>(next);
  }
};

template <>
inline constexpr bool ignores_addresses<next_is_unflagged> = true;

TANDEM_ANY_SPACE
template <class Policy, class Input, class Offsets, class Output, class Kind, class Op>
TANDEM_HOST_DEVICE Output scan_segments(execution_policy<Policy>& policy, Input first, Input last,
                                        offset_segments<Offsets> segments, Output result, Kind kind, Op op) {
  detail::checked_size(segments.first, segments.last);
  return primitive::scan_by_offsets(policy, first, last, segments.first, segments.last, result, kind, op);
}

TANDEM_ANY_SPACE
template <class Policy, class Input, class Flags, class Output, class Kind, class Op>
TANDEM_HOST_DEVICE Output scan_segments(execution_policy<Policy>& policy, Input first, Input last,
                                        flagged_segments<Flags> segments, Output result, Kind kind, Op op) {
  const Flags flags_last = tandem::next(segments.flags, tandem::distance(first, last));
  return primitive::scan_by_key(policy, segments.flags, flags_last, first, result, kind, next_is_unflagged{}, op);
}

}  // namespace detail

namespace detail::generic {

/// Writes its segment's total up to and including each item, in the type that `op` makes of two items.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Segments, class Output, class Op = plus<>>
TANDEM_HOST_DEVICE Output segmented_inclusive_scan(execution_policy<Policy>& policy, Input first, Input last,
                                                   Segments segments, Output result, Op op = {}) {
  return detail::scan_segments(policy, first, last, segments, result, inclusive<accumulator_t<Op, Input>>{}, op);
}

/// Writes the total of `init` and its segment's items before each one, in the type that `op` makes of `init` and an
/// item.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Segments, class Output, class Init, class Op = plus<>>
TANDEM_HOST_DEVICE Output segmented_exclusive_scan(execution_policy<Policy>& policy, Input first, Input last,
                                                   Segments segments, Output result, Init init, Op op = {}) {
  using T = accumulator_t<Op, Input, Init>;
  return detail::scan_segments(policy, first, last, segments, result, exclusive_from<T>{static_cast<T>(init)}, op);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
