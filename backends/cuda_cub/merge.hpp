#pragma once

#include <tandem/backends/cuda_cub/runtime.hpp>
#include <tandem/utility/traits.hpp>

#include <cub/device/device_merge.cuh>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

/// CUB 2.8 counts in `int`, and rounds up to whole tiles.
inline constexpr index_t most_merged = INT32_MAX - (1 << 16);

template <class Left, class Right, class Output, class Compare>
cudaError_t merge(void* storage, std::size_t& bytes, Left left, index_t left_size, Right right, index_t right_size,
                  Output out, Compare comp, cudaStream_t stream) {
  return ::cub::DeviceMerge::MergeKeys(storage, bytes, left, static_cast<int>(left_size), right,
                                       static_cast<int>(right_size), out, comp, stream);
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
