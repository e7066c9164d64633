// The table of allocations. Everything here needs `runtime_mutex`.
#pragma once

#include <cstddef>
#include <memory>

#include "runtime.hpp"

/// A pool only keeps accounts. Its memory is always fresh, so that poison and sanitizers see every allocation.
struct ihipMemPoolHandle_t {
  int device = 0;
  std::size_t used = 0;
  std::size_t reserved = 0;
  std::size_t release_threshold = 0;
  int allows_internal_dependencies = 1;
};

namespace hip_simulator::detail {

enum class Space { device, managed, pinned };

struct Allocation {
  Space space;
  int device;
  std::size_t bytes;
  std::shared_ptr<ihipMemPoolHandle_t> pool;  // Null for most. An allocation may outlive its pool's handle.
  std::size_t id = 0;
};

/// Obtains poisoned memory. `*pointer` is null on failure, and for zero bytes.
hipError_t allocate(void** pointer, const Allocation& allocation);

/// Frees device or managed memory.
hipError_t free_device_memory(void* pointer);

/// What a reset does to a device's allocations, and to its pools but the default one.
void free_all_memory(int device);
void destroy_pools(int device);

}  // namespace hip_simulator::detail
