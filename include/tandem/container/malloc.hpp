// Raw memory in the system of a policy. A policy may override `malloc` and `free` as it does an algorithm.
#pragma once

#include <tandem/execution/temporary_buffer.hpp>

#include <cstdlib>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Policy>
TANDEM_HOST_DEVICE void* allocate_in_system(std::size_t bytes, std::size_t alignment) {
  if constexpr (is_gpu_system<Policy>) {
    return TANDEM_HOST_OR_KERNEL(device::allocate(bytes, memory_kind::device, alignment),
                                 detail::allocate_on_heap(bytes, alignment));
  } else {
    return detail::allocate_on_heap(bytes, alignment);
  }
}

namespace rival {

/// Ties with `generic::malloc`, so that a call from here is valid only if the policy has a better one.
template <class Policy>
void malloc(execution_policy<Policy>&, std::size_t);
template <class Policy>
using own_malloc_t = decltype(malloc(std::declval<Policy&>(), std::size_t{}));

}  // namespace rival

namespace generic {

template <class Policy>
TANDEM_HOST_DEVICE void* malloc(execution_policy<Policy>&, std::size_t bytes) {
  return detail::allocate_in_system<Policy>(bytes, default_alignment);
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

}  // namespace generic
}  // namespace detail

/// Uninitialised room for `count` items, or bytes if T is void. If there is none, a GPU policy on the host throws
/// std::bad_alloc, and anything else returns null. A policy's own `malloc` is not told the alignment, so a block of
/// its that misses that of an over-aligned T goes back, and null is returned.
TANDEM_ANY_SPACE
template <class T = void, class Policy>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE pointer<T, Policy> malloc(const detail::execution_policy_base<Policy>& policy,
                                                              std::size_t count) {
  using unit = std::conditional_t<std::is_void_v<T>, char, T>;
  const std::size_t bytes = detail::saturated_bytes_of<unit>(count);
  if constexpr (detail::is_over_aligned<T> && !detail::is_valid<detail::rival::own_malloc_t, Policy>) {
    return pointer<T, Policy>(detail::allocate_in_system<Policy>(bytes, alignof(T)));
  } else {
    Policy& derived = detail::derived_cast(detail::strip_const(policy));
    void* block = tandem::raw_pointer_cast(malloc(derived, bytes));
    if constexpr (detail::is_over_aligned<T>) {
      if (block != detail::align_up(block, alignof(T))) {
        free(derived, pointer<T, Policy>(block));
        block = nullptr;
      }
    }
    return pointer<T, Policy>(block);
  }
}

/// Frees what `malloc` returned for the same kind of policy.
TANDEM_ANY_SPACE
template <class Policy, class Pointer>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void free(const detail::execution_policy_base<Policy>& policy, Pointer block) {
  free(detail::derived_cast(detail::strip_const(policy)), block);
}

TANDEM_NAMESPACE_END
