// Device memory straight from the runtime: it is ready for any stream, and freeing it waits for the whole device.
#pragma once

#include <tandem/container/system_resource.hpp>

#if TANDEM_POOLS_VECTORS
#include <tandem/backends/gpu/runtime/pooled.hpp>
#endif

TANDEM_NAMESPACE_BEGIN

/// Uninitialised room for `count` items, or bytes if T is void. Throws std::bad_alloc if there is none.
template <class T = void>
device_ptr<T> device_malloc(std::size_t count) {
  using unit = std::conditional_t<std::is_void_v<T>, char, T>;
  return device_ptr<T>(
      detail::device::allocate(detail::bytes_of<unit>(count), detail::memory_kind::device, alignof(unit)));
}

/// Frees what `device_malloc` returned.
inline void device_free(device_ptr<void> block) noexcept {
  detail::device::deallocate(block.get(), detail::memory_kind::device);
}

namespace detail {

template <class T, template <class> class Derived>
struct device_allocator_base {
  using value_type = T;
  using pointer = device_ptr<T>;
  using const_pointer = device_ptr<const T>;
  using reference = device_reference<T>;
  using const_reference = device_reference<const T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  template <class U>
  struct rebind {
    using other = Derived<U>;
  };

  device_allocator_base() = default;
  template <class U>
  TANDEM_HOST_DEVICE device_allocator_base(const device_allocator_base<U, Derived>&) {}

  pointer allocate(size_type count, const_pointer /*hint*/ = nullptr) { return tandem::device_malloc<T>(count); }
  void deallocate(pointer block, size_type) noexcept { tandem::device_free(block); }

  TANDEM_HOST_DEVICE size_type max_size() const { return SIZE_MAX / sizeof(T); }
  TANDEM_HOST_DEVICE pointer address(reference item) const { return &item; }
  TANDEM_HOST_DEVICE const_pointer address(const_reference item) const { return &item; }

  friend TANDEM_HOST_DEVICE bool operator==(const Derived<T>&, const Derived<T>&) { return true; }
  friend TANDEM_HOST_DEVICE bool operator!=(const Derived<T>&, const Derived<T>&) { return false; }
};

}  // namespace detail

/// Allocates with `device_malloc`, as its resource does. It does not go through that, which is destroyed at exit.
/// Under TANDEM_POOLED_VECTORS it keeps the blocks that it frees, and reuses them.
template <class T>
class device_allocator
    : public mr::stateless_resource_allocator<T, device_ptr_memory_resource<device_memory_resource>> {
 public:
  using is_always_equal = std::true_type;
  template <class U>
  struct rebind {
    using other = device_allocator<U>;
  };

  device_allocator() = default;
  template <class U>
  TANDEM_HOST_DEVICE device_allocator(const device_allocator<U>& other)
      : device_allocator::stateless_resource_allocator(other) {}

  TANDEM_PER_BUILD device_ptr<T> allocate(std::size_t count) {
#if TANDEM_POOLS_VECTORS
    if (alignof(T) <= detail::runtime_alignment)
      return device_ptr<T>(detail::device::allocate_pooled(detail::bytes_of<T>(count)));
#endif
    return tandem::device_malloc<T>(count);
  }

  TANDEM_PER_BUILD void deallocate(device_ptr<T> block, std::size_t) noexcept {
#if TANDEM_POOLS_VECTORS
    if (alignof(T) <= detail::runtime_alignment)
      return detail::device::deallocate_pooled(device_ptr<void>(block).get());
#endif
    tandem::device_free(block);
  }
};

/// Allocates with `device_malloc`, and holds nothing.
template <class T>
class device_malloc_allocator : public detail::device_allocator_base<T, device_malloc_allocator> {
 public:
  using device_malloc_allocator::device_allocator_base::device_allocator_base;
};

/// As `device_malloc_allocator`.
template <class T>
class device_new_allocator : public detail::device_allocator_base<T, device_new_allocator> {
 public:
  using device_new_allocator::device_allocator_base::device_allocator_base;
};

TANDEM_NAMESPACE_END
