// Scratch memory: the policy's own if it overrides `get_temporary_buffer`, otherwise the system's.
#pragma once

#include <tandem/execution/stream.hpp>
#include <tandem/iterator/pointer.hpp>
#include <tandem/utility/pair.hpp>

#include <cstdlib>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Scratch is aligned for any item, and as the vendors' libraries expect.
inline constexpr std::size_t scratch_alignment = 256;

namespace generic {

/// Its type tells that a policy has not overridden the function that returns it.
template <class T>
struct default_buffer : pair<T*, std::ptrdiff_t> {};

/// Under a blocking policy, returning the block waits.
template <class Policy>
void* allocate_scratch(execution_policy<Policy>& policy, std::size_t bytes) {
  if (detail::is_blocking(policy)) device::refuse_capture(detail::stream_of(policy));
  return device::allocate_scratch(bytes, detail::stream_of(policy));
}

template <class T, class Policy>
TANDEM_HOST_DEVICE default_buffer<T> get_temporary_buffer([[maybe_unused]] execution_policy<Policy>& policy,
                                                          std::ptrdiff_t count) {
  void* block = nullptr;
  if constexpr (is_gpu_system<Policy>) {
    block = TANDEM_HOST_OR_KERNEL(generic::allocate_scratch(policy, detail::bytes_of<T>(count)),
                                  ::malloc(count * sizeof(T)));
  } else {
    block = ::malloc(TANDEM_HOST_OR_KERNEL(detail::bytes_of<T>(count), count * sizeof(T)));
  }
  return {{static_cast<T*>(block), block != nullptr ? count : 0}};
}

template <class Policy, class Pointer>
TANDEM_HOST_DEVICE void return_temporary_buffer([[maybe_unused]] execution_policy<Policy>& policy, Pointer buffer) {
  void* block = tandem::raw_pointer_cast(buffer);
  if constexpr (is_gpu_system<Policy>) {
    TANDEM_HOST_OR_KERNEL(device::free_scratch(block, detail::stream_of(policy), detail::is_blocking(policy)),
                          ::free(block));
  } else {
    ::free(block);
  }
}

/// Policies may override either this form or the one without a size.
template <class Policy, class Pointer>
TANDEM_HOST_DEVICE void return_temporary_buffer(execution_policy<Policy>& policy, Pointer buffer, std::ptrdiff_t) {
  return_temporary_buffer(detail::derived_cast(policy), buffer);
}

}  // namespace generic

template <class T, class Policy>
TANDEM_HOST_DEVICE auto find_temporary_buffer(Policy& policy, std::ptrdiff_t count) {
  using generic::get_temporary_buffer;
  return get_temporary_buffer<T>(policy, count);
}

template <class Policy>
inline constexpr bool has_own_scratch =
    !std::is_same_v<decltype(detail::find_temporary_buffer<char>(std::declval<Policy&>(), 0)),
                    generic::default_buffer<char>>;

}  // namespace detail

/// Uninitialised room for `count` items in the policy's memory, and how many fit: 0 if there was no room.
template <class T, class Policy>
TANDEM_HOST_DEVICE pair<pointer<T, Policy>, std::ptrdiff_t> get_temporary_buffer(
    const detail::execution_policy_base<Policy>& policy, std::ptrdiff_t count) {
  const auto buffer = detail::find_temporary_buffer<T>(detail::derived_cast(detail::strip_const(policy)), count);
  return {pointer<T, Policy>(tandem::raw_pointer_cast(buffer.first)), buffer.second};
}

/// Gives back what `get_temporary_buffer` returned.
template <class Policy, class Pointer>
TANDEM_HOST_DEVICE void return_temporary_buffer(const detail::execution_policy_base<Policy>& policy, Pointer buffer,
                                                std::ptrdiff_t count) {
  return_temporary_buffer(detail::derived_cast(detail::strip_const(policy)), buffer, count);
}

namespace detail {

[[noreturn]] TANDEM_HOST_DEVICE inline void fail_for_lack_of_scratch([[maybe_unused]] std::size_t bytes) {
  TANDEM_HOST_OR_KERNEL(detail::throw_out_of_memory(bytes, "scratch"), TANDEM_TRAP());
  __builtin_unreachable();
}

/// Owns aligned, uninitialised room for `count` items from a policy's scratch. Throws if there is none.
template <class T, class Policy>
class scratch_buffer {
 public:
  TANDEM_HOST_DEVICE scratch_buffer(execution_policy<Policy>& policy, index_t count)
      : policy_(policy), bytes_(count > 0 ? count * sizeof(T) + alignment - 1 : 0) {
    if (bytes_ == 0) return;
    block_ = tandem::get_temporary_buffer<char>(policy_, bytes_).first;
    if (!block_) detail::fail_for_lack_of_scratch(bytes_);
  }
  scratch_buffer(const scratch_buffer&) = delete;
  scratch_buffer& operator=(const scratch_buffer&) = delete;
  TANDEM_HOST_DEVICE ~scratch_buffer() {
    if (block_) tandem::return_temporary_buffer(policy_, block_, bytes_);
  }

  TANDEM_HOST_DEVICE T* data() const {
    return reinterpret_cast<T*>(block_.get() + -reinterpret_cast<std::uintptr_t>(block_.get()) % alignment);
  }

 private:
  static constexpr std::size_t alignment = alignof(T);
  execution_policy<Policy>& policy_;
  std::size_t bytes_;
  pointer<char, Policy> block_;
};

}  // namespace detail
TANDEM_NAMESPACE_END
