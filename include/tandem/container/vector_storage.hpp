// A vector's memory, and the lives of the items in it.
#pragma once

#include <tandem/algorithm/uninitialized.hpp>

#include <cstring>
#include <memory>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Allocator, class... Args>
using construct_hook_t = decltype(std::declval<Allocator&>().construct(std::declval<Args>()...));
template <class Allocator, class Address>
using destroy_hook_t = decltype(std::declval<Allocator&>().destroy(std::declval<Address>()));

/// Lets the threads of `System` call an allocator's hooks. A kernel gets its bytes, as only the host may copy it.
template <class Allocator, class System, bool IsGpu = is_gpu_system<System>>
struct allocator_handle {
  allocator_handle() = default;
  explicit allocator_handle(Allocator& allocator) : address(tandem::addressof(allocator)) {}
  TANDEM_HOST_DEVICE Allocator& get() const { return *address; }
  Allocator* address;
};
template <class Allocator, class System>
struct allocator_handle<Allocator, System, true> {
  allocator_handle() = default;
  explicit allocator_handle(Allocator& allocator) {
    std::memcpy(copy.bytes, static_cast<void*>(tandem::addressof(allocator)), sizeof(copy));
  }
  TANDEM_HOST_DEVICE Allocator& get() const { return copy.get(); }
  mutable slot<Allocator> copy;
};

template <class Handle>
struct construct_by_hook {
  Handle allocator;
  TANDEM_ANY_SPACE
  template <class T, class... Args>
  TANDEM_HOST_DEVICE void operator()(T* address, Args&&... args) const {
    allocator.get().construct(address, std::forward<Args>(args)...);
  }
};

template <class Handle>
struct destroy_by_hook {
  Handle allocator;
  TANDEM_ANY_SPACE
  template <class T>
  TANDEM_HOST_DEVICE void operator()(T* address) const {
    allocator.get().destroy(address);
  }
};

/// Constructs and destroys items as `Allocator` asks, in the system of its pointers.
template <class T, class Allocator>
struct TANDEM_PER_BUILD item_lifetimes {
  using pointer = typename std::allocator_traits<Allocator>::pointer;
  using system = iterator_system_t<pointer>;
  using handle = allocator_handle<Allocator, system>;

  template <template <class...> class Hook, class... Args>
  static constexpr bool has = !std::is_same_v<Allocator, std::allocator<T>> && is_valid<Hook, Allocator, T*, Args...>;

  /// The function object that constructs an item from `Args`.
  template <class... Args>
  static auto constructor([[maybe_unused]] Allocator& allocator) {
    if constexpr (has<construct_hook_t, Args...>) {
      return construct_by_hook<handle>{handle(allocator)};
    } else {
      return construct_in_place{};
    }
  }

  /// The function object that destroys an item.
  static auto destructor([[maybe_unused]] Allocator& allocator) {
    if constexpr (has<destroy_hook_t>) {
      return destroy_by_hook<handle>{handle(allocator)};
    } else {
      return destroy_in_place{};
    }
  }

  static void destroy([[maybe_unused]] Allocator& allocator, [[maybe_unused]] pointer first,
                      [[maybe_unused]] std::size_t count) {
    if constexpr (has<destroy_hook_t> || !std::is_trivially_destructible_v<T>) {
      if (count == 0) return;
      T* start = tandem::raw_pointer_cast(first);
      const auto destroy_with = [&](auto policy) {
        primitive::for_each(policy, start, start + count,
                            on_address<decltype(destructor(allocator))>{destructor(allocator)});
      };
      if constexpr (is_gpu_system<system>) {
        // A vector may outlast the time for which its device was current.
        [[maybe_unused]] const device::owner_scope owner(start);
        const auto stream = device::substitute_for_default_stream();
        stream ? destroy_with(tandem::device.on(*stream)) : destroy_with(system{});
      } else {
        destroy_with(system{});
      }
    }
  }
};

/// A block of fixed capacity from an allocator, whose first `size()` items are constructed.
template <class T, class Allocator>
class vector_storage {
  using traits = std::allocator_traits<Allocator>;
  using lifetimes = item_lifetimes<T, Allocator>;

 public:
  using pointer = typename traits::pointer;
  using system = iterator_system_t<pointer>;

  explicit vector_storage(const Allocator& allocator) : allocator_(allocator) {}
  TANDEM_PER_BUILD vector_storage(const Allocator& allocator, std::size_t capacity)
      : allocator_(allocator), capacity_(capacity) {
    check_room(0, capacity);
    if (capacity > 0) data_ = allocator_.allocate(capacity);
  }
  vector_storage(vector_storage&& other) noexcept : allocator_(other.allocator_) { swap_blocks(other); }
  TANDEM_PER_BUILD ~vector_storage() {
    try {
      truncate(0);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a device that has failed runs no destructors.
    }
    if (capacity_ > 0) allocator_.deallocate(data_, capacity_);
  }

  TANDEM_HOST_DEVICE pointer data() const { return data_; }
  TANDEM_HOST_DEVICE std::size_t size() const { return size_; }
  TANDEM_HOST_DEVICE std::size_t capacity() const { return capacity_; }
  const Allocator& allocator() const { return allocator_; }

  std::size_t max_size() const {
    const std::size_t addressable = PTRDIFF_MAX / sizeof(T);
    return detail::clamp<std::size_t>(traits::max_size(allocator_), 0, addressable);
  }

  void check_room(std::size_t size, std::size_t more) const {
    if (more <= max_size() - size) return;
    throw std::length_error(detail::error_message("a vector of " + std::to_string(size) + " items cannot take " +
                                                  std::to_string(more) + " more: max_size() is " +
                                                  std::to_string(max_size())));
  }

  void swap_blocks(vector_storage& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }
  void swap_allocators(vector_storage& other) { std::swap(allocator_, other.allocator_); }

  TANDEM_PER_BUILD void truncate(std::size_t size) {
    const std::size_t dropped = std::exchange(size_, size) - size;
    lifetimes::destroy(allocator_, data_ + size, dropped);
  }

  // Each of the following needs room for `count` more items. One that throws adds none.

  template <class Input>
  TANDEM_PER_BUILD void append_copies(Input first, std::size_t count) {
    tandem::copy_n(first, count, output<item_t<Input>>());
    size_ += count;
  }

  TANDEM_PER_BUILD void append_filled(std::size_t count, const T& value) {
    system policy;
    detail::construct_n(policy, output<const T&>(), count, value);
    size_ += count;
  }

  /// Appends items constructed as `T()` does.
  TANDEM_PER_BUILD void append_values(std::size_t count) {
    system policy;
    if constexpr (lifetimes::template has<construct_hook_t> || !is_gpu_system<system>) {
      detail::construct_n(policy, constructing_end<>(), count, no_arguments{});
    } else {
      detail::value_construct_from_host(policy, tandem::raw_pointer_cast(data_) + size_, count);
    }
    size_ += count;
  }

  void append_raw(std::size_t count) { size_ += count; }

 private:
  /// The output that appends items constructed from `Args`.
  template <class... Args>
  TANDEM_PER_BUILD auto constructing_end() {
    auto construct = lifetimes::template constructor<Args...>(allocator_);
    auto destroy = lifetimes::destructor(allocator_);
    return constructing_iterator<pointer, decltype(construct), decltype(destroy)>(data_ + size_, construct, destroy);
  }

  /// Where assigning a `Source` appends an item.
  template <class Source>
  TANDEM_PER_BUILD auto output() {
    if constexpr (!lifetimes::template has<construct_hook_t, Source> && constructs_by_assignment<pointer, Source>) {
      return pointer(data_ + size_);
    } else {
      return constructing_end<Source>();
    }
  }

  Allocator allocator_;
  pointer data_{};
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace detail
TANDEM_NAMESPACE_END
