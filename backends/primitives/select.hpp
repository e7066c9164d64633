#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/select.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/select.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/select.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// select(policy, first, last, stencil, out, pred, overlap) -> end of out
/// Copies in order the items for whose stencil, or if that is `nothing` for which, `pred` holds. It asks once per item.
/// `overlap` is `in_place` if `out` is `first`, else `disjoint`.
TANDEM_PRIMITIVE(select, 4, answers)

/// partition(policy, first, last, stencil, kept, rejected, pred, overlap) -> pair of ends
/// Selects into `kept`, and copies the other items in order to `rejected`, which overlaps nothing.
TANDEM_PRIMITIVE(partition, 5, answers)

/// partition_into(policy, first, last, stencil, kept, rejected, count, pred, overlap) -> next(count)
/// Either of those, with the number kept written to `*count`. To select, `rejected` is `nothing`.
TANDEM_PRIMITIVE(partition_into, 6, ends<5, 1>)

TANDEM_ANY_SPACE
template <class Policy, class Sink, class Input, class Stencil, class Kept, class Rejected, class... Rest>
TANDEM_HOST_DEVICE auto partition(execution_policy<with_sink<Policy, Sink>>& base, Input first, Input last,
                                  Stencil stencil, Kept kept, Rejected rejected, Rest... rest) {
  auto& [policy, sink] = detail::derived_cast(base);
  primitive::partition_into(*policy, first, last, stencil, kept, rejected, sink, rest...);
  return tandem::make_pair(kept, rejected);
}

TANDEM_ANY_SPACE
template <class Policy, class Sink, class Input, class Stencil, class Output, class... Rest>
TANDEM_HOST_DEVICE auto select(execution_policy<with_sink<Policy, Sink>>& base, Input first, Input last,
                               Stencil stencil, Output out, Rest... rest) {
  auto& [policy, sink] = detail::derived_cast(base);
  primitive::partition_into(*policy, first, last, stencil, out, nothing{}, sink, rest...);
  return out;
}

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
