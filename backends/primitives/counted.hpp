// How one body serves ranges whose lengths stay on the device.
//
// The body sees each range at its capacity, and runs under a `counted` policy. Every primitive then cuts its first
// range short by as many items as the call's first range lacks.
#pragma once

#include <tandem/backends/common/length.hpp>
#include <tandem/execution/policy.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// `Policy` never waits, and supplies the stream, the scratch and the order.
template <class Policy>
struct TANDEM_PER_BUILD counted : execute_on_stream_nosync_base<counted<Policy>> {
  explicit counted(Policy source) : counted::execute_on_stream_nosync_base(get_stream(source)), whole(source) {}

  Policy whole;
  const index_t* missing = nullptr;
  const index_t* missing_from_second = nullptr;

  template <class T>
  friend auto get_temporary_buffer(counted& policy, std::ptrdiff_t count) {
    return detail::find_temporary_buffer<T>(policy.whole, count);
  }
  template <class Pointer>
  friend void return_temporary_buffer(counted& policy, Pointer buffer, std::ptrdiff_t count) {
    return_temporary_buffer(policy.whole, buffer, count);
  }
};

template <class Policy>
inline constexpr bool is_counted = false;
template <class Policy>
inline constexpr bool is_counted<counted<Policy>> = true;

template <class Policy>
inline constexpr bool is_reproducible<counted<Policy>> = is_reproducible<Policy>;

/// The policy for a step over a range that is not cut, such as one item.
template <class Policy>
TANDEM_HOST_DEVICE auto& whole(execution_policy<Policy>& policy) {
  if constexpr (is_counted<Policy>) {
    return detail::derived_cast(policy).whole;
  } else {
    return detail::derived_cast(policy);
  }
}

/// The policy for a step that a later one of the same body follows, so that only that one waits. A policy's own scratch
/// may not know of streams, and so keeps its waits.
TANDEM_ANY_SPACE
template <class Policy>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE decltype(auto) without_wait(execution_policy<Policy>& policy) {
  if constexpr (is_gpu_system<Policy> && !has_own_scratch<Policy> && !is_counted<Policy> && !is_reproducible<Policy>) {
    return device_nosync.on(detail::stream_of(policy));
  } else {
    return policy;
  }
}

/// The policy for a step over the call's second range.
TANDEM_ANY_SPACE
template <class Policy>
TANDEM_HOST_DEVICE decltype(auto) over_second(execution_policy<Policy>& policy) {
  if constexpr (is_counted<Policy>) {
    Policy second = detail::derived_cast(policy);
    second.missing = second.missing_from_second;
    return Policy(second);
  } else {
    return policy;
  }
}

/// The length of the call's first range, for a functor, which casts it to `index_t`.
template <class Policy>
TANDEM_HOST_DEVICE auto length_of([[maybe_unused]] const execution_policy<Policy>& policy, index_t capacity) {
  if constexpr (is_counted<Policy>) {
    return device_size{capacity, detail::derived_cast(policy).missing};
  } else {
    return capacity;
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
