// What rocPRIM can do within our guarantees, from ROCm 5.3 on: the most items that it gets of each primitive. Those
// that are not here always run on our kernels. This file must come before any single rocPRIM header.
#pragma once

#include <tandem/backends/common/options.hpp>
#include <tandem/backends/hip_rocprim/kernel.hpp>
#include <tandem/utility/operation.hpp>

#include <rocprim/rocprim_version.hpp>

#if ROCPRIM_VERSION < 201009
#error "Tandem needs the rocPRIM of ROCm 5.3 (2.10.9) or newer."
#endif

// rocPRIM 5.3 uses these without including them.
#include <iostream>
#include <rocprim/functional.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

/// It gives the operator padding, which only a sum of numbers cannot mind. More items take several launches, and 5.3.3
/// misaligns the total that it carries between them.
template <class Kind, class Op, class T = typename Kind::value_type>
inline constexpr index_t most_scanned =
    sums_numbers<Op, T> && !std::is_same_v<Kind, inclusive_from<T>> ? UINT32_MAX - (1 << 16) : 0;

/// It has no selection in place, and reads every item, whatever its stencil says.
template <class T, class Overlap, bool MayReadAll>
inline constexpr index_t most_selected =
    !is_awkward<T> && std::is_same_v<Overlap, disjoint> && MayReadAll ? INT64_MAX : 0;

/// Its merge sort loses items under a comparator that is no order, and that of 5.3.3 misaligns its scratch.
template <class Key, class Compare>
inline constexpr index_t most_sorted = sorts_by_radix<Key, Compare> ? INT64_MAX : 0;

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
