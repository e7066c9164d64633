// The CUDA runtime, where it differs from HIP's by more than its prefix.
#pragma once

#include <tandem/config.hpp>

#include <cuda_runtime_api.h>

#include <cstddef>

#define TANDEM_RUNTIME(name) cuda##name

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

inline constexpr const char* runtime_name = "cuda";
inline constexpr cudaError_t no_memory = cudaErrorMemoryAllocation;
inline constexpr cudaDeviceAttr processor_count = cudaDevAttrMultiProcessorCount;

inline cudaError_t allocate_pinned(void** block, std::size_t bytes) {
  return cudaHostAlloc(block, bytes, cudaHostAllocMapped | cudaHostAllocPortable);
}

inline cudaError_t free_pinned(void* block) { return cudaFreeHost(block); }

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
