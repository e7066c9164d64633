// The table of allocations. Everything here needs `runtime_mutex`.
#pragma once

#include <cstddef>
#include <cstdint>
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
  bool is_free_enqueued = false;
};

/// Where an address lies. Ordinary host memory has no allocation.
struct Place {
  Allocation* allocation = nullptr;
  std::size_t bytes_left = SIZE_MAX;

  bool is_in(Space space) const { return allocation != nullptr && allocation->space == space; }
  bool is_start() const { return allocation != nullptr && allocation->bytes == bytes_left; }
  bool is_pageable() const { return allocation == nullptr; }
  bool is_reachable_from_device() const { return allocation != nullptr; }
  bool is_reachable_from_host() const { return !is_in(Space::device); }
};

Place locate(const void* pointer);

/// Obtains poisoned memory. `*pointer` is null on failure, and for zero bytes.
hipError_t allocate(void** pointer, const Allocation& allocation);

/// Frees the allocation that starts at `pointer`, at once.
void deallocate(void* pointer);

/// What a reset does to a device's allocations, and to its pools but the default one.
void free_all_memory(int device);
void destroy_pools(int device);

}  // namespace hip_simulator::detail
