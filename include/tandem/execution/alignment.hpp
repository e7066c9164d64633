// Aligned addresses, and aligned memory from the heap.
#pragma once

#include <tandem/config.hpp>

#if TANDEM_HAS_GPU
#include TANDEM_VENDOR_HEADER(runtime.hpp)
#endif

#include <cstddef>
#include <cstdint>
#include <cstdlib>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// What `malloc` and any allocator give unasked.
inline constexpr std::size_t default_alignment = alignof(std::max_align_t);

/// What a GPU's runtime gives unasked, and what the vendors' libraries expect of scratch.
inline constexpr std::size_t runtime_alignment = 256;

/// The first multiple of `alignment` from `address` on.
TANDEM_HOST_DEVICE inline void* align_up(void* address, std::size_t alignment) {
  return static_cast<char*>(address) + -reinterpret_cast<std::uintptr_t>(address) % alignment;
}

/// How much longer a block from the runtime must be, to be aligned further.
constexpr std::size_t padding_for(std::size_t alignment) {
  return alignment > runtime_alignment ? alignment - runtime_alignment : 0;
}

/// The size of `count` items where nothing can be thrown: one that fits in no memory, rather than one that wraps.
template <class T>
TANDEM_HOST_DEVICE constexpr std::size_t saturated_bytes_of(std::size_t count) {
  return count > PTRDIFF_MAX / sizeof(T) ? PTRDIFF_MAX : count * sizeof(T);
}

/// A block for `::free`, or null. HIP's kernels have no way to align one beyond the default.
TANDEM_HOST_DEVICE inline void* allocate_on_heap(std::size_t bytes, std::size_t alignment) {
  if (alignment <= default_alignment) return ::malloc(bytes);
#if !TANDEM_DEVICE_PASS
  // Before glibc 2.38, only `malloc` finds an aligned block that was just freed; `posix_memalign` takes fresh pages.
  void* block = ::malloc(bytes);
  if (reinterpret_cast<std::uintptr_t>(block) % alignment == 0) return block;
  ::free(block);
  return ::posix_memalign(&block, alignment, bytes) == 0 ? block : nullptr;
#elif defined(TANDEM_ALIGNED_MALLOC_IN_KERNEL)
  return TANDEM_ALIGNED_MALLOC_IN_KERNEL(bytes, alignment);
#else
  return nullptr;
#endif
}

}  // namespace detail
TANDEM_NAMESPACE_END
