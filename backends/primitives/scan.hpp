#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/scan.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/scan.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/scan.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// scan(policy, first, last, out, kind, op) -> end of out
/// `kind` is `inclusive`, `inclusive_from` or `exclusive_from`. Operands keep their order, and `out` may be `first`.
TANDEM_PRIMITIVE(scan, 4, ends<2>)

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
