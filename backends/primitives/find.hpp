#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/find.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/find.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/find.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// find(policy, first, last, pred) -> the first item for which `pred` holds, or last
TANDEM_PRIMITIVE(find, 2)

/// find_into(policy, first, last, position, pred) -> next(position)
/// The same, with that item's position written to `*position`, so that the host need not wait.
TANDEM_PRIMITIVE(find_into, 3)

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
