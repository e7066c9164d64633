#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/combine_sets.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/combine_sets.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/combine_sets.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// combine_sets(policy, left, left_last, right, right_last, out, comp, set_keeps) -> end of out
/// Copies in order what `set_keeps` names from two sorted ranges. Of a run of equivalent items, the n-th of one range
/// matches the n-th of the other.
TANDEM_PRIMITIVE(combine_sets, 5, answers)

/// combine_sets_into(policy, left, left_last, right, right_last, out, count, comp, set_keeps) -> next(count)
/// The same, with the number of items written to `*count`.
TANDEM_PRIMITIVE(combine_sets_into, 6, ends<5, 1>)

TANDEM_ANY_SPACE
template <class Policy, class Sink, class Left, class Right, class Output, class... Rest>
TANDEM_HOST_DEVICE auto combine_sets(execution_policy<with_sink<Policy, Sink>>& base, Left left, Left left_last,
                                     Right right, Right right_last, Output out, Rest... rest) {
  auto& [policy, sink] = detail::derived_cast(base);
  primitive::combine_sets_into(*policy, left, left_last, right, right_last, out, sink, rest...);
  return out;
}

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
