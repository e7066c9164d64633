// Stream-ordered memory pools.
#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

#include "memory.hpp"

using namespace hip_simulator::detail;

namespace {

using Pool = ihipMemPoolHandle_t;

struct Pools {
  std::map<hipMemPool_t, std::shared_ptr<Pool>> live;
  std::array<hipMemPool_t, max_devices> defaults{};
  std::array<std::shared_ptr<Pool>, max_devices> of_graphs;  // Only a trim shrinks these.

  Pools() {
    for (int device = 0; device < max_devices; ++device) {
      defaults[device] = create(device);
      of_graphs[device] = std::make_shared<Pool>(Pool{device});
    }
  }

  hipMemPool_t create(int device) {
    const auto pool = std::make_shared<Pool>(Pool{device});
    live.emplace(pool.get(), pool);
    return pool.get();
  }
};

Pools& pools() { return immortal<Pools>(); }

/// An `unsafe_call` that needs `pool` to exist.
template <class Body>
hipError_t pool_call(hipMemPool_t pool, Body body) {
  return unsafe_call([&] { return pools().live.count(pool) == 0 ? hipErrorInvalidValue : body(); });
}

void trim(Pool& pool, std::size_t bytes_to_keep) {
  pool.reserved = std::clamp(bytes_to_keep, pool.used, pool.reserved);
}

hipError_t allocate_from(hipMemPool_t pool, void** pointer, std::size_t bytes, hipStream_t stream) {
  const auto entry = pools().live.find(pool);
  if (entry == pools().live.end()) return hipErrorInvalidValue;
  if (!is_captured(stream) && spoil_strict_captures()) return hipErrorStreamCaptureUnsupported;
  const auto& source = is_captured(stream) ? pools().of_graphs[pool->device] : entry->second;
  const hipError_t error = allocate(pointer, {Space::device, pool->device, bytes, source});
  if (*pointer != nullptr) capture_allocation(stream, *pointer, bytes);
  return error;
}

}  // namespace

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device) {
  return api_call([&] {
    if (device < 0 || device >= device_count()) return hipErrorInvalidDevice;
    *pool = pools().defaults[device];
    return hipSuccess;
  });
}

hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties) {
  return unsafe_call([&] {
    const hipMemLocation location = properties->location;
    if (properties->allocType != hipMemAllocationTypePinned || location.type != hipMemLocationTypeDevice ||
        location.id < 0 || location.id >= device_count()) {
      return hipErrorInvalidValue;
    }
    *pool = pools().create(location.id);
    return hipSuccess;
  });
}

hipError_t hipMemPoolDestroy(hipMemPool_t pool) {
  return pool_call(pool, [&] {
    if (pool == pools().defaults[pool->device]) return hipErrorInvalidValue;
    pools().live.erase(pool);
    return hipSuccess;
  });
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return pool_call(pool, [&] {
    if (attribute == hipMemPoolReuseAllowInternalDependencies) {
      pool->allows_internal_dependencies = *static_cast<const int*>(value);
      return hipSuccess;
    }
    if (attribute != hipMemPoolAttrReleaseThreshold) return hipErrorInvalidValue;
    pool->release_threshold = *static_cast<const std::uint64_t*>(value);
    return hipSuccess;
  });
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return pool_call(pool, [&] {
    auto* const bytes = static_cast<std::uint64_t*>(value);
    switch (attribute) {
      case hipMemPoolReuseAllowInternalDependencies:
        *static_cast<int*>(value) = pool->allows_internal_dependencies;
        return hipSuccess;
      case hipMemPoolAttrReleaseThreshold:
        *bytes = pool->release_threshold;
        return hipSuccess;
      case hipMemPoolAttrReservedMemCurrent:
        *bytes = pool->reserved;
        return hipSuccess;
      case hipMemPoolAttrUsedMemCurrent:
        *bytes = pool->used;
        return hipSuccess;
    }
    return hipErrorInvalidValue;
  });
}

hipError_t hipMemPoolTrimTo(hipMemPool_t pool, std::size_t bytes_to_keep) {
  return pool_call(pool, [&] {
    trim(*pool, bytes_to_keep);
    return hipSuccess;
  });
}

hipError_t hipMallocFromPoolAsync(void** pointer, std::size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return stream_call(stream, [&] { return allocate_from(pool, pointer, bytes, stream); });
}

hipError_t hipMallocAsync(void** pointer, std::size_t bytes, hipStream_t stream) {
  return stream_call(stream,
                     [&] { return allocate_from(pools().defaults[stream_device(stream)], pointer, bytes, stream); });
}

hipError_t hipFreeAsync(void* pointer, hipStream_t stream) {
  return stream_call(stream, [&] {
    if (capture(stream, [] {})) return hipSuccess;
    return spoil_strict_captures() ? hipErrorStreamCaptureUnsupported : free_device_memory(pointer);
  });
}

hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType /*attribute*/, void* value) {
  return api_call([&] {
    *static_cast<std::uint64_t*>(value) = pools().of_graphs.at(device)->reserved;
    return hipSuccess;
  });
}

hipError_t hipDeviceGraphMemTrim(int device) {
  return unsafe_call([&] {
    trim(*pools().of_graphs.at(device), 0);
    return hipSuccess;
  });
}

void hip_simulator::detail::release_pool_memory() {
  for (const auto& [handle, pool] : pools().live) trim(*pool, pool->release_threshold);
}

void hip_simulator::detail::destroy_pools(int device) {
  for (const auto& [handle, pool] : std::map(pools().live)) {
    if (pool->device == device && handle != pools().defaults[device]) pools().live.erase(handle);
  }
}
