// HIP's host API, spelled in CUDA's. Any host compiler can include it.
#pragma once

#include <cuda.h>
#include <cuda_runtime.h>

#include <cstddef>
#include <map>
#include <mutex>

#ifndef HIP_VERSION_MAJOR
#define HIP_VERSION_MAJOR 5
#define HIP_VERSION_MINOR 7
#endif
#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)

// HIP's warpSize is a constant, and CUDA's is not. The macro gives a name, not a number, as it also renames a member.
#define warpSize hip_warp_size
constexpr int warpSize = 32;

// Errors

using hipError_t = cudaError_t;

#define hipSuccess cudaSuccess
#define hipErrorDeinitialized cudaErrorCudartUnloading
#define hipErrorInsufficientDriver cudaErrorInsufficientDriver
#define hipErrorInvalidConfiguration cudaErrorInvalidConfiguration
#define hipErrorInvalidDevice cudaErrorInvalidDevice
#define hipErrorInvalidDeviceFunction cudaErrorInvalidDeviceFunction
#define hipErrorInvalidHandle cudaErrorInvalidResourceHandle
#define hipErrorInvalidImage cudaErrorInvalidKernelImage
#define hipErrorInvalidKernelFile cudaErrorInvalidPtx
#define hipErrorInvalidMemcpyDirection cudaErrorInvalidMemcpyDirection
#define hipErrorInvalidValue cudaErrorInvalidValue
#define hipErrorLaunchFailure cudaErrorLaunchFailure
#define hipErrorLaunchOutOfResources cudaErrorLaunchOutOfResources
#define hipErrorMissingConfiguration cudaErrorMissingConfiguration
#define hipErrorNoBinaryForGpu cudaErrorNoKernelImageForDevice
#define hipErrorNoDevice cudaErrorNoDevice
#define hipErrorNotReady cudaErrorNotReady
#define hipErrorNotSupported cudaErrorNotSupported
#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define hipErrorSharedObjectInitFailed cudaErrorSharedObjectInitFailed
#define hipErrorStreamCaptureImplicit cudaErrorStreamCaptureImplicit
#define hipErrorStreamCaptureInvalidated cudaErrorStreamCaptureInvalidated
#define hipErrorStreamCaptureUnsupported cudaErrorStreamCaptureUnsupported
#define hipErrorUnknown cudaErrorUnknown

#define hipGetErrorName cudaGetErrorName
#define hipGetErrorString cudaGetErrorString
#define hipGetLastError cudaGetLastError
#define hipPeekAtLastError cudaPeekAtLastError

inline hipError_t hipRuntimeGetVersion(int* version) {
  *version = HIP_VERSION;
  return hipSuccess;
}

// Devices

using hipDeviceAttribute_t = cudaDeviceAttr;

#define hipDeviceAttributeL2CacheSize cudaDevAttrL2CacheSize
#define hipDeviceAttributeMaxSharedMemoryPerBlock cudaDevAttrMaxSharedMemoryPerBlock
#define hipDeviceAttributeMaxThreadsPerBlock cudaDevAttrMaxThreadsPerBlock
#define hipDeviceAttributeMaxThreadsPerMultiProcessor cudaDevAttrMaxThreadsPerMultiProcessor
#define hipDeviceAttributeMultiprocessorCount cudaDevAttrMultiProcessorCount
#define hipDeviceAttributePageableMemoryAccess cudaDevAttrPageableMemoryAccess
#define hipDeviceAttributePageableMemoryAccessUsesHostPageTables cudaDevAttrPageableMemoryAccessUsesHostPageTables
#define hipDeviceAttributeWarpSize cudaDevAttrWarpSize

#define hipDeviceCanAccessPeer cudaDeviceCanAccessPeer
#define hipDeviceGetAttribute cudaDeviceGetAttribute
#define hipDeviceReset cudaDeviceReset
#define hipDeviceSynchronize cudaDeviceSynchronize
#define hipGetDevice cudaGetDevice
#define hipGetDeviceCount cudaGetDeviceCount
#define hipSetDevice cudaSetDevice

/// CUDA's properties, and those by which rocPRIM recognises an AMD card with 32 lanes.
struct hipDeviceProp_t : cudaDeviceProp {
  int warpSize = 32;
  int gcnArch = 1030;
  char gcnArchName[256] = "gfx1030";
  int asicRevision = 0;
};

/// Asks CUDA once per device, because that is slow and rocPRIM asks in most calls.
inline hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  static std::mutex mutex;
  static auto& known = *new std::map<int, hipDeviceProp_t>;  // Static destructors may still call this.
  const std::lock_guard<std::mutex> lock(mutex);
  if (known.count(device) == 0) {
    hipDeviceProp_t queried{};
    if (const hipError_t error = cudaGetDeviceProperties(&queried, device)) return error;
    known.emplace(device, queried);
  }
  *properties = known.at(device);
  return hipSuccess;
}

// Streams

using hipStream_t = cudaStream_t;
using hipStreamCaptureStatus = cudaStreamCaptureStatus;

#define hipStreamCaptureStatusActive cudaStreamCaptureStatusActive
#define hipStreamCaptureStatusInvalidated cudaStreamCaptureStatusInvalidated
#define hipStreamCaptureStatusNone cudaStreamCaptureStatusNone
#define hipStreamDefault cudaStreamDefault
#define hipStreamNonBlocking cudaStreamNonBlocking
#define hipStreamPerThread cudaStreamPerThread

#define hipLaunchKernel cudaLaunchKernel
#define hipStreamCreate cudaStreamCreate
#define hipStreamCreateWithFlags cudaStreamCreateWithFlags
#define hipStreamDestroy cudaStreamDestroy
#define hipStreamIsCapturing cudaStreamIsCapturing
#define hipStreamQuery cudaStreamQuery
#define hipStreamSynchronize cudaStreamSynchronize

// Events

using hipEvent_t = cudaEvent_t;

#define hipEventDefault cudaEventDefault

#define hipEventCreate cudaEventCreate
#define hipEventCreateWithFlags cudaEventCreateWithFlags
#define hipEventDestroy cudaEventDestroy
#define hipEventElapsedTime cudaEventElapsedTime
#define hipEventRecord cudaEventRecord
#define hipStreamWaitEvent cudaStreamWaitEvent

// Graphs

using hipGraph_t = cudaGraph_t;
using hipGraphExec_t = cudaGraphExec_t;
using hipStreamCaptureMode = cudaStreamCaptureMode;

#define hipGraphMemAttrReservedMemCurrent cudaGraphMemAttrReservedMemCurrent
#define hipStreamCaptureModeGlobal cudaStreamCaptureModeGlobal
#define hipStreamCaptureModeRelaxed cudaStreamCaptureModeRelaxed
#define hipStreamCaptureModeThreadLocal cudaStreamCaptureModeThreadLocal

#define hipDeviceGetGraphMemAttribute cudaDeviceGetGraphMemAttribute
#define hipDeviceGraphMemTrim cudaDeviceGraphMemTrim
#define hipGraphDestroy cudaGraphDestroy
#define hipGraphExecDestroy cudaGraphExecDestroy
#define hipGraphInstantiate cudaGraphInstantiate
#define hipGraphLaunch cudaGraphLaunch
#define hipStreamBeginCapture cudaStreamBeginCapture
#define hipStreamEndCapture cudaStreamEndCapture
#define hipStreamGetCaptureInfo_v2 cudaStreamGetCaptureInfo
#define hipThreadExchangeStreamCaptureMode cudaThreadExchangeStreamCaptureMode

// Memory

using hipMemcpyKind = cudaMemcpyKind;

#define hipHostMallocCoherent 0  // CUDA's pinned memory always is.
#define hipHostMallocDefault cudaHostAllocDefault
#define hipHostMallocMapped cudaHostAllocMapped
#define hipHostMallocPortable cudaHostAllocPortable
#define hipMemAttachGlobal cudaMemAttachGlobal
#define hipMemcpyDefault cudaMemcpyDefault
#define hipMemcpyDeviceToDevice cudaMemcpyDeviceToDevice
#define hipMemcpyDeviceToHost cudaMemcpyDeviceToHost
#define hipMemcpyHostToDevice cudaMemcpyHostToDevice
#define hipMemcpyHostToHost cudaMemcpyHostToHost

#define hipFree cudaFree
#define hipHostFree cudaFreeHost
#define hipHostGetDevicePointer cudaHostGetDevicePointer
#define hipMalloc cudaMalloc
#define hipMallocManaged cudaMallocManaged
#define hipMemGetInfo cudaMemGetInfo
#define hipMemcpy cudaMemcpy
#define hipMemcpyAsync cudaMemcpyAsync
#define hipMemset cudaMemset
#define hipMemsetAsync cudaMemsetAsync

template <class T>
hipError_t hipHostMalloc(T** pointer, std::size_t bytes, unsigned flags = hipHostMallocDefault) {
  return cudaHostAlloc(pointer, bytes, flags);
}

inline hipError_t hipMemcpyWithStream(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                                      hipStream_t stream) {
  if (const hipError_t error = cudaMemcpyAsync(to, from, bytes, kind, stream)) return error;
  return cudaStreamSynchronize(stream);
}

// What is known of an address

using hipPointer_attribute = CUpointer_attribute;

#define HIP_POINTER_ATTRIBUTE_BUFFER_ID CU_POINTER_ATTRIBUTE_BUFFER_ID
#define HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL
#define HIP_POINTER_ATTRIBUTE_IS_MANAGED CU_POINTER_ATTRIBUTE_IS_MANAGED
#define HIP_POINTER_ATTRIBUTE_MEMORY_TYPE CU_POINTER_ATTRIBUTE_MEMORY_TYPE
#define HIP_POINTER_ATTRIBUTE_RANGE_SIZE CU_POINTER_ATTRIBUTE_RANGE_SIZE
#define HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR CU_POINTER_ATTRIBUTE_RANGE_START_ADDR
#define hipMemoryTypeDevice CU_MEMORYTYPE_DEVICE

/// Unlike HIP's, it succeeds with zero for an unknown address, which keeps compute-sanitizer quiet.
inline hipError_t hipPointerGetAttribute(void* value, hipPointer_attribute attribute, void* pointer) {
  static const auto query = [] {
    void* function = nullptr;
    cudaGetDriverEntryPointByVersion("cuPointerGetAttributes", &function, 12000, cudaEnableDefault);
    return reinterpret_cast<decltype(&cuPointerGetAttributes)>(function);
  }();
  if (query == nullptr) return hipErrorInsufficientDriver;
  return static_cast<hipError_t>(query(1, &attribute, &value, reinterpret_cast<CUdeviceptr>(pointer)));
}

inline hipError_t hipMemGetAddressRange(void** start, std::size_t* bytes, void* pointer) {
  if (const hipError_t error = hipPointerGetAttribute(start, HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR, pointer))
    return error;
  return hipPointerGetAttribute(bytes, HIP_POINTER_ATTRIBUTE_RANGE_SIZE, pointer);
}

// Stream-ordered pools

using hipMemPool_t = cudaMemPool_t;
using hipMemPoolAttr = cudaMemPoolAttr;
using hipMemPoolProps = cudaMemPoolProps;

#define hipMemAllocationTypePinned cudaMemAllocationTypePinned
#define hipMemHandleTypeNone cudaMemHandleTypeNone
#define hipMemLocationTypeDevice cudaMemLocationTypeDevice
#define hipMemPoolAttrReleaseThreshold cudaMemPoolAttrReleaseThreshold
#define hipMemPoolAttrReservedMemCurrent cudaMemPoolAttrReservedMemCurrent
#define hipMemPoolAttrUsedMemCurrent cudaMemPoolAttrUsedMemCurrent
#define hipMemPoolReuseAllowInternalDependencies cudaMemPoolReuseAllowInternalDependencies

#define hipDeviceGetDefaultMemPool cudaDeviceGetDefaultMemPool
#define hipFreeAsync cudaFreeAsync
#define hipMallocAsync cudaMallocAsync
#define hipMallocFromPoolAsync cudaMallocFromPoolAsync
#define hipMemPoolCreate cudaMemPoolCreate
#define hipMemPoolDestroy cudaMemPoolDestroy
#define hipMemPoolGetAttribute cudaMemPoolGetAttribute
#define hipMemPoolSetAttribute cudaMemPoolSetAttribute
#define hipMemPoolTrimTo cudaMemPoolTrimTo
