// What the runtime knows about an address, and how a block is freed.
#pragma once

#include <tandem/backends/gpu/runtime/runtime_call.hpp>
#include <tandem/execution/memory_kind.hpp>

#include <optional>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

/// A number that no other allocation ever gets, even at the same address. Zero if there is none.
[[gnu::noinline]] inline std::uint64_t allocation_id(const void* address) noexcept {
  std::uint64_t id = 0;
  device::try_without_throwing([&] { return vendor::query_allocation_id(&id, address); });
  return id;
}

/// The runtime's allocation that holds the byte at `address`. It has no bytes if there is none.
[[gnu::noinline]] inline allocation allocation_or_none(const void* address) noexcept {
  allocation found{};
  if (device::current_id_if_any() >= 0)
    device::try_without_throwing([&] { return vendor::query_allocation(&found, address); });
  return found;
}

/// The same where there may well be none, so that a launch error which the query overwrites is thrown.
inline std::optional<allocation> allocation_at(const void* address) {
  allocation found{};
  if (device::current_id_if_any() >= 0)
    static_cast<void>(device::attempt([&] { return vendor::query_allocation(&found, address); }));
  if (found.bytes == 0) return std::nullopt;
  return found;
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
  [[gnu::noinline]] explicit device_scope(int id) noexcept : id_(id), previous_(device::current_id_if_any()) {
    has_switched_ = id >= 0 && previous_ >= 0 && id != previous_ && device::attempt_without_throwing([&] {
                                                                      return vendor::enter_device(id);
                                                                    }) == TANDEM_RUNTIME(Success);
  }
  device_scope(const device_scope&) = delete;
  device_scope& operator=(const device_scope&) = delete;
  [[gnu::noinline]] ~device_scope() {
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
  explicit owner_scope(const void* address) noexcept : owner_scope(device::allocation_or_none(address)) {}
  explicit owner_scope(const allocation& memory) noexcept
      : device_scope(memory.bytes != 0 && (memory.kind == memory_kind::device || !vendor::has_context()) ? memory.device
                                                                                                         : -1) {}
};

/// It holds no function's address, since the library that allocated may be unloaded before the block is freed.
struct free_block {
  bool is_pinned = false;
  [[gnu::noinline]] void operator()(void* block) const {
    device::clean_up("free memory",
                     [&] { return is_pinned ? vendor::free_pinned(block) : TANDEM_RUNTIME(Free)(block); });
  }
};

}  // namespace detail::device
TANDEM_NAMESPACE_END
