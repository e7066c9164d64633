// Stream-ordered memory pools.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <hip_simulator.hpp>
#include <map>

#include "memory.hpp"
#include "streams.hpp"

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

/// Before 5.5, a capture takes no notice of stream-ordered memory, which comes and goes as if there were none.
bool graph_owns_memory(const Stream& stream) { return stream.capture != nullptr && is_at_least(5, 5); }

/// Unless it `reports_failure`, it succeeds with a null pointer, as it always does in a capture.
hipError_t allocate_from(hipMemPool_t pool, void** pointer, std::size_t bytes, Stream& stream, bool reports_failure) {
  const auto entry = pools().live.find(pool);
  if (entry == pools().live.end()) return hipErrorInvalidValue;
  if (stream.capture == nullptr && spoil_strict_captures()) return hipErrorStreamCaptureUnsupported;
  const bool is_graphs = graph_owns_memory(stream);
  const auto& source = is_graphs ? pools().of_graphs[pool->device] : entry->second;
  const hipError_t error = allocate(pointer, {Space::device, pool->device, bytes, source});
  if (*pointer == nullptr) return reports_failure && !is_graphs ? error : hipSuccess;

  // The memory is the caller's only from this point of the stream, so what is written earlier is lost.
  const Work spoil = [start = *pointer, bytes] { std::memset(start, hip_simulator::poison, bytes); };
  if (is_graphs) {
    capture(stream, spoil);
    capture_allocation(stream, *pointer);
  } else {
    push(stream.queue, spoil);
  }
  return hipSuccess;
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

hipError_t hipMallocFromPoolAsync(void** pointer, std::size_t bytes, hipMemPool_t pool, hipStream_t handle) {
  return stream_call(handle,
                     [&](Stream& stream) { return allocate_from(pool, pointer, bytes, stream, is_at_least(6, 2)); });
}

hipError_t hipMallocAsync(void** pointer, std::size_t bytes, hipStream_t handle) {
  return stream_call(handle, [&](Stream& stream) {
    return allocate_from(pools().defaults[stream.device()], pointer, bytes, stream, is_at_least(5, 7));
  });
}

hipError_t hipFreeAsync(void* pointer, hipStream_t handle) {
  return stream_call(handle, [&](Stream& stream) {
    if (pointer == nullptr) return hipSuccess;
    const Place place = locate(pointer);
    if (!place.is_start() || !place.allocation->pool || place.allocation->is_free_enqueued) return hipErrorInvalidValue;
    if (graph_owns_memory(stream))
      return place.allocation->pool == pools().of_graphs[stream.device()] ? hipSuccess : hipErrorInvalidValue;
    if (stream.capture == nullptr && spoil_strict_captures()) return hipErrorStreamCaptureUnsupported;
    place.allocation->is_free_enqueued = true;
    push(stream.queue, [pointer] {
      const std::lock_guard lock(runtime_mutex);
      deallocate(pointer);
    });
    return hipSuccess;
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
