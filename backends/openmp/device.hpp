// The ground layer where the device is the CPU: the names of gpu/device.hpp, over host memory and without queues.
#pragma once

#include <tandem/execution/alignment.hpp>
#include <tandem/execution/memory_kind.hpp>
#include <tandem/utility/error.hpp>

#ifdef TANDEM_CHECKED
#include <tandem/backends/openmp/allocations.hpp>
#endif

#include <cstdlib>
#include <cstring>
#include <optional>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

using stream_handle = void*;

inline const std::error_category& runtime_category() { return std::generic_category(); }

inline int current_id() { return 0; }

inline stream_handle by_name(stream_handle stream) { return stream; }
inline stream_handle create_stream() { return nullptr; }
inline void destroy_stream(stream_handle, int) noexcept {}
inline bool is_capturing(stream_handle) { return false; }
inline void refuse_capture(stream_handle) {}
inline void wait(stream_handle) {}

inline void copy_bytes(void* to, const void* from, std::size_t bytes, stream_handle) {
  if (bytes != 0) std::memmove(to, from, bytes);
}

inline void copy_and_wait(void* to, const void* from, std::size_t bytes, stream_handle stream = {}) {
  device::copy_bytes(to, from, bytes, stream);
}

inline void clear_bytes(void* block, std::size_t bytes, stream_handle) {
  if (bytes != 0) std::memset(block, 0, bytes);
}

inline void release_scratch() {}

/// There is only one device.
using owner_scope = const void*;

inline std::optional<stream_handle> substitute_for_default_stream() { return std::nullopt; }

/// There are no graphs.
using scratch_loan = stream_handle;

inline void* allocate(std::size_t bytes, memory_kind kind, std::size_t alignment = runtime_alignment) {
  if (bytes == 0) return nullptr;
  void* block = detail::allocate_on_heap(bytes, alignment > runtime_alignment ? alignment : runtime_alignment);
  if (block == nullptr) detail::throw_out_of_memory(bytes, detail::name_of(kind));
#ifdef TANDEM_CHECKED
  allocations::all().add(block, bytes, kind);
#endif
  return block;
}

inline void deallocate(void* block, memory_kind) noexcept {
#ifdef TANDEM_CHECKED
  allocations::all().remove(block);
#endif
  ::free(block);
}

inline void* allocate_scratch(std::size_t bytes, stream_handle) { return device::allocate(bytes, memory_kind::device); }
inline void free_scratch(void* block, stream_handle, bool) noexcept { device::deallocate(block, memory_kind::device); }

}  // namespace detail::device
TANDEM_NAMESPACE_END
