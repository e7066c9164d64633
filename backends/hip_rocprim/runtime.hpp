// The HIP runtime, where it differs from CUDA's by more than its prefix.
#pragma once

#include <tandem/config.hpp>

#include <hip/hip_runtime_api.h>

#include <cstddef>

#define TANDEM_RUNTIME(name) hip##name
#define TANDEM_POINTER_ATTRIBUTE(name) HIP_POINTER_ATTRIBUTE_##name

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

inline constexpr const char* runtime_name = "hip";
inline constexpr hipError_t no_memory = hipErrorOutOfMemory;
inline constexpr hipDeviceAttribute_t processor_count = hipDeviceAttributeMultiprocessorCount;
inline constexpr hipDeviceAttribute_t reaches_pageable_memory = hipDeviceAttributePageableMemoryAccess;
inline constexpr unsigned device_memory_type = hipMemoryTypeDevice;
inline constexpr bool pools_survive_reset = false;

inline hipError_t allocate_pinned(void** block, std::size_t bytes) {
  return hipHostMalloc(block, bytes, hipHostMallocMapped | hipHostMallocPortable | hipHostMallocCoherent);
}

inline hipError_t free_pinned(void* block) { return hipHostFree(block); }

/// Leaves `*value` zero if the address is unknown.
inline void query_pointer(void* value, hipPointer_attribute attribute, const void* address) {
  if (hipPointerGetAttribute(value, attribute, const_cast<void*>(address)) != hipSuccess) {
    static_cast<void>(hipGetLastError());
  }
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
