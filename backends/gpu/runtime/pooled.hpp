// Device memory under TANDEM_POOLED_VECTORS.
#pragma once

#include <tandem/backends/gpu/runtime/device.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

/// As `allocate`, but it may be a block that `deallocate_pooled` kept.
[[gnu::noinline]] inline void* allocate_pooled(std::size_t bytes) {
  if (bytes == 0) return nullptr;
  scratch_loan::refuse_capture();
  void* kept = device_state::current().take_vector_block(bytes);
  return kept != nullptr ? kept : device::allocate(bytes, memory_kind::device);
}

inline bool keep_for_vectors(void* block, std::size_t bytes) noexcept try {
  return device_state::current().keep_vector_block(block, bytes);
} catch (const std::exception&) {
  return false;
}

/// Keeps `block` once all work is done that a free would wait for. If it cannot, it frees it.
[[gnu::noinline]] inline void deallocate_pooled(void* block) noexcept {
  if (block == nullptr) return;
  const allocation memory = device::allocation_or_none(block);  // None after a device reset, or the runtime's end.
  const owner_scope owner(memory);
  const auto wait = [&] { return vendor::wait_as_free_does(memory.device); };
  const bool is_kept = memory.start == reinterpret_cast<std::uintptr_t>(block) &&
                       device::attempt_without_throwing(device::relaxed(wait)) == TANDEM_RUNTIME(Success) &&
                       device::keep_for_vectors(block, memory.bytes);
  if (!is_kept) device::deallocate(block, memory_kind::device);
}

}  // namespace detail::device
TANDEM_NAMESPACE_END
