#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/unique.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/unique.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/unique.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// unique(policy, keys, keys_last, values, keys_out, values_out, equal, overlap) -> pair of ends
/// Copies the first key and value of each run in which `equal(previous, next)` holds. Both `values` and `values_out`
/// may be `nothing`. `overlap` is `in_place` if the outputs are the inputs, else `disjoint`.
TANDEM_PRIMITIVE(unique, 5)

/// unique_into(policy, keys, keys_last, values, keys_out, values_out, count, equal, overlap) -> next(count)
/// The same, with the number of runs written to `*count`.
TANDEM_PRIMITIVE(unique_into, 6)

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
