// Allocators that draw on a memory resource.
#pragma once

#include <tandem/container/memory_resource.hpp>

TANDEM_NAMESPACE_BEGIN
namespace mr {

/// Allocates from a resource, which must outlive it. It follows its container through assignment and swap.
template <class T, class Resource>
class allocator : private validator<Resource> {
 public:
  using value_type = T;
  using void_pointer = typename Resource::pointer;
  using pointer = detail::rebind_t<void_pointer, T>;
  using const_pointer = detail::rebind_t<void_pointer, const T>;
  using reference = iterator_reference_t<pointer>;
  using const_reference = iterator_reference_t<const_pointer>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;
  template <class U>
  struct rebind {
    using other = allocator<U, Resource>;
  };

  TANDEM_HOST_DEVICE allocator(Resource* resource) : resource_(resource) {}
  template <class U>
  TANDEM_HOST_DEVICE allocator(const allocator<U, Resource>& other) : resource_(other.resource()) {}

  [[nodiscard]] pointer allocate(size_type count) {
    return static_cast<pointer>(resource_->allocate(detail::bytes_of<T>(count), alignof(T)));
  }
  void deallocate(pointer block, size_type count) noexcept {
    resource_->deallocate(block, count * sizeof(T), alignof(T));
  }

  TANDEM_HOST_DEVICE size_type max_size() const { return SIZE_MAX / sizeof(T); }
  TANDEM_HOST_DEVICE Resource* resource() const { return resource_; }

 private:
  Resource* resource_;
};

template <class T, class U, class Resource>
bool operator==(const allocator<T, Resource>& a, const allocator<U, Resource>& b) noexcept {
  return *a.resource() == *b.resource();
}
template <class T, class U, class Resource>
bool operator!=(const allocator<T, Resource>& a, const allocator<U, Resource>& b) noexcept {
  return !(a == b);
}

/// An allocator whose type does not depend on that of its resource.
template <class T, class Pointer>
using polymorphic_allocator = allocator<T, polymorphic_adaptor_resource<Pointer>>;

/// Allocates from `get_global_resource<Resource>()`.
template <class T, class Resource>
class stateless_resource_allocator : public allocator<T, Resource> {
 public:
  template <class U>
  struct rebind {
    using other = stateless_resource_allocator<U, Resource>;
  };

  stateless_resource_allocator() : allocator<T, Resource>(mr::get_global_resource<Resource>()) {}
  template <class U>
  TANDEM_HOST_DEVICE stateless_resource_allocator(const stateless_resource_allocator<U, Resource>& other)
      : allocator<T, Resource>(other) {}
};

}  // namespace mr
TANDEM_NAMESPACE_END
