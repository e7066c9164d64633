// The CUDA runtime, where it differs from HIP's by more than its prefix.
#pragma once

#include <tandem/config.hpp>

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <cstddef>

#define TANDEM_RUNTIME(name) cuda##name
#define TANDEM_POINTER_ATTRIBUTE(name) CU_POINTER_ATTRIBUTE_##name

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

inline constexpr const char* runtime_name = "cuda";
inline constexpr cudaError_t no_memory = cudaErrorMemoryAllocation;
inline constexpr cudaDeviceAttr processor_count = cudaDevAttrMultiProcessorCount;
inline constexpr cudaDeviceAttr reaches_pageable_memory = cudaDevAttrPageableMemoryAccess;
inline constexpr unsigned device_memory_type = CU_MEMORYTYPE_DEVICE;
inline constexpr bool pools_survive_reset = true;

inline cudaError_t allocate_pinned(void** block, std::size_t bytes) {
  return cudaHostAlloc(block, bytes, cudaHostAllocMapped | cudaHostAllocPortable);
}

inline cudaError_t free_pinned(void* block) { return cudaFreeHost(block); }

/// Leaves `*value` zero if the address is unknown. Only the driver can tell, and programs need not link to it.
inline void query_pointer(void* value, CUpointer_attribute attribute, const void* address) {
  static const auto query = [] {
    void* function = nullptr;
#if CUDART_VERSION >= 13000
    const auto status = cudaGetDriverEntryPointByVersion("cuPointerGetAttributes", &function, 12000, cudaEnableDefault);
#else
    const auto status = cudaGetDriverEntryPoint("cuPointerGetAttributes", &function, cudaEnableDefault);
#endif
    if (status != cudaSuccess) static_cast<void>(cudaGetLastError());
    return reinterpret_cast<decltype(&cuPointerGetAttributes)>(function);
  }();
  if (query != nullptr) query(1, &attribute, &value, reinterpret_cast<CUdeviceptr>(address));
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
