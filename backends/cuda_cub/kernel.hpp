// What kernels of our own need from CUDA.
#pragma once

#include <tandem/backends/cuda_cub/runtime.hpp>

#include <cstdint>
#include <cuda/std/version>

#if CUDART_VERSION < 12060
#error "Tandem needs CUDA 12.6 or newer."
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

// Not on a GPU that holds too few threads for it to matter. And a function that is compiled apart from its kernel does
// not know the ration, and would fail to link.
#if __CUDA_ARCH__ >= 800 && !defined(__CUDACC_RDC__) && !defined(__CUDACC_DEBUG__)
static constexpr bool rations_registers = true;
#else
static constexpr bool rations_registers = false;
#endif

#ifdef __CUDA_ARCH_LIST__
static constexpr int architectures[] = {__CUDA_ARCH_LIST__};
#else
static constexpr int architectures[] = {0};
#endif

/// From sm_90 on, a kernel may start while the one before it drains, which saves half a microsecond even on an idle
/// stream.
static constexpr bool may_start_early = architectures[0] >= 900;

/// Comes before a kernel touches memory. It returns at once in one that did not start early.
__device__ inline void await_earlier_work() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

template <class... Params>
TANDEM_LOCAL TANDEM_PER_BUILD cudaError_t launch(void (*kernel)(Params...), unsigned blocks, unsigned threads,
                                                 cudaStream_t stream, bool is_captured, Params&... args) {
  cudaLaunchAttribute early{cudaLaunchAttributeProgrammaticStreamSerialization, {}, {}};
  early.val.programmaticStreamSerializationAllowed = 1;
  // Not every driver can capture an early start.
  const cudaLaunchConfig_t config{blocks, threads, 0, stream, &early, may_start_early && !is_captured ? 1U : 0U};
  return cudaLaunchKernelEx(&config, kernel, args...);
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
