#pragma once

#include <tandem/backends/cuda_cub/runtime.hpp>
#include <tandem/utility/traits.hpp>

#include <cub/device/device_scan.cuh>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

inline constexpr index_t most_scanned = INT64_MAX;

template <class T>
using plus = ::cuda::std::plus<>;

template <class Input, class Output, class Op>
TANDEM_PER_BUILD cudaError_t inclusive_scan(void* storage, std::size_t& bytes, Input first, index_t size, Output out,
                                            Op op, cudaStream_t stream) {
  return ::cub::DeviceScan::InclusiveScan(storage, bytes, first, out, op, size, stream);
}

template <class Input, class Output, class T, class Op>
TANDEM_PER_BUILD cudaError_t exclusive_scan(void* storage, std::size_t& bytes, Input first, index_t size, Output out,
                                            T init, Op op, cudaStream_t stream) {
  return ::cub::DeviceScan::ExclusiveScan(storage, bytes, first, out, op, init, size, stream);
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
