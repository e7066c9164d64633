#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/sort.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/sort.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/sort.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// sort(policy, keys, keys_last, values, comp) -> keys_last
/// Sorts stably, and moves each value with its key. `values` may be `nothing`.
TANDEM_PRIMITIVE(sort, 3, ends<0>)

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
