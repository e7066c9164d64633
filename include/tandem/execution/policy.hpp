// The policies: seq, host, device and device_nosync, with their streams and allocators.
#pragma once

#include <tandem/execution/stream.hpp>
#include <tandem/execution/temporary_buffer.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// A device policy that carries a stream.
template <class Derived>
class execute_on_stream_base : public device_execution_policy<Derived> {
 public:
  TANDEM_HOST_DEVICE constexpr explicit execute_on_stream_base(native_stream handle = {}) : stream_(handle) {}

  /// The same policy, with all its work, scratch and copies on `handle`.
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE Derived on(native_stream handle) const {
    Derived moved = detail::derived_cast(*this);
    static_cast<execute_on_stream_base&>(moved).stream_ = handle;
    return moved;
  }

  friend TANDEM_HOST_DEVICE native_stream get_stream(const execute_on_stream_base& policy) { return policy.stream_; }

 private:
  native_stream stream_;
};

template <class Derived>
struct execute_on_stream_nosync_base : execute_on_stream_base<Derived> {
  using execute_on_stream_base<Derived>::execute_on_stream_base;
  friend TANDEM_HOST_DEVICE bool must_perform_optional_synchronization(const execute_on_stream_nosync_base&) {
    return false;
  }
};

template <class Derived>
struct reproducible_base : execute_on_stream_base<Derived>, fixed_order {
  using execute_on_stream_base<Derived>::execute_on_stream_base;
};

template <class Derived>
struct reproducible_nosync_base : execute_on_stream_nosync_base<Derived>, fixed_order {
  using execute_on_stream_nosync_base<Derived>::execute_on_stream_nosync_base;
};

/// Presents a memory resource as an allocator of bytes.
template <class Resource>
struct resource_allocator {
  using value_type = char;
  Resource* resource;

  char* allocate(std::size_t bytes) const {
    return static_cast<char*>(tandem::raw_pointer_cast(resource->allocate(bytes, alignof(std::max_align_t))));
  }
  void deallocate(char* block, std::size_t bytes) const {
    using void_pointer = decltype(resource->allocate(bytes, 1));
    resource->deallocate(void_pointer(block), bytes, alignof(std::max_align_t));
  }
};

/// A policy of the kind `Base` that takes its scratch from an allocator, which may be a reference.
template <class Allocator, template <class> class Base>
class execute_with_allocator : public Base<execute_with_allocator<Allocator, Base>> {
  using base = Base<execute_with_allocator>;
  using unit = typename std::remove_reference_t<Allocator>::value_type;

 public:
  execute_with_allocator(Allocator allocator) : allocator_(allocator) {}
  execute_with_allocator(const base& policy, Allocator allocator) : base(policy), allocator_(allocator) {}

  std::remove_reference_t<Allocator>& get_allocator() { return allocator_; }

  template <class T>
  friend pair<T*, std::ptrdiff_t> get_temporary_buffer(execute_with_allocator& policy, std::ptrdiff_t count) {
    void* block = tandem::raw_pointer_cast(policy.allocator_.allocate(units<T>(count)));
    return {static_cast<T*>(block), count};
  }

  template <class Pointer>
  friend void return_temporary_buffer(execute_with_allocator& policy, Pointer buffer, std::ptrdiff_t count) {
    auto* block = tandem::raw_pointer_cast(buffer);
    using allocated = decltype(policy.allocator_.allocate(1));
    policy.allocator_.deallocate(allocated(reinterpret_cast<unit*>(block)), units<decltype(*block)>(count));
  }

 private:
  template <class T>
  static std::size_t units(std::ptrdiff_t count) {
    return detail::ceil_div(detail::bytes_of<T>(count), sizeof(unit));
  }

  Allocator allocator_;
};

/// The type of a named policy.
template <template <class> class Base>
struct named_policy : Base<named_policy<Base>> {
  using Base<named_policy>::Base;

  /// The same policy, with scratch from `allocator`. It refers to a non-const lvalue, and copies anything else.
  template <class Allocator, class = typename remove_cvref_t<Allocator>::value_type>
  auto operator()(Allocator&& allocator) const {
    using plain = remove_cvref_t<Allocator>;
    using held = std::conditional_t<std::is_same_v<Allocator, plain&>, plain&, plain>;
    const execute_with_allocator<held, Base> policy(allocator);
    if constexpr (is_device_system<named_policy>) {
      return policy.on(get_stream(*this));
    } else {
      return policy;
    }
  }

  /// The same policy, with scratch from a memory resource.
  template <class Resource>
  auto operator()(Resource* resource) const {
    return (*this)(resource_allocator<Resource>{resource});
  }
};

template <class Derived>
struct sequential_policy_base : execution_policy<Derived> {};

}  // namespace detail

/// Runs in the calling thread, on the host or in a kernel.
TANDEM_GLOBAL_CONSTANT detail::named_policy<detail::sequential_policy_base> seq{};

/// Runs in the calling host thread.
TANDEM_GLOBAL_CONSTANT detail::named_policy<host_execution_policy> host{};

/// Runs on the device, and returns with the work done. In a kernel it is `seq`.
TANDEM_GLOBAL_CONSTANT detail::named_policy<detail::execute_on_stream_base> device{};

/// As `device`, but waits only where the call must return something that the device computes.
TANDEM_GLOBAL_CONSTANT detail::named_policy<detail::execute_on_stream_nosync_base> device_nosync{};

/// As `device`, but reductions and plain scans give the same bits on every backend, and the by-key and segmented ones
/// the same from run to run.
TANDEM_GLOBAL_CONSTANT detail::named_policy<detail::reproducible_base> reproducible{};

/// As `reproducible`, and waits as `device_nosync` does.
TANDEM_GLOBAL_CONSTANT detail::named_policy<detail::reproducible_nosync_base> reproducible_nosync{};

namespace omp {
/// Runs on OpenMP threads, over host memory.
TANDEM_GLOBAL_CONSTANT detail::named_policy<execution_policy> par{};
}  // namespace omp

/// Gives back to the driver all the scratch memory that is kept between calls on the current device.
inline void release_scratch() { detail::device::release_scratch(); }

TANDEM_NAMESPACE_END
