// What CUB can do within our guarantees, from CCCL 2.8 on: the most items that it gets of each primitive. Those that
// are not here always run on our kernels, for the reasons in docs/architecture.md.
#pragma once

#include <tandem/backends/common/options.hpp>
#include <tandem/backends/cuda_cub/kernel.hpp>
#include <tandem/utility/operation.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

/// Its merge sort loses items under a comparator that is no order, and before CCCL 3.1 races on sm_90.
template <class Key, class Compare>
inline constexpr index_t most_sorted = sorts_by_radix<Key, Compare> ? INT64_MAX : 0;

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
