// What kernels of our own need from HIP.
#pragma once

#include <tandem/backends/hip_rocprim/runtime.hpp>
#include <tandem/utility/traits.hpp>

#include <hip/hip_runtime.h>

#include <cstdint>

// Stream-ordered memory pools came with 5.2.
#if HIP_VERSION < 50200000
#error "Tandem needs HIP 5.2 or newer."
#endif

// A kernel as hipLaunchKernel takes it. Overridable, for a runtime that needs the kernel's type.
#ifndef TANDEM_KERNEL_ADDRESS
#define TANDEM_KERNEL_ADDRESS(kernel) reinterpret_cast<const void*>(kernel)
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

/// HIP's second launch bound counts wavefronts, not blocks.
inline constexpr bool rations_registers = false;

/// In HIP no kernel starts early.
__device__ inline void await_earlier_work() {}

template <class... Params>
TANDEM_LOCAL TANDEM_PER_BUILD hipError_t launch(void (*kernel)(Params...), unsigned blocks, unsigned threads,
                                                hipStream_t stream, bool /*is_captured*/, Params&... args) {
  void* addresses[] = {static_cast<void*>(tandem::addressof(args))..., nullptr};
  return hipLaunchKernel(TANDEM_KERNEL_ADDRESS(kernel), dim3(blocks), dim3(threads), addresses, 0, stream);
}

/// One bit for each lane of a wavefront.
using lane_mask = unsigned long long;

__device__ inline int wavefront_size() { return warpSize; }
__device__ inline lane_mask ballot(bool vote) { return __ballot(vote); }
__device__ inline std::uint32_t shuffle(std::uint32_t word, int lane) { return __shfl(word, lane); }
__device__ inline int count_lanes(lane_mask lanes) { return static_cast<int>(__popcll(lanes)); }

/// Lets other wavefronts run while this one waits for memory to change.
__device__ inline void pause() { __builtin_amdgcn_s_sleep(4); }

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
