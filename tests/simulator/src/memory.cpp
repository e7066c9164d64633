// Allocations, and the copies and fills that are checked against them.
#include "memory.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <hip_simulator.hpp>
#include <map>

using namespace hip_simulator::detail;

namespace {

constexpr std::size_t alignment = 256;

// Poisoned bytes after each allocation reveal an overrun when it is freed. AddressSanitizer does better without.
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t guard_bytes = 0;
#else
constexpr std::size_t guard_bytes = 1024;
#endif

using Allocations = std::map<const unsigned char*, Allocation>;

std::array<std::size_t, max_devices> bytes_in_use{};
std::size_t allocations_made = 0;

/// Where an address lies. Ordinary host memory has no allocation.
struct Place {
  const Allocation* allocation = nullptr;
  std::size_t bytes_left = SIZE_MAX;

  bool is_in(Space space) const { return allocation != nullptr && allocation->space == space; }
  bool is_reachable_from_device() const { return allocation != nullptr; }
  bool is_reachable_from_host() const { return !is_in(Space::device); }
};

Place locate(const void* pointer) {
  const Allocations& allocations = immortal<Allocations>();
  const auto* address = static_cast<const unsigned char*>(pointer);
  const auto next = allocations.upper_bound(address);
  if (next == allocations.begin()) return {};
  const auto& [start, allocation] = *std::prev(next);
  const unsigned char* end = start + allocation.bytes;
  if (address >= end) return {};
  return {&allocation, static_cast<std::size_t>(end - address)};
}

bool direction_matches(hipMemcpyKind kind, Place to, Place from) {
  switch (kind) {
    case hipMemcpyHostToHost:
      return from.is_reachable_from_host() && to.is_reachable_from_host();
    case hipMemcpyHostToDevice:
      return from.is_reachable_from_host() && to.is_reachable_from_device();
    case hipMemcpyDeviceToHost:
      return from.is_reachable_from_device() && to.is_reachable_from_host();
    case hipMemcpyDeviceToDevice:
      return from.is_reachable_from_device() && to.is_reachable_from_device();
    case hipMemcpyDefault:
      return true;
  }
  return false;
}

hipError_t deallocate(void* pointer, bool pinned) {
  if (pointer == nullptr) return hipSuccess;
  auto& allocations = immortal<Allocations>();
  const auto entry = allocations.find(static_cast<const unsigned char*>(pointer));
  if (entry == allocations.end()) return hipErrorInvalidValue;
  const auto& [start, allocation] = *entry;
  if ((allocation.space == Space::pinned) != pinned) return hipErrorInvalidValue;

  const unsigned char* guard = start + allocation.bytes;
  if (std::any_of(guard, guard + guard_bytes, [](unsigned char byte) { return byte != hip_simulator::poison; })) {
    die("something wrote past the end of the allocation that is being freed");
  }
  bytes_in_use[allocation.device] -= allocation.bytes;
  if (allocation.pool) allocation.pool->used -= allocation.bytes;
  allocations.erase(entry);
  std::free(pointer);
  return hipSuccess;
}

hipError_t allocate_in(Space space, void** pointer, std::size_t bytes) {
  return unsafe_call([&] { return allocate(pointer, {space, current_device(), bytes, nullptr}); });
}

}  // namespace

hipError_t hipMalloc(void** pointer, std::size_t bytes) { return allocate_in(Space::device, pointer, bytes); }

hipError_t hipMallocManaged(void** pointer, std::size_t bytes, unsigned /*flags*/) {
  return allocate_in(Space::managed, pointer, bytes);
}

hipError_t hipHostMalloc(void** pointer, std::size_t bytes, unsigned /*flags*/) {
  return allocate_in(Space::pinned, pointer, bytes);
}

hipError_t hipFree(void* pointer) {
  return unsafe_call([&] { return free_device_memory(pointer); });
}

hipError_t hipHostFree(void* pointer) {
  return unsafe_call([&] { return deallocate(pointer, /*pinned=*/true); });
}

hipError_t hipHostGetDevicePointer(void** device_pointer, void* host_pointer, unsigned flags) {
  return api_call([&] {
    if (flags != 0 || !locate(host_pointer).is_in(Space::pinned)) return hipErrorInvalidValue;
    *device_pointer = host_pointer;
    return hipSuccess;
  });
}

hipError_t hipPointerGetAttribute(void* value, hipPointer_attribute attribute, void* pointer) {
  return api_call([&] {
    const Place place = locate(pointer);
    if (place.allocation == nullptr) return hipErrorInvalidValue;
    const auto give = [value](auto answer) {
      std::memcpy(value, &answer, sizeof answer);
      return hipSuccess;
    };
    switch (attribute) {
      case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
        return give(place.is_in(Space::pinned) ? hipMemoryTypeHost : hipMemoryTypeDevice);
      case HIP_POINTER_ATTRIBUTE_BUFFER_ID:
        return give(place.allocation->id);
      case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
        return give(place.is_in(Space::managed));
      case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        return give(place.allocation->device);
      case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        return give(static_cast<char*>(pointer) + place.bytes_left - place.allocation->bytes);
      case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
        return give(place.allocation->bytes);
    }
    return hipErrorInvalidValue;
  });
}

hipError_t hipMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes) {
  return api_call([&] {
    *free_bytes = bytes_per_device - bytes_in_use[current_device()];
    *total_bytes = bytes_per_device;
    return hipSuccess;
  });
}

hipError_t hipMemcpyAsync(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind, hipStream_t stream) {
  return stream_call(stream, [&] {
    if (bytes == 0) return hipSuccess;
    if (to == nullptr || from == nullptr) return hipErrorInvalidValue;
    const Place target = locate(to);
    const Place source = locate(from);
    if (!direction_matches(kind, target, source)) return hipErrorInvalidMemcpyDirection;
    const bool may_wait = target.allocation == nullptr || source.allocation == nullptr;
    if (may_wait && !is_captured(stream) && spoil_strict_captures()) return hipErrorStreamCaptureUnsupported;
    if (bytes > target.bytes_left || bytes > source.bytes_left) return hipErrorInvalidValue;
    count_work(stream);
    // Overlap is undefined on a GPU too, and AddressSanitizer reports it here.
    const auto copy = [=] { std::memcpy(to, from, bytes); };
    if (!capture(stream, copy)) copy();
    return hipSuccess;
  });
}

hipError_t hipMemcpyWithStream(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, kind, stream);
}

hipError_t hipMemcpy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind) {
  return hipMemcpyAsync(to, from, bytes, kind);
}

hipError_t hipMemsetAsync(void* to, int value, std::size_t bytes, hipStream_t stream) {
  return stream_call(stream, [&] {
    if (bytes == 0) return hipSuccess;
    const Place target = locate(to);
    if (!target.is_reachable_from_device() || bytes > target.bytes_left) return hipErrorInvalidValue;
    count_work(stream);
    const auto fill = [=] { std::memset(to, value, bytes); };
    if (!capture(stream, fill)) fill();
    return hipSuccess;
  });
}

hipError_t hipMemset(void* to, int value, std::size_t bytes) { return hipMemsetAsync(to, value, bytes); }

namespace hip_simulator {

hipError_t detail::allocate(void** pointer, const Allocation& allocation) {
  *pointer = nullptr;
  if (allocation.bytes == 0) return hipSuccess;
  std::size_t& in_use = bytes_in_use[allocation.device];
  if (allocation_must_fail() || allocation.bytes > bytes_per_device - in_use) return hipErrorOutOfMemory;
  if (posix_memalign(pointer, alignment, allocation.bytes + guard_bytes) != 0) return hipErrorOutOfMemory;

  std::memset(*pointer, poison, allocation.bytes + guard_bytes);
  immortal<Allocations>().emplace(static_cast<const unsigned char*>(*pointer), allocation).first->second.id =
      ++allocations_made;
  in_use += allocation.bytes;
  if (const auto& pool = allocation.pool) {
    pool->used += allocation.bytes;
    pool->reserved = std::max(pool->reserved, pool->used);
  }
  return hipSuccess;
}

hipError_t detail::free_device_memory(void* pointer) { return deallocate(pointer, /*pinned=*/false); }

void detail::free_all_memory(int device) {
  for (const auto& [start, allocation] : Allocations(immortal<Allocations>())) {
    if (allocation.device == device) deallocate(const_cast<unsigned char*>(start), allocation.space == Space::pinned);
  }
}

std::size_t live_allocations() {
  const std::lock_guard lock(runtime_mutex);
  return immortal<Allocations>().size();
}

std::size_t allocation_count() {
  const std::lock_guard lock(runtime_mutex);
  return allocations_made;
}

int device_of(const void* pointer) {
  const std::lock_guard lock(runtime_mutex);
  const Allocation* allocation = locate(pointer).allocation;
  return allocation != nullptr ? allocation->device : -1;
}

}  // namespace hip_simulator
