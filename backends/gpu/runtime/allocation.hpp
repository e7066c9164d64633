// What the runtime knows about an address.
#pragma once

#include <tandem/backends/gpu/runtime/runtime_call.hpp>
#include <tandem/execution/memory_kind.hpp>

#include <optional>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

/// Of an address that the runtime should know. Zero if it does not.
template <class T, class Attribute>
T pointer_attribute(Attribute attribute, const void* address) noexcept {
  T value{};
  device::try_without_throwing([&] { return vendor::query_pointer(&value, attribute, address); });
  return value;
}

/// A number that no other allocation ever gets, even at the same address.
inline std::uint64_t allocation_id(const void* address) {
  std::uint64_t id = 0;
  static_cast<void>(
      device::attempt([&] { return vendor::query_pointer(&id, TANDEM_POINTER_ATTRIBUTE(BUFFER_ID), address); }));
  return id;
}

inline std::uintptr_t allocation_start(const void* address) noexcept {
  return device::pointer_attribute<std::uintptr_t>(TANDEM_POINTER_ATTRIBUTE(RANGE_START_ADDR), address);
}

inline memory_kind kind_at(const void* address) noexcept {
  if (device::pointer_attribute<unsigned>(TANDEM_POINTER_ATTRIBUTE(IS_MANAGED), address) != 0)
    return memory_kind::managed;
  const auto type = device::pointer_attribute<unsigned>(TANDEM_POINTER_ATTRIBUTE(MEMORY_TYPE), address);
  return type == vendor::device_memory_type ? memory_kind::device : memory_kind::pinned;
}

inline int device_at(const void* address) noexcept {
  return device::pointer_attribute<int>(TANDEM_POINTER_ATTRIBUTE(DEVICE_ORDINAL), address);
}

/// The runtime's allocation that holds the byte at `address`.
inline std::optional<allocation> allocation_at(const void* address) {
  if (device::current_id_if_any() < 0) return std::nullopt;
  std::size_t bytes = 0;
  static_cast<void>(device::attempt([&] { return vendor::query_allocation_size(&bytes, address); }));
  if (bytes == 0) return std::nullopt;
  return allocation{device::allocation_start(address), bytes, device::kind_at(address), device::device_at(address)};
}

inline int current_id() {
  int id = 0;
  device::ask("find a GPU", [&] { return TANDEM_RUNTIME(GetDevice)(&id); });
  return id;
}

/// Whether kernels on the current device could be given memory of this allocation, or of none.
inline bool can_reach(const std::optional<allocation>& memory) {
  const int id = device::current_id();
  int answer = 1;
  if (!memory) {
    device::ask("query the GPU",
                [&] { return TANDEM_RUNTIME(DeviceGetAttribute)(&answer, vendor::reaches_pageable_memory, id); });
  } else if (memory->kind == memory_kind::device && memory->device != id) {
    device::ask("query the GPU", [&] { return TANDEM_RUNTIME(DeviceCanAccessPeer)(&answer, id, memory->device); });
  }
  return answer != 0;
}

/// For as long as it lives, device `id` is the current one, unless that is negative.
class device_scope {
 public:
  explicit device_scope(int id) noexcept : id_(id), previous_(device::current_id_if_any()) {
    has_switched_ = id >= 0 && previous_ >= 0 && id != previous_ && device::attempt_without_throwing([&] {
                                                                      return vendor::enter_device(id);
                                                                    }) == TANDEM_RUNTIME(Success);
  }
  device_scope(const device_scope&) = delete;
  device_scope& operator=(const device_scope&) = delete;
  ~device_scope() {
    if (has_switched_) device::try_without_throwing([&] { return vendor::leave_device(id_, previous_); });
  }

 private:
  int id_;
  int previous_;
  bool has_switched_;
};

/// Switches to the device that allocated `address`. For memory that all devices reach, any that is in use will do.
class owner_scope : device_scope {
 public:
  explicit owner_scope(const void* address) noexcept : device_scope(owner(address)) {}

 private:
  [[gnu::noinline]] static int owner(const void* address) noexcept {
    if (device::current_id_if_any() < 0 || device::allocation_start(address) == 0) return -1;
    return device::kind_at(address) == memory_kind::device || !vendor::has_context() ? device::device_at(address) : -1;
  }
};

}  // namespace detail::device
TANDEM_NAMESPACE_END
