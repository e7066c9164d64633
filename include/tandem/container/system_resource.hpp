// The memory resources of the host and the device.
#pragma once

#include <tandem/container/resource_allocator.hpp>
#include <tandem/iterator/device_ptr.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Memory of one kind, straight from the runtime.
template <memory_kind Kind, class Pointer>
class runtime_resource final : public mr::memory_resource<Pointer> {
 public:
  Pointer do_allocate(std::size_t bytes, std::size_t alignment = default_alignment) override {
    if ((alignment & (alignment - 1)) != 0)
      throw std::invalid_argument("tandem::mr: an alignment must be a power of two");
    return Pointer(device::allocate(detail::bytes_of<char>(bytes), Kind, alignment));
  }
  void do_deallocate(Pointer block, std::size_t, std::size_t) override {
    device::deallocate(tandem::raw_pointer_cast(block), Kind);
  }
};

/// A pointer of `System` that the host dereferences as a plain one.
template <class T, class System>
using direct_pointer = pointer<T, System, std::add_lvalue_reference_t<T>>;

}  // namespace detail

/// Points to memory that both the host and the device reach. Algorithms over it run on the device.
template <class T>
using universal_ptr = detail::direct_pointer<T, device_system_tag>;

/// Points to page-locked host memory.
template <class T>
using universal_host_pinned_ptr = universal_ptr<T>;

using host_memory_resource =
    mr::fancy_pointer_resource<mr::new_delete_resource, detail::tagged_pointer<void, host_system_tag>>;
using device_memory_resource =
    detail::runtime_resource<detail::memory_kind::device, detail::tagged_pointer<void, device_system_tag>>;

/// Memory that migrates to whichever side uses it.
using universal_memory_resource = detail::runtime_resource<detail::memory_kind::managed, universal_ptr<void>>;

/// Page-locked host memory, which the device reads and writes in place.
using universal_host_pinned_memory_resource =
    detail::runtime_resource<detail::memory_kind::pinned, universal_ptr<void>>;

/// Hands out the device memory of `Upstream` as `device_ptr`.
template <class Upstream>
using device_ptr_memory_resource = mr::fancy_pointer_resource<Upstream, device_ptr<void>>;

template <class T>
using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;
template <class T>
using universal_host_pinned_allocator = mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;

TANDEM_NAMESPACE_END
