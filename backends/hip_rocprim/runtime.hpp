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

/// The errors that `<<<>>>` can leave for a kernel that it did not start.
inline constexpr hipError_t launch_errors[] = {
    hipErrorInvalidConfiguration, hipErrorInvalidDeviceFunction,  hipErrorInvalidHandle,
    hipErrorInvalidImage,         hipErrorInvalidKernelFile,      hipErrorInvalidValue,
    hipErrorLaunchFailure,        hipErrorLaunchOutOfResources,   hipErrorMissingConfiguration,
    hipErrorNoBinaryForGpu,       hipErrorSharedObjectInitFailed,
};

/// The handle of this file's default stream. The legacy stream has none but null.
TANDEM_PER_BUILD inline hipStream_t default_stream() { return TANDEM_PER_THREAD_STREAM ? hipStreamPerThread : nullptr; }
inline bool may_be_legacy(hipStream_t stream) { return stream == nullptr; }

inline hipError_t allocate_pinned(void** block, std::size_t bytes) {
  return hipHostMalloc(block, bytes, hipHostMallocMapped | hipHostMallocPortable | hipHostMallocCoherent);
}

inline hipError_t free_pinned(void* block) { return hipHostFree(block); }

/// Before 5.3, graphs have no memory of their own.
inline hipError_t trim_graph_memory([[maybe_unused]] int device) {
#if HIP_VERSION >= 50300000
  return hipDeviceGraphMemTrim(device);
#else
  return hipSuccess;
#endif
}

/// Fails, and leaves `*value` zero, if the address is unknown.
inline hipError_t query_pointer(void* value, hipPointer_attribute attribute, const void* address) {
  return hipPointerGetAttribute(value, attribute, const_cast<void*>(address));
}

// In HIP, choosing a device makes no context.
inline bool has_context() { return true; }
inline hipError_t enter_device(int device) { return hipSetDevice(device); }
inline hipError_t leave_device(int /*device*/, int previous) { return hipSetDevice(previous); }

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
