#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/transform.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/transform.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/transform.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// for_each(policy, first, last, function) -> last
/// Calls `function` once on each element, as an lvalue, in any order.
TANDEM_PRIMITIVE(for_each, 2, ends<0>)

/// transform(policy, first, last, out, op, keep) -> end of out
/// Sets `out[i] = op(first[i])` where `keep(first[i])`, which may be `always`. `out` may be an input.
TANDEM_PRIMITIVE(transform, 3, ends<2>)

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
