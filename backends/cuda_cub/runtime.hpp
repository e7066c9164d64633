// The CUDA runtime, where it differs from HIP's by more than its prefix.
#pragma once

#include <tandem/execution/memory_kind.hpp>

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#define TANDEM_RUNTIME(name) cuda##name

// Whether a graph that a user captures can be told to keep an object alive.
#define TANDEM_HAS_USER_OBJECTS 1

#if defined(__NVCC__)
#define TANDEM_ALIGNED_MALLOC_IN_KERNEL __nv_aligned_device_malloc
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

inline constexpr const char* runtime_name = "cuda";
inline constexpr cudaError_t no_memory = cudaErrorMemoryAllocation;
inline constexpr cudaDeviceAttr processor_count = cudaDevAttrMultiProcessorCount;
inline constexpr cudaDeviceAttr reaches_pageable_memory = cudaDevAttrPageableMemoryAccess;
inline constexpr cudaDeviceAttr shares_page_tables = cudaDevAttrPageableMemoryAccessUsesHostPageTables;
inline constexpr bool pools_survive_reset = true;

/// The errors that `<<<>>>` can leave for a kernel that it did not start.
inline constexpr cudaError_t launch_errors[] = {
    cudaErrorInvalidClusterSize,
    cudaErrorInvalidConfiguration,
    cudaErrorInvalidDeviceFunction,
    cudaErrorInvalidKernelImage,
    cudaErrorInvalidPtx,
    cudaErrorInvalidResourceHandle,
    cudaErrorInvalidValue,
    cudaErrorJitCompilationDisabled,
    cudaErrorJitCompilerNotFound,
    cudaErrorLaunchFailure,
    cudaErrorLaunchOutOfResources,
    cudaErrorMissingConfiguration,
    cudaErrorNoKernelImageForDevice,
    cudaErrorSymbolNotFound,
    cudaErrorUnsupportedPtxVersion,
};

/// The handle that names this file's default stream in any file.
TANDEM_PER_BUILD inline cudaStream_t default_stream() {
  return TANDEM_PER_THREAD_STREAM ? cudaStreamPerThread : cudaStreamLegacy;
}
inline bool may_be_legacy(cudaStream_t stream) { return stream == nullptr || stream == cudaStreamLegacy; }

inline cudaError_t allocate_pinned(void** block, std::size_t bytes) {
  return cudaHostAlloc(block, bytes, cudaHostAllocMapped | cudaHostAllocPortable);
}

inline cudaError_t free_pinned(void* block) { return cudaFreeHost(block); }

constexpr std::int64_t most_blocks(int /*threads*/) { return INT32_MAX; }

/// Where stream-ordered scratch can come from.
struct scratch_support {
  bool in_pools;
  bool in_graphs;
};

/// Maxwell, vGPU and TCC devices have no pools.
inline cudaError_t query_scratch_support(scratch_support* support, int device) {
  int has_pools = 0;
  const cudaError_t result = cudaDeviceGetAttribute(&has_pools, cudaDevAttrMemoryPoolsSupported, device);
  *support = {has_pools != 0, true};
  return result;
}

/// No two streams ever have the same.
using stream_id = unsigned long long;
TANDEM_PER_BUILD inline cudaError_t identify_stream(cudaStream_t stream, stream_id* id) {
  return cudaStreamGetId(stream, id);
}

inline cudaError_t create_event(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDisableTiming); }
inline cudaError_t query_event(cudaEvent_t event) { return cudaEventQuery(event); }
TANDEM_PER_BUILD inline cudaError_t record_event(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecord(event, stream);
}
TANDEM_PER_BUILD inline cudaError_t wait_for_event(cudaStream_t stream, cudaEvent_t event) {
  return cudaStreamWaitEvent(stream, event, 0);
}
inline cudaError_t finish_event(cudaEvent_t event) { return cudaEventSynchronize(event); }

inline cudaError_t instantiate(cudaGraphExec_t* instance, cudaGraph_t graph) {
  return cudaGraphInstantiate(instance, graph, 0);
}

TANDEM_PER_BUILD inline cudaError_t query_capture(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                                  unsigned long long* id, cudaGraph_t* graph) {
  return cudaStreamGetCaptureInfo(stream, status, id, graph);
}

/// A function of the driver, to which programs need not link. Null if there is no driver.
inline void* find_in_driver(const char* name) {
  void* function = nullptr;
#if CUDART_VERSION >= 13000
  const auto status = cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault);
#else
  const auto status = cudaGetDriverEntryPoint(name, &function, cudaEnableDefault);
#endif
  if (status != cudaSuccess) static_cast<void>(cudaGetLastError());
  return function;
}

#define TANDEM_DRIVER_CALL(name, ...)                                                              \
  [&] {                                                                                            \
    static const auto function = reinterpret_cast<decltype(&name)>(vendor::find_in_driver(#name)); \
    return function != nullptr && function(__VA_ARGS__) == CUDA_SUCCESS;                           \
  }()

/// Leaves the values zero if the address is unknown. Only the driver can tell.
inline cudaError_t query_pointer(unsigned count, CUpointer_attribute* names, void** values, const void* address) {
  TANDEM_DRIVER_CALL(cuPointerGetAttributes, count, names, values, reinterpret_cast<CUdeviceptr>(address));
  return cudaSuccess;
}

inline cudaError_t query_allocation_id(std::uint64_t* id, const void* address) {
  CUpointer_attribute name = CU_POINTER_ATTRIBUTE_BUFFER_ID;
  void* value = id;
  return vendor::query_pointer(1, &name, &value, address);
}

inline cudaError_t query_allocation(allocation* found, const void* address) {
  unsigned is_managed = 0;
  unsigned type = 0;
  CUpointer_attribute names[] = {CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE,
                                 CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                 CU_POINTER_ATTRIBUTE_MEMORY_TYPE};
  void* values[] = {&found->start, &found->bytes, &found->device, &is_managed, &type};
  const cudaError_t result = vendor::query_pointer(5, names, values, address);
  found->kind = detail::kind_of_memory(is_managed != 0, type == CU_MEMORYTYPE_DEVICE);
  return result;
}

/// Whether this thread has used a device. If not, most calls of the runtime make a context on device 0.
inline bool has_context() {
  CUcontext context = nullptr;
  return TANDEM_DRIVER_CALL(cuCtxGetCurrent, &context) && context != nullptr;
}

/// Makes a device current until `leave_device`. To go back, `cudaSetDevice` would make a context on the previous one.
inline cudaError_t enter_device(int device) {
  CUcontext context = nullptr;
  const bool has_entered =
      TANDEM_DRIVER_CALL(cuDevicePrimaryCtxRetain, &context, device) && TANDEM_DRIVER_CALL(cuCtxPushCurrent, context);
  return has_entered ? cudaSuccess : cudaErrorInvalidDevice;
}

inline cudaError_t leave_device(int device, int /*previous*/) {
  CUcontext context = nullptr;
  const bool has_left =
      TANDEM_DRIVER_CALL(cuCtxPopCurrent, &context) && TANDEM_DRIVER_CALL(cuDevicePrimaryCtxRelease, device);
  return has_left ? cudaSuccess : cudaErrorInvalidDevice;
}

/// Waits for the current device, which is `owner`, and for each other one in use that could have its memory mapped.
inline cudaError_t wait_as_free_does(int owner) {
  int devices = 0;
  cudaError_t result = cudaGetDeviceCount(&devices);
  for (int peer = 0; peer < devices && result == cudaSuccess; ++peer) {
    unsigned flags = 0;
    int is_active = 0;
    int reaches = 0;
    if (peer != owner) TANDEM_DRIVER_CALL(cuDevicePrimaryCtxGetState, peer, &flags, &is_active);
    if (is_active != 0) result = cudaDeviceCanAccessPeer(&reaches, peer, owner);
    if (reaches == 0) continue;
    if (vendor::enter_device(peer) != cudaSuccess) return cudaErrorInvalidDevice;
    result = cudaDeviceSynchronize();
    static_cast<void>(vendor::leave_device(peer, owner));
  }
  return result == cudaSuccess ? cudaDeviceSynchronize() : result;
}

#undef TANDEM_DRIVER_CALL

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
