// Devices and their streams. Work runs when it is enqueued, so a stream is always idle.
#include <hip/detail/launch.h>
#include <hip/detail/wavefront.h>

#include <array>
#include <cstdio>
#include <hip_simulator.hpp>
#include <map>
#include <memory>

#include "memory.hpp"

using namespace hip_simulator::detail;

struct ihipStream_t {
  int device;
  std::size_t work_count;
  bool is_blocking = true;
};

namespace {

int presented_devices = 1;
thread_local int selected_device = 0;

std::array<ihipStream_t, max_devices> default_streams{{{0, 0}, {1, 0}}};

using CreatedStreams = std::map<hipStream_t, std::unique_ptr<ihipStream_t>>;

ihipStream_t* find_stream(hipStream_t stream) {
#ifdef hipStreamLegacy
  if (stream == hipStreamLegacy) stream = nullptr;
#endif
  if (stream == nullptr || stream == hipStreamPerThread) return &default_streams[selected_device];
  return immortal<CreatedStreams>().count(stream) != 0 ? stream : nullptr;
}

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
    free_all_memory(selected_device);
    destroy_pools(selected_device);
    return hipSuccess;
  });
}

hipError_t hipDeviceSynchronize() {
  const hipError_t error =
      api_call([] { return spoil_capture(nullptr) ? hipErrorStreamCaptureUnsupported : hipSuccess; });
  return error != hipSuccess ? error : hipStreamSynchronize(nullptr);
}

hipError_t hipStreamCreate(hipStream_t* stream) { return hipStreamCreateWithFlags(stream, hipStreamDefault); }

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return api_call([&] {
    if (flags != hipStreamDefault && flags != hipStreamNonBlocking) return hipErrorInvalidValue;
    auto created = std::make_unique<ihipStream_t>(ihipStream_t{selected_device, 0, flags == hipStreamDefault});
    *stream = created.get();
    immortal<CreatedStreams>().emplace(*stream, std::move(created));
    return hipSuccess;
  });
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  return api_call([&] { return immortal<CreatedStreams>().erase(stream) != 0 ? hipSuccess : hipErrorInvalidHandle; });
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
  return stream_call(stream, [&] {
    if ((stream != nullptr && spoil_capture(stream)) || spoil_strict_captures())
      return hipErrorStreamCaptureUnsupported;
    release_pool_memory();
    return hipSuccess;
  });
}

hipError_t hipStreamQuery(hipStream_t stream) {
  return stream_call(stream, [] { return hipSuccess; });
}

hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t* device) {
  return api_call([&] {
    *device = stream_device(stream);
    return *device >= 0 ? hipSuccess : hipErrorInvalidHandle;
  });
}

int hipGetStreamDeviceId(hipStream_t stream) {
  hipDevice_t device = -1;
  static_cast<void>(hipStreamGetDevice(stream, &device));
  return device;
}

namespace hip_simulator {

int detail::device_count() { return presented_devices; }
int detail::current_device() { return selected_device; }
void detail::count_work(hipStream_t stream) { ++find_stream(stream)->work_count; }

bool detail::blocks_legacy_stream(hipStream_t stream) {
  const ihipStream_t* found = find_stream(stream);
  return found != nullptr && found->is_blocking && found->device == selected_device;
}

int detail::stream_device(hipStream_t stream) {
  const ihipStream_t* found = find_stream(stream);
  return found != nullptr ? found->device : -1;
}

std::size_t work_count(hipStream_t stream) {
  const std::lock_guard lock(runtime_mutex);
  const ihipStream_t* found = find_stream(stream);
  if (found == nullptr) die("work_count needs a stream that exists");
  return found->work_count;
}

void set_device_count(int count) {
  if (count < 0 || count > max_devices) die("set_device_count takes 0, 1 or 2");
  const std::lock_guard lock(runtime_mutex);
  presented_devices = count;
  selected_device = 0;
}

}  // namespace hip_simulator
