// What the runtime knows about an address.
#pragma once

#include <tandem/backends/gpu/status.hpp>
#include <tandem/execution/allocation.hpp>

#include <optional>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

/// Zero for an address that the runtime does not know.
template <class T, class Attribute>
T pointer_attribute(Attribute attribute, const void* address) {
  T value{};
  vendor::query_pointer(&value, attribute, address);
  return value;
}

/// A number that no other allocation ever gets, even at the same address.
inline std::uint64_t allocation_id(const void* address) {
  return device::pointer_attribute<std::uint64_t>(TANDEM_POINTER_ATTRIBUTE(BUFFER_ID), address);
}

/// The runtime's allocation that holds the byte at `address`.
inline std::optional<allocation> allocation_at(const void* address) {
  // The driver may be absent, or already unloaded.
  if (int id = 0; TANDEM_RUNTIME(GetDevice)(&id) != TANDEM_RUNTIME(Success)) {
    device::forget_last_error();
    return std::nullopt;
  }
  const auto bytes = device::pointer_attribute<std::size_t>(TANDEM_POINTER_ATTRIBUTE(RANGE_SIZE), address);
  if (bytes == 0) return std::nullopt;
  const bool is_managed = device::pointer_attribute<unsigned>(TANDEM_POINTER_ATTRIBUTE(IS_MANAGED), address) != 0;
  const bool is_on_device =
      device::pointer_attribute<unsigned>(TANDEM_POINTER_ATTRIBUTE(MEMORY_TYPE), address) == vendor::device_memory_type;
  return allocation{device::pointer_attribute<std::uintptr_t>(TANDEM_POINTER_ATTRIBUTE(RANGE_START_ADDR), address),
                    bytes,
                    is_managed     ? memory_kind::managed
                    : is_on_device ? memory_kind::device
                                   : memory_kind::pinned,
                    device::pointer_attribute<int>(TANDEM_POINTER_ATTRIBUTE(DEVICE_ORDINAL), address)};
}

inline int current_id() {
  int id = 0;
  device::check(TANDEM_RUNTIME(GetDevice)(&id), "find a GPU");
  return id;
}

/// Whether kernels on the current device could be given memory of this allocation, or of none.
inline bool can_reach(const std::optional<allocation>& memory) {
  const int id = device::current_id();
  int answer = 1;
  if (!memory) {
    device::check(TANDEM_RUNTIME(DeviceGetAttribute)(&answer, vendor::reaches_pageable_memory, id), "query the GPU");
  } else if (memory->kind == memory_kind::device && memory->device != id) {
    device::check(TANDEM_RUNTIME(DeviceCanAccessPeer)(&answer, id, memory->device), "query the GPU");
  }
  return answer != 0;
}

/// For as long as it lives, the device whose own memory holds `address` is the current one.
class owner_scope {
 public:
  explicit owner_scope(const void* address) : previous_(device::current_id()) {
    const std::optional<allocation> memory = device::allocation_at(address);
    has_switched_ = memory && memory->kind == memory_kind::device && memory->device != previous_;
    if (has_switched_) device::check(TANDEM_RUNTIME(SetDevice)(memory->device), "switch to another GPU");
  }
  owner_scope(const owner_scope&) = delete;
  owner_scope& operator=(const owner_scope&) = delete;
  ~owner_scope() {
    if (has_switched_) device::ignore(TANDEM_RUNTIME(SetDevice)(previous_));
  }

 private:
  int previous_;
  bool has_switched_;
};

}  // namespace detail::device
TANDEM_NAMESPACE_END
