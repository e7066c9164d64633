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
TANDEM_PRIMITIVE(combine_sets, 5)

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
