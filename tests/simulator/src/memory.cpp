// Allocations: making them, freeing them and asking about them.
#include "memory.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <hip_simulator.hpp>
#include <map>

#include "pages.hpp"
#include "queue.hpp"

using namespace hip_simulator::detail;

namespace {

using Allocations = std::map<const unsigned char*, Allocation>;

std::array<std::size_t, max_devices> bytes_in_use{};
std::size_t allocations_made = 0;

/// As in HIP, it first waits for all work on the device that allocated the memory.
hipError_t wait_and_free(void* pointer, bool pinned) {
  if (pointer == nullptr) return hipSuccess;
  const auto is_valid = [&] {
    const Place place = locate(pointer);
    return place.is_start() && place.is_in(Space::pinned) == pinned && !place.allocation->is_free_enqueued;
  };
  if (is_valid()) finish(ends_on(locate(pointer).allocation->device));
  if (!is_valid()) return hipErrorInvalidValue;
  deallocate(pointer);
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
  return unsafe_call([&] { return wait_and_free(pointer, /*pinned=*/false); });
}

hipError_t hipHostFree(void* pointer) {
  return unsafe_call([&] { return wait_and_free(pointer, /*pinned=*/true); });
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
        return give(static_cast<std::uint32_t>(place.allocation->id));
      case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
        return give(place.is_in(Space::managed));
      case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        return give(place.allocation->device);
      case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        return give(static_cast<char*>(pointer) + place.bytes_left - place.allocation->bytes);
      case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
        return give(static_cast<std::uint32_t>(place.allocation->bytes));  // HIP drops the upper bits.
    }
    return hipErrorInvalidValue;
  });
}

hipError_t hipMemGetAddressRange(void** start, std::size_t* bytes, void* pointer) {
  return api_call([&] {
    const Place place = locate(pointer);
    if (place.allocation == nullptr) return hipErrorNotFound;
    *bytes = place.allocation->bytes;
    *start = static_cast<char*>(pointer) + place.bytes_left - *bytes;
    return hipSuccess;
  });
}

hipError_t hipMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes) {
  return api_call([&] {
    *free_bytes = bytes_per_device - bytes_in_use[current_device()];
    *total_bytes = bytes_per_device;
    return hipSuccess;
  });
}

namespace hip_simulator {

Place detail::locate(const void* pointer) {
  Allocations& allocations = immortal<Allocations>();
  const auto* address = static_cast<const unsigned char*>(pointer);
  const auto next = allocations.upper_bound(address);
  if (next == allocations.begin()) return {};
  auto& [start, allocation] = *std::prev(next);
  const unsigned char* end = start + allocation.bytes;
  if (address >= end) return {};
  return {&allocation, static_cast<std::size_t>(end - address)};
}

hipError_t detail::allocate(void** pointer, const Allocation& allocation) {
  *pointer = nullptr;
  if (allocation.bytes == 0) return hipSuccess;
  std::size_t& in_use = bytes_in_use[allocation.device];
  if (allocation_must_fail() || allocation.bytes > bytes_per_device - in_use) return hipErrorOutOfMemory;
  *pointer = map_memory(allocation.bytes, allocation.space == Space::device);
  if (*pointer == nullptr) return hipErrorOutOfMemory;

  immortal<Allocations>().emplace(static_cast<const unsigned char*>(*pointer), allocation).first->second.id =
      ++allocations_made;
  in_use += allocation.bytes;
  if (const auto& pool = allocation.pool) {
    pool->used += allocation.bytes;
    pool->reserved = std::max(pool->reserved, pool->used);
  }
  return hipSuccess;
}

void detail::deallocate(void* pointer) {
  auto* start = static_cast<unsigned char*>(pointer);
  const Allocation allocation = immortal<Allocations>().extract(start).mapped();
  bytes_in_use[allocation.device] -= allocation.bytes;
  if (allocation.pool) allocation.pool->used -= allocation.bytes;
  unmap_memory(start, allocation.bytes);
}

void detail::free_all_memory(int device) {
  for (const auto& [start, allocation] : Allocations(immortal<Allocations>())) {
    if (allocation.device == device) deallocate(const_cast<unsigned char*>(start));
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
