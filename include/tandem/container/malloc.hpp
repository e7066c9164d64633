// Raw memory in the system of a policy. A policy may override `malloc` and `free` as it does an algorithm.
#pragma once

#include <tandem/execution/temporary_buffer.hpp>

#include <cstdlib>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy>
TANDEM_HOST_DEVICE void* malloc(execution_policy<Policy>&, std::size_t bytes) {
  if constexpr (is_gpu_system<Policy>) {
    return TANDEM_HOST_OR_KERNEL(device::allocate(bytes, memory_kind::device), ::malloc(bytes));
  } else {
    return ::malloc(bytes);
  }
}

template <class Policy, class Pointer>
TANDEM_HOST_DEVICE void free(execution_policy<Policy>&, Pointer block) {
  void* address = tandem::raw_pointer_cast(block);
  if constexpr (is_gpu_system<Policy>) {
    TANDEM_HOST_OR_KERNEL(device::deallocate(address, memory_kind::device), ::free(address));
  } else {
    ::free(address);
  }
}

}  // namespace detail::generic

/// Uninitialised room for `count` items, or bytes if T is void. If there is none, a GPU policy on the host throws
/// std::bad_alloc, and anything else returns null.
TANDEM_ANY_SPACE
template <class T = void, class Policy>
TANDEM_HOST_DEVICE pointer<T, Policy> malloc(const detail::execution_policy_base<Policy>& policy, std::size_t count) {
  constexpr std::size_t unit = sizeof(std::conditional_t<std::is_void_v<T>, char, T>);
  const std::size_t bytes = count > PTRDIFF_MAX / unit ? PTRDIFF_MAX : count * unit;  // Fails rather than wraps.
  return pointer<T, Policy>(tandem::raw_pointer_cast(malloc(detail::derived_cast(detail::strip_const(policy)), bytes)));
}

/// Frees what `malloc` returned for the same kind of policy.
TANDEM_ANY_SPACE
template <class Policy, class Pointer>
TANDEM_HOST_DEVICE void free(const detail::execution_policy_base<Policy>& policy, Pointer block) {
  free(detail::derived_cast(detail::strip_const(policy)), block);
}

TANDEM_NAMESPACE_END
