// What kernels of our own need from CUDA.
#pragma once

#include <tandem/backends/cuda_cub/runtime.hpp>

#include <cstdint>
#include <cuda/std/version>

// Before 2.8, CUB's selection narrows its size to 32 bits.
#if !defined(CCCL_VERSION) || CCCL_VERSION < 2008000
#error "Tandem needs CCCL 2.8 or newer. Use CUDA 12.9 or newer, or put a newer CCCL on the include path."
#endif
#if CUDART_VERSION < 12000
#error "Tandem needs CUDA 12 or newer."
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

template <class... Params>
void launch(void (*kernel)(Params...), unsigned blocks, unsigned threads, cudaStream_t stream, Params&... args) {
  kernel<<<blocks, threads, 0, stream>>>(args...);
}

/// One bit for each lane of a wavefront.
using lane_mask = std::uint32_t;

__device__ inline int wavefront_size() { return 32; }
__device__ inline lane_mask ballot(bool vote) { return __ballot_sync(~0U, vote); }
__device__ inline std::uint32_t shuffle(std::uint32_t word, int lane) { return __shfl_sync(~0U, word, lane); }
__device__ inline int count_lanes(lane_mask lanes) { return __popc(lanes); }

/// Lets other wavefronts run while this one waits for memory to change.
__device__ inline void pause() {
#if __CUDA_ARCH__ >= 700
  __nanosleep(100);
#endif
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
