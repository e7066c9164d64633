// std::unique_ptr over memory from an allocator.
#pragma once

#include <tandem/container/device_allocator.hpp>
#include <tandem/container/vector_storage.hpp>

#include <memory>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class T, class Allocator>
using rebound_allocator_t = typename std::allocator_traits<remove_cvref_t<Allocator>>::template rebind_alloc<T>;

/// Whether items at a `Pointer` live where the host cannot construct them.
template <class Pointer>
inline constexpr bool is_beyond_host =
    is_gpu_system<iterator_system_t<Pointer>>&& is_wrapped_reference<iterator_reference_t<Pointer>>;

template <class Allocator, class Pointer>
TANDEM_PER_BUILD void destroy_owned(Allocator& allocator, Pointer items, std::size_t count) {
  if constexpr (is_beyond_host<Pointer>) {
    item_lifetimes<iterator_value_t<Pointer>, Allocator>::destroy(allocator, items, count);
  } else {
    while (count > 0) std::allocator_traits<Allocator>::destroy(allocator, tandem::raw_pointer_cast(items) + --count);
  }
}

/// Constructs each of `count` items from `args`.
template <class Allocator, class Pointer, class... Args>
TANDEM_PER_BUILD void construct_owned(Allocator& allocator, Pointer items, std::size_t count, Args&&... args) {
  if constexpr (is_beyond_host<Pointer>) {
    tandem::uninitialized_fill_n(items, count, iterator_value_t<Pointer>(std::forward<Args>(args)...));
  } else {
    std::size_t done = 0;
    try {
      for (; done < count; ++done) {
        std::allocator_traits<Allocator>::construct(allocator, tandem::raw_pointer_cast(items) + done,
                                                    std::forward<Args>(args)...);
      }
    } catch (...) {
      detail::destroy_owned(allocator, items, done);
      throw;
    }
  }
}

}  // namespace detail

/// Destroys `count` items, unless they are `Uninitialized`, and gives them back to an allocator.
template <class T, class Allocator, bool Uninitialized = false>
class array_allocator_delete {
 public:
  using allocator_type = detail::rebound_allocator_t<T, Allocator>;
  using pointer = typename std::allocator_traits<allocator_type>::pointer;

  array_allocator_delete(const allocator_type& allocator, std::size_t count) : allocator_(allocator), count_(count) {}

  TANDEM_PER_BUILD void operator()(pointer items) {
    if (items == nullptr) return;
    try {
      if constexpr (!Uninitialized) detail::destroy_owned(allocator_, items, count_);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a device that has failed runs no destructors.
    }
    allocator_.deallocate(items, count_);
  }

  allocator_type& get_allocator() noexcept { return allocator_; }
  const allocator_type& get_allocator() const noexcept { return allocator_; }
  void swap(array_allocator_delete& other) noexcept { std::swap(*this, other); }

 private:
  allocator_type allocator_;
  std::size_t count_;
};

/// As `array_allocator_delete`, for one item.
template <class T, class Allocator, bool Uninitialized = false>
struct allocator_delete : array_allocator_delete<T, Allocator, Uninitialized> {
  allocator_delete(const detail::rebound_allocator_t<T, Allocator>& allocator)
      : allocator_delete::array_allocator_delete(allocator, 1) {}
  template <class U, class OtherAllocator>
  allocator_delete(const allocator_delete<U, OtherAllocator, Uninitialized>& other)
      : allocator_delete::array_allocator_delete(other.get_allocator(), 1) {}
};

template <class T, class Allocator>
using uninitialized_allocator_delete = allocator_delete<T, Allocator, true>;
template <class T, class Allocator>
using uninitialized_array_allocator_delete = array_allocator_delete<T, Allocator, true>;

/// Owns room for one item.
template <class T, class Allocator>
TANDEM_PER_BUILD auto uninitialized_allocate_unique(const Allocator& allocator) {
  uninitialized_allocator_delete<T, detail::rebound_allocator_t<T, Allocator>> deleter(allocator);
  const auto room = deleter.get_allocator().allocate(1);
  return std::unique_ptr<T, decltype(deleter)>(room, deleter);
}

/// Owns room for `count` items.
template <class T, class Allocator, class Size>
TANDEM_PER_BUILD auto uninitialized_allocate_unique_n(const Allocator& allocator, Size count) {
  uninitialized_array_allocator_delete<T, detail::rebound_allocator_t<T, Allocator>> deleter(allocator, count);
  const auto room = deleter.get_allocator().allocate(count);
  return std::unique_ptr<T[], decltype(deleter)>(room, deleter);
}

/// Owns one item, constructed from `args`. In memory that the host cannot reach, it is a copy of one that the host
/// made.
template <class T, class Allocator, class... Args>
TANDEM_PER_BUILD auto allocate_unique(const Allocator& allocator, Args&&... args) {
  auto room = tandem::uninitialized_allocate_unique<T>(allocator);
  allocator_delete<T, detail::rebound_allocator_t<T, Allocator>> deleter(room.get_deleter().get_allocator());
  detail::construct_owned(deleter.get_allocator(), room.get(), 1, std::forward<Args>(args)...);
  return std::unique_ptr<T, decltype(deleter)>(room.release(), deleter);
}

/// Owns `count` items, each constructed from `args`.
template <class T, class Allocator, class Size, class... Args>
TANDEM_PER_BUILD auto allocate_unique_n(const Allocator& allocator, Size count, Args&&... args) {
  auto room = tandem::uninitialized_allocate_unique_n<T>(allocator, count);
  array_allocator_delete<T, detail::rebound_allocator_t<T, Allocator>> deleter(room.get_deleter().get_allocator(),
                                                                               count);
  detail::construct_owned(deleter.get_allocator(), room.get(), count, args...);
  return std::unique_ptr<T[], decltype(deleter)>(room.release(), deleter);
}

/// Owns one item in device memory, a copy of `T(args...)`.
template <class T, class... Args>
TANDEM_PER_BUILD auto device_make_unique(Args&&... args) {
  return tandem::allocate_unique<T>(device_allocator<T>(), std::forward<Args>(args)...);
}

TANDEM_NAMESPACE_END
