// The policies: seq, host, device and device_nosync, with their streams and allocators.
#pragma once

#include <tandem/container/resource_allocator.hpp>
#include <tandem/execution/stream.hpp>
#include <tandem/execution/temporary_buffer.hpp>

#include <memory>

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

  /// The same, for a class that holds the handle, such as libcu++'s `stream_ref`.
  template <class Holder, require<std::is_same_v<decltype(std::declval<const Holder&>().get()), native_stream>> = 0>
  Derived on(const Holder& holder) const {
    return on(holder.get());
  }

  friend TANDEM_HOST_DEVICE native_stream get_stream(const execute_on_stream_base& policy) { return policy.stream_; }

 private:
  native_stream stream_;
};

template <class Derived>
struct execute_on_stream_nosync_base : execute_on_stream_base<Derived> {
  using execute_on_stream_base<Derived>::execute_on_stream_base;
  friend TANDEM_HOST_DEVICE bool must_perform_optional_stream_synchronization(const execute_on_stream_nosync_base&) {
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

/// The allocator from which to take scratch: one of `void` is rebound to bytes.
template <class Allocator>
decltype(auto) allocator_of_units(Allocator& allocator) {
  if constexpr (std::is_void_v<typename Allocator::value_type>) {
    return typename std::allocator_traits<Allocator>::template rebind_alloc<char>(allocator);
  } else {
    return allocator;
  }
}

/// A policy of the kind `Base` that takes its scratch from an allocator, which may be a reference.
template <class Allocator, template <class> class Base>
class execute_with_allocator : public Base<execute_with_allocator<Allocator, Base>> {
  using base = Base<execute_with_allocator>;

 public:
  execute_with_allocator(Allocator allocator) : allocator_(std::forward<Allocator>(allocator)) {}
  execute_with_allocator(const base& policy, Allocator allocator)
      : base(policy), allocator_(std::forward<Allocator>(allocator)) {}

  std::remove_reference_t<Allocator>& get_allocator() { return allocator_; }

  template <class T>
  friend pair<T*, std::ptrdiff_t> get_temporary_buffer(execute_with_allocator& policy, std::ptrdiff_t count) {
    auto&& source = detail::allocator_of_units(policy.allocator_);
    void* block = tandem::raw_pointer_cast(source.allocate(units<T>(source, count)));
    return {static_cast<T*>(block), count};
  }

  template <class Pointer>
  friend void return_temporary_buffer(execute_with_allocator& policy, Pointer buffer, std::ptrdiff_t count) {
    auto&& source = detail::allocator_of_units(policy.allocator_);
    auto* block = tandem::raw_pointer_cast(buffer);
    using unit = typename remove_cvref_t<decltype(source)>::value_type;
    using allocated = decltype(source.allocate(1));
    source.deallocate(allocated(reinterpret_cast<unit*>(block)), units<decltype(*block)>(source, count));
  }

 private:
  template <class T, class Source>
  static std::size_t units(const Source&, std::ptrdiff_t count) {
    return detail::ceil_div(detail::bytes_of<T>(count), sizeof(typename Source::value_type));
  }

  Allocator allocator_;
};

/// Makes policies of the kind `Base` that take their scratch from somewhere else.
template <template <class> class Base>
struct allocator_aware_execution_policy {
  /// From `allocator`. The policy refers to a non-const lvalue, and keeps a copy of anything else.
  template <class Allocator, class Plain = remove_cvref_t<Allocator>, require<std::is_class_v<Plain>> = 0>
  auto operator()(Allocator&& allocator) const {
    using held = std::conditional_t<std::is_same_v<Allocator, Plain&>, Plain&, Plain>;
    return execute_with_allocator<held, Base>(std::forward<Allocator>(allocator));
  }

  /// From a memory resource.
  template <class Resource>
  auto operator()(Resource* resource) const {
    return (*this)(mr::allocator<std::max_align_t, Resource>(resource));
  }
};

/// The type of a named policy.
template <template <class> class Base>
struct named_policy : Base<named_policy<Base>> {
  using Base<named_policy>::Base;

  /// The same policy, with scratch from an allocator or a memory resource.
  template <class Source>
  auto operator()(Source&& source) const {
    auto policy = allocator_aware_execution_policy<Base>()(std::forward<Source>(source));
    if constexpr (is_kind_of<named_policy, execute_on_stream_base>) {
      return policy.on(get_stream(*this));
    } else {
      return policy;
    }
  }
};

/// Every other policy converts to this one.
template <class Derived>
struct sequential_policy_base : execution_policy<Derived> {
  using tag_type = named_policy<detail::sequential_policy_base>;
  sequential_policy_base() = default;
  template <class Other>
  TANDEM_HOST_DEVICE constexpr sequential_policy_base(const execution_policy<Other>&) {}
};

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
