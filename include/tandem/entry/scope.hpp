// What holds for as long as one call runs.
#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/execution/call_order.hpp>
#include <tandem/iterator/reference.hpp>

#if defined(TANDEM_PROFILE) && TANDEM_HAS_GPU
#include TANDEM_VENDOR_HEADER(profile.hpp)
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// `last - first`. If that reads memory, `last` becomes an end that does not, and so stays put under the call's writes.
TANDEM_ANY_SPACE
template <class Iterator, class Last>
TANDEM_HOST_DEVICE index_t measure_once(const Iterator& first, Last& last) {
  const index_t size = tandem::distance<Iterator>(first, last);
  if constexpr (has_stored_offset<Iterator> && is_random_access<Iterator> && std::is_assignable_v<Last&, Iterator>) {
    last = first + size;
  }
  return size;
}

/// The size of a range that the entry point has not checked. It fixes `last` as the entry point would.
TANDEM_ANY_SPACE
template <class Iterator, class Last>
TANDEM_HOST_DEVICE index_t checked_size(const Iterator& first, Last&& last) {
  const index_t size = detail::measure_once(first, last);
  if (size < 0) TANDEM_HOST_OR_KERNEL(detail::throw_reversed_range(), TANDEM_TRAP());
  return size;
}

/// For as long as an algorithm runs, names it in errors and to profilers, and puts the host's reads in its order.
template <class Policy>
class TANDEM_PER_BUILD algorithm_scope {
  static constexpr bool uses_device = is_device_system<Policy> || is_cross_system<Policy>;

 public:
  template <class... Args>
  TANDEM_HOST_DEVICE algorithm_scope([[maybe_unused]] const char* name,
                                     [[maybe_unused]] const execution_policy_base<Policy>& policy, const Args&...) {
    // A graph on the host backend records primitives, and these arguments are read or walked outside them.
    if constexpr (has_streams<Policy> && !TANDEM_HAS_GPU &&
                  ((... || (is_wrapped_reference<Args> || has_stored_offset<Args>)) || !is_indexed<Args...>)) {
      TANDEM_HOST_OR_KERNEL(device::refuse_capture(detail::stream_of(policy)), void());
    }
    TANDEM_HOST_OR_KERNEL(enter(name, policy, (... || has_stored_offset<Args>)), void());
  }
  algorithm_scope(const algorithm_scope&) = delete;
  algorithm_scope& operator=(const algorithm_scope&) = delete;
  TANDEM_HOST_DEVICE ~algorithm_scope() { TANDEM_HOST_OR_KERNEL(leave(), void()); }

  /// Refuses a reversed first range, and fixes its end.
  template <class First, class Second, class... Rest>
  TANDEM_HOST_DEVICE static void check_range([[maybe_unused]] const char* name, [[maybe_unused]] const First& first,
                                             [[maybe_unused]] Second& last, const Rest&...) {
    if constexpr (std::is_same_v<First, Second> && is_random_access<First>) {
      if (TANDEM_IN_KERNEL() && !has_stored_offset<First>) return;
      if (detail::measure_once(first, last) >= 0) return;
      TANDEM_HOST_OR_KERNEL(detail::throw_reversed_range(current_algorithm != nullptr ? current_algorithm : name),
                            TANDEM_TRAP());
    }
  }

  /// For a call that never waits, whatever its policy.
  template <class... Args>
  void forbid_waiting(const Args&...) {
    order_.may_wait = false;
    order_.is_enqueued = true;
    if constexpr (is_cross_system<Policy>) current_order = &order_;
    if constexpr (uses_device && (... || is_wrapped_reference<Args>)) {
      throw std::invalid_argument(detail::error_message(
          "an argument is a reference to an item on the device, and this call must not wait for it; pass its value"));
    }
  }

  /// Whether a device algorithm made this call, as a part of its own work.
  bool is_nested() const { return !is_outermost_ && current_algorithm != nullptr; }

 private:
  void enter(const char* name, const execution_policy_base<Policy>& policy, bool has_offsets) {
    // A sequential algorithm's functor may call other algorithms, whose errors are their own.
    is_outermost_ = uses_device && current_algorithm == nullptr;
    if constexpr (uses_device) order_ = {device::by_name(detail::stream_of(policy)), detail::is_blocking(policy)};
    order_.is_enqueued = current_order != nullptr && current_order->is_enqueued;
    if (is_outermost_) {
#if defined(TANDEM_PROFILE) && TANDEM_HAS_GPU
      vendor::push_range(("tandem::" + std::string(name)).c_str());
#endif
      current_algorithm = name;
    }
    // Where the device is the CPU, functors run in this thread, and what they read is no argument of the call.
    outer_order_ = current_order;
    if (is_gpu_system<Policy> || has_offsets) current_order = uses_device ? &order_ : nullptr;
  }

  void leave() const {
    current_order = outer_order_;
    if (!is_outermost_) return;
    current_algorithm = nullptr;
#if defined(TANDEM_PROFILE) && TANDEM_HAS_GPU
    vendor::pop_range();
#endif
  }

  call_order order_;
  const call_order* outer_order_ = nullptr;
  bool is_outermost_ = false;
};

}  // namespace detail
TANDEM_NAMESPACE_END
