// Each system's own pointers, memory resources, allocators and vectors.
#pragma once

#include <tandem/container/malloc.hpp>
#include <tandem/container/universal_vector.hpp>
#include <tandem/dropin/parts/macros.hpp>
#include <tandem/dropin/parts/systems.hpp>

TANDEM_NAMESPACE_BEGIN

#define TANDEM_SYSTEM_MEMORY(name, Own, Universal, Pinned)                                                            \
  namespace name {                                                                                                    \
  template <class T>                                                                                                  \
  using pointer = detail::tagged_pointer<T, tag>;                                                                     \
  template <class T>                                                                                                  \
  using universal_pointer = detail::direct_pointer<T, tag>;                                                           \
  template <class T>                                                                                                  \
  using universal_host_pinned_pointer = universal_pointer<T>;                                                         \
  template <class T>                                                                                                  \
  using reference = tagged_reference<T, tag>;                                                                         \
                                                                                                                      \
  using memory_resource = Own<pointer<void>>;                                                                         \
  using universal_memory_resource = Universal<universal_pointer<void>>;                                               \
  using universal_host_pinned_memory_resource = Pinned<universal_pointer<void>>;                                      \
                                                                                                                      \
  template <class T>                                                                                                  \
  using allocator = mr::stateless_resource_allocator<T, memory_resource>;                                             \
  template <class T>                                                                                                  \
  using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;                         \
  template <class T>                                                                                                  \
  using universal_host_pinned_allocator = mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>; \
                                                                                                                      \
  template <class T, class Allocator = tandem::name::allocator<T>>                                                    \
  using vector = detail::vector_base<T, Allocator>;                                                                   \
  template <class T, class Allocator = tandem::name::universal_allocator<T>>                                          \
  using universal_vector = detail::vector_base<T, Allocator>;                                                         \
  template <class T>                                                                                                  \
  using universal_host_pinned_vector = detail::vector_base<T, universal_host_pinned_allocator<T>>;                    \
                                                                                                                      \
  template <class T = void>                                                                                           \
  TANDEM_HOST_DEVICE pointer<T> malloc(std::size_t count) {                                                           \
    return tandem::malloc<T>(tag{}, count);                                                                           \
  }                                                                                                                   \
  TANDEM_HOST_DEVICE inline void free(pointer<void> block) { tandem::free(tag{}, block); }                            \
  }

namespace detail {
template <class Pointer>
using heap_resource = mr::fancy_pointer_resource<mr::new_delete_resource, Pointer>;
template <class Pointer>
using device_resource = runtime_resource<memory_kind::device, Pointer>;
template <class Pointer>
using managed_resource = runtime_resource<memory_kind::managed, Pointer>;
template <class Pointer>
using pinned_resource = runtime_resource<memory_kind::pinned, Pointer>;
}  // namespace detail

TANDEM_SYSTEM_MEMORY(cuda_cub, detail::device_resource, detail::managed_resource, detail::pinned_resource)
TANDEM_SYSTEM_MEMORY(cpp, detail::heap_resource, detail::heap_resource, detail::heap_resource)
TANDEM_SYSTEM_MEMORY(omp, detail::heap_resource, detail::heap_resource, detail::heap_resource)
TANDEM_SYSTEM_MEMORY(tbb, detail::heap_resource, detail::heap_resource, detail::heap_resource)
#undef TANDEM_SYSTEM_MEMORY

#if TANDEM_HAS_GPU
namespace cuda_cub {

/// Memory from a pair of functions like the runtime's own. It is private to Thrust, but one of its examples teaches it.
template <detail::device::status (*Allocate)(void**, std::size_t), detail::device::status (*Free)(void*), class Pointer>
class cuda_memory_resource final : public mr::memory_resource<Pointer> {
 public:
  Pointer do_allocate(std::size_t bytes, std::size_t alignment = detail::default_alignment) override {
    return Pointer(detail::device::allocate_with(detail::bytes_of<char>(bytes), alignment, "device", Allocate));
  }
  void do_deallocate(Pointer block, std::size_t, std::size_t alignment) override {
    void* start = tandem::raw_pointer_cast(block);
    if (detail::padding_for(alignment) != 0)
      start = detail::device::unaligned(start, detail::device::allocation_or_none(start));
    detail::device::clean_up("free memory", [&] { return Free(start); });
  }
};

}  // namespace cuda_cub

namespace system::__THRUST_DEVICE_SYSTEM_NAMESPACE::detail {

/// The runtime's function, with the two parameters that `cuda_memory_resource` passes.
inline tandem::detail::device::status TANDEM_RUNTIME(MallocManaged)(void** block, std::size_t bytes) {
  return ::TANDEM_RUNTIME(MallocManaged)(block, bytes, TANDEM_RUNTIME(MemAttachGlobal));
}

using device_memory_resource = cuda_cub::memory_resource;
using managed_memory_resource = cuda_cub::universal_memory_resource;
using pinned_memory_resource = cuda_cub::universal_host_pinned_memory_resource;

}  // namespace system::__THRUST_DEVICE_SYSTEM_NAMESPACE::detail
#endif

TANDEM_NAMESPACE_END
