// The part of HIP's host API that the simulator implements, with HIP's names, values and signatures.
#pragma once

#include <cstddef>
#include <cstdint>

// Where versions differ, the simulator behaves as this one. The default is a 5 whose graphs can own memory.
#ifndef HIP_VERSION_MAJOR
#define HIP_VERSION_MAJOR 5
#define HIP_VERSION_MINOR 7
#endif
#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)

#define __host__
#define __device__
#define __global__
#define __forceinline__ inline

struct dim3 {
  std::uint32_t x, y, z;
  constexpr dim3(std::uint32_t width = 1, std::uint32_t height = 1, std::uint32_t depth = 1)
      : x(width), y(height), z(depth) {}
};

// Errors. From HIP 7, a thread's last error stays until hipGetLastError reads it. Before, each call replaces it.

enum hipError_t {
  hipSuccess = 0,
  hipErrorInvalidValue = 1,
  hipErrorOutOfMemory = 2,
  hipErrorDeinitialized = 4,
  hipErrorInvalidConfiguration = 9,
  hipErrorInvalidMemcpyDirection = 21,
  hipErrorInsufficientDriver = 35,
  hipErrorMissingConfiguration = 52,
  hipErrorInvalidDeviceFunction = 98,
  hipErrorNoDevice = 100,
  hipErrorInvalidDevice = 101,
  hipErrorInvalidImage = 200,
  hipErrorNoBinaryForGpu = 209,
  hipErrorInvalidKernelFile = 218,
  hipErrorSharedObjectInitFailed = 303,
  hipErrorInvalidHandle = 400,
  hipErrorNotFound = 500,
  hipErrorNotReady = 600,
  hipErrorLaunchOutOfResources = 701,
  hipErrorAssert = 710,
  hipErrorLaunchFailure = 719,
  hipErrorNotSupported = 801,
  hipErrorStreamCaptureUnsupported = 900,
  hipErrorStreamCaptureInvalidated = 901,
  hipErrorStreamCaptureImplicit = 906,
  hipErrorCapturedEvent = 907,
  hipErrorUnknown = 999,
};

hipError_t hipGetLastError();
hipError_t hipPeekAtLastError();
const char* hipGetErrorName(hipError_t error);
const char* hipGetErrorString(hipError_t error);

// Devices

using hipDevice_t = int;

struct hipDeviceProp_t {
  char name[256];
  char gcnArchName[256];
  std::size_t totalGlobalMem;
  std::size_t sharedMemPerBlock;
  int warpSize;
  int maxThreadsPerBlock;
  int maxThreadsPerMultiProcessor;
  int multiProcessorCount;
  int l2CacheSize;
  int gcnArch;
  int asicRevision;
};

enum hipDeviceAttribute_t {
  hipDeviceAttributeCooperativeLaunch,
  hipDeviceAttributeL2CacheSize,
  hipDeviceAttributeMaxSharedMemoryPerBlock,
  hipDeviceAttributeMaxThreadsPerBlock,
  hipDeviceAttributeMaxThreadsPerMultiProcessor,
  hipDeviceAttributeMultiprocessorCount,
  hipDeviceAttributePageableMemoryAccess,
  hipDeviceAttributePageableMemoryAccessUsesHostPageTables,
  hipDeviceAttributeWarpSize,
};

hipError_t hipRuntimeGetVersion(int* version);
hipError_t hipGetDeviceCount(int* count);
hipError_t hipGetDevice(int* device);
hipError_t hipSetDevice(int device);
hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device);
hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device);
hipError_t hipDeviceCanAccessPeer(int* can_access, int device, int peer);
hipError_t hipDeviceSynchronize();
hipError_t hipDeviceReset();

/// A multiprocessor runs one block at a time, of any kernel.
template <class Kernel>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel /*kernel*/, int /*block_size*/,
                                                        std::size_t /*shared_bytes*/) {
  *blocks = 1;
  return hipSuccess;
}

template <class Kernel>
hipError_t hipOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, Kernel /*kernel*/,
                                             std::size_t /*shared_bytes*/ = 0, int block_size_limit = 0) {
  *block_size = block_size_limit;
  if (block_size_limit == 0) {
    if (const hipError_t error = hipDeviceGetAttribute(block_size, hipDeviceAttributeMaxThreadsPerBlock, 0))
      return error;
  }
  return hipDeviceGetAttribute(grid_size, hipDeviceAttributeMultiprocessorCount, 0);
}

// Streams

using hipStream_t = struct ihipStream_t*;

#define hipStreamDefault 0x0
#define hipStreamNonBlocking 0x1
#define hipStreamPerThread (reinterpret_cast<hipStream_t>(2))
#if HIP_VERSION >= 60200000
#define hipStreamLegacy (reinterpret_cast<hipStream_t>(1))
#endif

hipError_t hipStreamCreate(hipStream_t* stream);
hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags);
hipError_t hipStreamDestroy(hipStream_t stream);
hipError_t hipStreamSynchronize(hipStream_t stream);
hipError_t hipStreamQuery(hipStream_t stream);
hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t* device);

/// -1 if there is no such stream.
int hipGetStreamDeviceId(hipStream_t stream);

// Events. A capture can hold them only to order one stream behind itself. Each step of a stream takes a microsecond.

using hipEvent_t = struct ihipEvent_t*;

#define hipEventDefault 0x0
#define hipEventDisableTiming 0x2

hipError_t hipEventCreate(hipEvent_t* event);
hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags);
hipError_t hipEventDestroy(hipEvent_t event);
hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream = nullptr);
hipError_t hipEventQuery(hipEvent_t event);
hipError_t hipEventSynchronize(hipEvent_t event);
hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop);
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags);

// Graphs, of the work on one stream

using hipGraph_t = struct ihipGraph*;
using hipGraphExec_t = hipGraph_t;

enum hipStreamCaptureMode { hipStreamCaptureModeGlobal, hipStreamCaptureModeThreadLocal, hipStreamCaptureModeRelaxed };
enum hipGraphMemAttributeType { hipGraphMemAttrReservedMemCurrent = 2 };

enum hipStreamCaptureStatus {
  hipStreamCaptureStatusNone,
  hipStreamCaptureStatusActive,
  hipStreamCaptureStatusInvalidated,
};

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode);
hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode);
hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph);
hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status);
hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id,
                                      hipGraph_t* graph);
hipError_t hipGraphInstantiate(hipGraphExec_t* instance, hipGraph_t graph, void* error_node, char* log,
                               std::size_t log_bytes);
hipError_t hipGraphLaunch(hipGraphExec_t instance, hipStream_t stream);
hipError_t hipGraphExecDestroy(hipGraphExec_t instance);
hipError_t hipGraphDestroy(hipGraph_t graph);
hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void* value);
hipError_t hipDeviceGraphMemTrim(int device);

// User objects. Each has one reference, which moves to one graph.

using hipUserObject_t = struct hipUserObject*;

enum hipUserObjectFlags { hipUserObjectNoDestructorSync = 0x1 };
enum hipUserObjectRetainFlags { hipGraphUserObjectMove = 0x1 };

hipError_t hipUserObjectCreate(hipUserObject_t* object, void* pointer, void (*destroy)(void*), unsigned references,
                               unsigned flags);
hipError_t hipUserObjectRelease(hipUserObject_t object, unsigned references);
hipError_t hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t object, unsigned references, unsigned flags);

// Memory

#define hipHostMallocDefault 0x0
#define hipHostMallocPortable 0x1
#define hipHostMallocMapped 0x2
#define hipHostMallocCoherent 0x40000000
#define hipMemAttachGlobal 0x1

enum hipMemcpyKind {
  hipMemcpyHostToHost,
  hipMemcpyHostToDevice,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault,
};

enum hipMemoryType { hipMemoryTypeHost, hipMemoryTypeDevice };

enum hipPointer_attribute {
  HIP_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
  HIP_POINTER_ATTRIBUTE_BUFFER_ID = 7,
  HIP_POINTER_ATTRIBUTE_IS_MANAGED,
  HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
  HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11,
  HIP_POINTER_ATTRIBUTE_RANGE_SIZE,
};

hipError_t hipPointerGetAttribute(void* value, hipPointer_attribute attribute, void* pointer);
hipError_t hipMemGetAddressRange(void** start, std::size_t* bytes, void* pointer);
hipError_t hipMalloc(void** pointer, std::size_t bytes);
hipError_t hipMallocManaged(void** pointer, std::size_t bytes, unsigned flags = hipMemAttachGlobal);
hipError_t hipFree(void* pointer);
hipError_t hipHostMalloc(void** pointer, std::size_t bytes, unsigned flags);
hipError_t hipHostFree(void* pointer);
hipError_t hipHostGetDevicePointer(void** device_pointer, void* host_pointer, unsigned flags);
hipError_t hipMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes);

hipError_t hipMemcpy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind);
hipError_t hipMemcpyAsync(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream = nullptr);
hipError_t hipMemcpyWithStream(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind, hipStream_t stream);
hipError_t hipMemset(void* to, int value, std::size_t bytes);
hipError_t hipMemsetAsync(void* to, int value, std::size_t bytes, hipStream_t stream = nullptr);

// Stream-ordered pools

using hipMemPool_t = struct ihipMemPoolHandle_t*;

enum hipMemAllocationType { hipMemAllocationTypeInvalid, hipMemAllocationTypePinned };
enum hipMemAllocationHandleType { hipMemHandleTypeNone };
enum hipMemLocationType { hipMemLocationTypeInvalid, hipMemLocationTypeDevice };

enum hipMemPoolAttr {
  hipMemPoolReuseAllowInternalDependencies = 3,
  hipMemPoolAttrReleaseThreshold = 4,
  hipMemPoolAttrReservedMemCurrent = 5,
  hipMemPoolAttrUsedMemCurrent = 7,
};

struct hipMemLocation {
  hipMemLocationType type;
  int id;
};

struct hipMemPoolProps {
  hipMemAllocationType allocType;
  hipMemAllocationHandleType handleTypes;
  hipMemLocation location;
};

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device);
hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties);
hipError_t hipMemPoolDestroy(hipMemPool_t pool);
hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value);
hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value);
hipError_t hipMemPoolTrimTo(hipMemPool_t pool, std::size_t bytes_to_keep);
hipError_t hipMallocFromPoolAsync(void** pointer, std::size_t bytes, hipMemPool_t pool, hipStream_t stream);
hipError_t hipMallocAsync(void** pointer, std::size_t bytes, hipStream_t stream);
hipError_t hipFreeAsync(void* pointer, hipStream_t stream);

// The allocating calls, for typed pointers

template <class T>
hipError_t hipMalloc(T** pointer, std::size_t bytes) {
  return hipMalloc(reinterpret_cast<void**>(pointer), bytes);
}

template <class T>
hipError_t hipMallocManaged(T** pointer, std::size_t bytes, unsigned flags = hipMemAttachGlobal) {
  return hipMallocManaged(reinterpret_cast<void**>(pointer), bytes, flags);
}

template <class T>
hipError_t hipHostMalloc(T** pointer, std::size_t bytes, unsigned flags = hipHostMallocDefault) {
  return hipHostMalloc(reinterpret_cast<void**>(pointer), bytes, flags);
}

template <class T>
hipError_t hipMallocFromPoolAsync(T** pointer, std::size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return hipMallocFromPoolAsync(reinterpret_cast<void**>(pointer), bytes, pool, stream);
}

template <class T>
hipError_t hipMallocAsync(T** pointer, std::size_t bytes, hipStream_t stream) {
  return hipMallocAsync(reinterpret_cast<void**>(pointer), bytes, stream);
}
