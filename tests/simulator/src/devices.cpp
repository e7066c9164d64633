// Devices: choosing, describing, waiting for and resetting them.
#include <hip/detail/launch.h>
#include <hip/detail/wavefront.h>

#include <cstdio>
#include <hip_simulator.hpp>

#include "memory.hpp"
#include "streams.hpp"

using namespace hip_simulator::detail;

namespace {

int presented_devices = 1;
thread_local int selected_device = 0;

bool exists(int device) { return device >= 0 && device < presented_devices; }

}  // namespace

hipError_t hipGetDeviceCount(int* count) {
  *count = 0;
  return api_call([&] {
    *count = presented_devices;
    return hipSuccess;
  });
}

hipError_t hipGetDevice(int* device) {
  return api_call([&] {
    if (device == nullptr) return hipErrorInvalidValue;
    *device = selected_device;
    return hipSuccess;
  });
}

hipError_t hipSetDevice(int device) {
  return api_call([&] {
    if (!exists(device)) return hipErrorInvalidDevice;
    selected_device = device;
    return hipSuccess;
  });
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  // Filled even on failure, because rocPRIM reads them without checking.
  *properties = {};
  std::snprintf(properties->name, sizeof properties->name, "HIP simulator on the CPU, wavefront %d", warpSize);
  properties->totalGlobalMem = bytes_per_device;
  properties->sharedMemPerBlock = shared_bytes_per_block;
  properties->warpSize = warpSize;
  properties->maxThreadsPerBlock = max_threads_per_block;
  properties->maxThreadsPerMultiProcessor = max_threads_per_block;
  properties->multiProcessorCount = multiprocessors;
  properties->l2CacheSize = 1 << 20;
  if (HIP_VERSION_MAJOR >= 6) {
    properties->gcnArch = warpSize == 32 ? 1100 : 942;
  } else {
    properties->gcnArch = warpSize == 32 ? 1030 : 906;
  }
  std::snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "gfx%d", properties->gcnArch);
  return api_call([&] { return exists(device) ? hipSuccess : hipErrorInvalidDevice; });
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  hipDeviceProp_t properties;
  if (const hipError_t error = hipGetDeviceProperties(&properties, device)) return error;
  switch (attribute) {
    case hipDeviceAttributeL2CacheSize:
      *value = properties.l2CacheSize;
      return hipSuccess;
    case hipDeviceAttributeMaxSharedMemoryPerBlock:
      *value = static_cast<int>(properties.sharedMemPerBlock);
      return hipSuccess;
    case hipDeviceAttributeMaxThreadsPerBlock:
      *value = properties.maxThreadsPerBlock;
      return hipSuccess;
    case hipDeviceAttributeMaxThreadsPerMultiProcessor:
      *value = properties.maxThreadsPerMultiProcessor;
      return hipSuccess;
    case hipDeviceAttributeMultiprocessorCount:
      *value = properties.multiProcessorCount;
      return hipSuccess;
    case hipDeviceAttributeCooperativeLaunch:
    case hipDeviceAttributePageableMemoryAccess:
    case hipDeviceAttributePageableMemoryAccessUsesHostPageTables:
      *value = 0;
      return hipSuccess;
    case hipDeviceAttributeWarpSize:
      *value = properties.warpSize;
      return hipSuccess;
  }
  return record(hipErrorInvalidValue);
}

hipError_t hipDeviceCanAccessPeer(int* can_access, int device, int peer) {
  *can_access = 0;
  return api_call([&] { return exists(device) && exists(peer) ? hipSuccess : hipErrorInvalidDevice; });
}

hipError_t hipDeviceReset() {
  return api_call([] {
    finish(ends_on(selected_device));
    destroy_streams(selected_device);
    destroy_events(selected_device);
    free_all_memory(selected_device);
    destroy_pools(selected_device);
    return hipSuccess;
  });
}

hipError_t hipDeviceSynchronize() {
  return api_call([] {
    if (spoil_capture(nullptr)) return hipErrorStreamCaptureUnsupported;
    synchronize(ends_on(selected_device));
    return hipSuccess;
  });
}

namespace hip_simulator {

int detail::device_count() { return presented_devices; }
int detail::current_device() { return selected_device; }

void set_device_count(int count) {
  if (count < 0 || count > max_devices) die("set_device_count takes 0, 1 or 2");
  const std::lock_guard lock(runtime_mutex);
  presented_devices = count;
  selected_device = 0;
}

}  // namespace hip_simulator
