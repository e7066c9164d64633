// The HIP runtime, where it differs from CUDA's by more than its prefix.
#pragma once

#include <tandem/execution/memory_kind.hpp>

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <thread>
#include <utility>

#define TANDEM_RUNTIME(name) hip##name

// HIP's pools have a long record of faults. A test defines this as 1, to run on the simulator the path that CUDA takes.
#ifndef TANDEM_HIP_USES_POOLS
#define TANDEM_HIP_USES_POOLS 0
#endif
#define TANDEM_HAS_USER_OBJECTS TANDEM_HIP_USES_POOLS

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

inline constexpr const char* runtime_name = "hip";
inline constexpr hipError_t no_memory = hipErrorOutOfMemory;
inline constexpr hipDeviceAttribute_t processor_count = hipDeviceAttributeMultiprocessorCount;
inline constexpr hipDeviceAttribute_t reaches_pageable_memory = hipDeviceAttributePageableMemoryAccess;
inline constexpr hipDeviceAttribute_t shares_page_tables = hipDeviceAttributePageableMemoryAccessUsesHostPageTables;
inline constexpr bool pools_survive_reset = false;

/// The errors that `<<<>>>` can leave for a kernel that it did not start.
inline constexpr hipError_t launch_errors[] = {
    hipErrorInvalidConfiguration, hipErrorInvalidDeviceFunction,  hipErrorInvalidHandle,
    hipErrorInvalidImage,         hipErrorInvalidKernelFile,      hipErrorInvalidValue,
    hipErrorLaunchFailure,        hipErrorLaunchOutOfResources,   hipErrorMissingConfiguration,
    hipErrorNoBinaryForGpu,       hipErrorSharedObjectInitFailed,
};

/// The handle of this file's default stream. Before 6.2, the legacy stream has none but null.
TANDEM_PER_BUILD inline hipStream_t default_stream() { return TANDEM_PER_THREAD_STREAM ? hipStreamPerThread : nullptr; }
inline bool may_be_legacy(hipStream_t stream) {
#ifdef hipStreamLegacy
  if (stream == hipStreamLegacy) return true;
#endif
  return stream == nullptr;
}

inline hipError_t allocate_pinned(void** block, std::size_t bytes) {
  return hipHostMalloc(block, bytes, hipHostMallocMapped | hipHostMallocPortable | hipHostMallocCoherent);
}

inline hipError_t free_pinned(void* block) { return hipHostFree(block); }

/// HIP counts a grid's threads in 32 bits.
constexpr std::int64_t most_blocks(int threads) { return UINT32_MAX / threads; }

/// Where stream-ordered scratch can come from.
struct scratch_support {
  bool in_pools;
  bool in_graphs;
};

inline constexpr const char* graph_memory_needs = "a tandem::graph, HIP 5.5 or newer";

/// Before 5.5 a capture ignores `hipMallocAsync` and `hipFreeAsync`, so the graph would run on freed memory.
inline hipError_t query_scratch_support(scratch_support* support, int /*device*/) {
  int version = 0;
  const hipError_t result = hipRuntimeGetVersion(&version);
  *support = {TANDEM_HIP_USES_POOLS != 0, version >= 50500000};
  return result;
}

/// It may pass from a destroyed stream to a new one.
using stream_id = std::pair<hipStream_t, std::thread::id>;
inline hipError_t identify_stream(hipStream_t stream, stream_id* id) {
  *id = {stream, stream == hipStreamPerThread ? std::this_thread::get_id() : std::thread::id()};
  return hipSuccess;
}

/// From 6.2, `hipEventQuery` reads the stream that recorded the event, even a destroyed one, and spoils a capture that
/// has begun there since. Asking for a time reads only the event, which must therefore have timing.
inline hipError_t create_event(hipEvent_t* event) { return hipEventCreateWithFlags(event, hipEventDefault); }
inline hipError_t query_event(hipEvent_t event) {
  float milliseconds = 0;
  return hipEventElapsedTime(&milliseconds, event, event);
}

/// `hipEventSynchronize` has the same fault.
inline hipError_t finish_event(hipEvent_t event) {
  hipError_t result = vendor::query_event(event);
  for (; result == hipErrorNotReady; result = vendor::query_event(event)) {
    if (hipPeekAtLastError() == result) static_cast<void>(hipGetLastError());
    std::this_thread::yield();
  }
  return result;
}

/// From 6.2, events take `hipStreamLegacy` for an address.
TANDEM_PER_BUILD inline hipStream_t for_events(hipStream_t stream) {
  return vendor::may_be_legacy(stream) && !TANDEM_PER_THREAD_STREAM ? nullptr : stream;
}
TANDEM_PER_BUILD inline hipError_t record_event(hipEvent_t event, hipStream_t stream) {
  return hipEventRecord(event, vendor::for_events(stream));
}
TANDEM_PER_BUILD inline hipError_t wait_for_event(hipStream_t stream, hipEvent_t event) {
  return hipStreamWaitEvent(vendor::for_events(stream), event, 0);
}

inline hipError_t instantiate(hipGraphExec_t* instance, hipGraph_t graph) {
  return hipGraphInstantiate(instance, graph, nullptr, nullptr, 0);
}

TANDEM_PER_BUILD inline hipError_t query_capture(hipStream_t stream, hipStreamCaptureStatus* status,
                                                 unsigned long long* id, hipGraph_t* graph) {
  return hipStreamGetCaptureInfo_v2(stream, status, id, graph);
}

/// Before 5.3 there is no such call.
inline hipError_t trim_graph_memory([[maybe_unused]] int device) {
#if HIP_VERSION >= 50300000
  return hipDeviceGraphMemTrim(device);
#else
  return hipSuccess;
#endif
}

/// These two fail, and leave zeros, if the address is unknown.
inline hipError_t query_allocation_id(std::uint64_t* id, const void* address) {
  return hipPointerGetAttribute(id, HIP_POINTER_ATTRIBUTE_BUFFER_ID, const_cast<void*>(address));
}

inline hipError_t query_allocation(allocation* found, const void* address) {
  void* const pointer = const_cast<void*>(address);
  void* start = nullptr;
  // The attribute for the size has only 32 bits, at least up to 6.3.
  hipError_t result = hipMemGetAddressRange(&start, &found->bytes, pointer);
  if (result != hipSuccess) return result;
  const auto ask = [&](void* value, hipPointer_attribute name) {
    if (const hipError_t own = hipPointerGetAttribute(value, name, pointer); own != hipSuccess) result = own;
  };
  unsigned is_managed = 0;
  unsigned type = 0;
  ask(&found->start, HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR);
  ask(&found->device, HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL);
  ask(&is_managed, HIP_POINTER_ATTRIBUTE_IS_MANAGED);
  ask(&type, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE);
  found->kind = detail::kind_of_memory(is_managed != 0, type == hipMemoryTypeDevice);
  return result;
}

// In HIP, choosing a device makes no context.
inline bool has_context() { return true; }
inline hipError_t enter_device(int device) { return hipSetDevice(device); }
inline hipError_t leave_device(int /*device*/, int previous) { return hipSetDevice(previous); }

/// `hipFree` waits for the owner alone, which is the current device.
inline hipError_t wait_as_free_does(int /*owner*/) { return hipDeviceSynchronize(); }

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
