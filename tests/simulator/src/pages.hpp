// The memory behind allocations, and the guard that keeps host code out of the device's.
#pragma once

#include <cstddef>

namespace hip_simulator::detail {

/// Poisoned memory that is aligned to 256 bytes and no more, or null. Needs `runtime_mutex`.
unsigned char* map_memory(std::size_t bytes, bool is_for_device_only);

/// Ends the program if something wrote just outside the memory.
void unmap_memory(unsigned char* start, std::size_t bytes);

/// While one lives, this thread may touch device memory.
class DeviceAccess {
 public:
  DeviceAccess();
  DeviceAccess(const DeviceAccess&) = delete;
  DeviceAccess& operator=(const DeviceAccess&) = delete;
  ~DeviceAccess();

 private:
  int earlier_rights_ = 0;
};

}  // namespace hip_simulator::detail
