// Scratch memory: the policy's own if it overrides `get_temporary_buffer`, otherwise the system's.
#pragma once

#include <tandem/execution/stream.hpp>
#include <tandem/iterator/pointer.hpp>
#include <tandem/utility/pair.hpp>

#include <cstdlib>
#include <mutex>
#include <vector>

TANDEM_NAMESPACE_BEGIN
namespace detail {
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
                                  detail::allocate_on_heap(detail::saturated_bytes_of<T>(count), alignof(T)));
  } else {
    block = detail::allocate_on_heap(
        TANDEM_HOST_OR_KERNEL(detail::bytes_of<T>(count), detail::saturated_bytes_of<T>(count)), alignof(T));
  }
  return {{static_cast<T*>(block), block != nullptr ? count : 0}};
}

template <class Policy, class Pointer>
TANDEM_HOST_DEVICE void return_temporary_buffer([[maybe_unused]] execution_policy<Policy>& policy, Pointer buffer) {
  void* block = tandem::raw_pointer_cast(buffer);
  if constexpr (is_device_apart && is_device_system<Policy>) {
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
TANDEM_PER_BUILD TANDEM_HOST_DEVICE auto find_temporary_buffer(Policy& policy, std::ptrdiff_t count) {
  using generic::get_temporary_buffer;
  return get_temporary_buffer<T>(policy, count);
}

template <class Policy>
inline constexpr bool has_own_scratch =
    !std::is_same_v<decltype(detail::find_temporary_buffer<char>(std::declval<Policy&>(), 0)),
                    generic::default_buffer<char>>;

template <class T, class Policy>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE pair<T*, std::ptrdiff_t> ask_policy(Policy& policy, std::ptrdiff_t count) {
  const auto buffer = detail::find_temporary_buffer<T>(policy, count);
  return {static_cast<T*>(tandem::raw_pointer_cast(buffer.first)), buffer.second};
}

/// Where the buffers of over-aligned items began. They may be the device's, so they cannot hold that themselves.
class buffer_starts {
 public:
  /// Never destroyed: a global's destructor may still return a buffer.
  static buffer_starts& all() {
    static auto* const immortal = new buffer_starts;
    return *immortal;
  }

  void add(const void* aligned, char* start) {
    remove(aligned);  // A pool may have taken back an earlier one by itself.
    const std::lock_guard lock(mutex_);
    buffers_.push_back({aligned, start});
  }

  /// Null for a buffer that was not added.
  char* remove(const void* aligned) {
    const std::lock_guard lock(mutex_);
    for (buffer& known : buffers_) {
      if (known.aligned != aligned) continue;
      char* const start = known.start;
      known = buffers_.back();
      buffers_.pop_back();
      return start;
    }
    return nullptr;
  }

 private:
  struct buffer {
    const void* aligned;
    char* start;
  };

  std::mutex mutex_;
  std::vector<buffer> buffers_;
};

template <class T>
inline constexpr bool is_over_aligned = alignof(std::conditional_t<std::is_void_v<T>, char, T>) > default_alignment;

/// Pools and allocators know nothing of T, so over-aligned items get a longer buffer of bytes.
template <class T, class Policy>
TANDEM_PER_BUILD pair<T*, std::ptrdiff_t> borrow_on_host(Policy& policy, std::ptrdiff_t count) {
  [[maybe_unused]] const std::conditional_t<is_gpu_system<Policy>, device::scratch_loan, native_stream> loan(
      detail::stream_of(policy));
  if constexpr (is_over_aligned<T>) {
    const std::size_t bytes = detail::bytes_of<char>(detail::bytes_of<T>(count) + alignof(T));
    char* start = detail::ask_policy<char>(policy, bytes).first;
    if (start == nullptr) return {nullptr, 0};
    void* aligned = detail::align_up(start, alignof(T));
    buffer_starts::all().add(aligned, start);
    return {static_cast<T*>(aligned), count};
  } else {
    return detail::ask_policy<T>(policy, count);
  }
}

/// Whether `items` were such a buffer, which has now gone back.
template <class T, class Policy>
TANDEM_PER_BUILD bool return_if_padded([[maybe_unused]] Policy& policy, [[maybe_unused]] T* items,
                                       [[maybe_unused]] std::ptrdiff_t count) {
  if constexpr (is_over_aligned<T>) {
    if (char* start = buffer_starts::all().remove(items)) {
      const std::ptrdiff_t bytes = count * sizeof(T) + alignof(T);
      return_temporary_buffer(policy, pointer<char, Policy>(start), bytes);
      return true;
    }
  }
  return false;
}

}  // namespace detail

/// Aligned, uninitialised room for `count` items in the policy's memory, and how many fit: 0 if there was no room.
template <class T, class Policy>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE pair<pointer<T, Policy>, std::ptrdiff_t> get_temporary_buffer(
    const detail::execution_policy_base<Policy>& policy, std::ptrdiff_t count) {
  Policy& derived = detail::derived_cast(detail::strip_const(policy));
  const auto buffer =
      TANDEM_HOST_OR_KERNEL(detail::borrow_on_host<T>(derived, count), detail::ask_policy<T>(derived, count));
  return {pointer<T, Policy>(buffer.first), buffer.second};
}

/// Gives back what `get_temporary_buffer` returned.
template <class Policy, class Pointer>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void return_temporary_buffer(const detail::execution_policy_base<Policy>& policy,
                                                                 Pointer buffer, std::ptrdiff_t count) {
  Policy& derived = detail::derived_cast(detail::strip_const(policy));
  if (TANDEM_HOST_OR_KERNEL(detail::return_if_padded(derived, tandem::raw_pointer_cast(buffer), count), false)) return;
  return_temporary_buffer(derived, buffer, count);
}

namespace detail {

[[noreturn]] TANDEM_HOST_DEVICE inline void fail_for_lack_of_scratch([[maybe_unused]] std::size_t bytes) {
  TANDEM_HOST_OR_KERNEL(detail::throw_out_of_memory(bytes, "scratch"), TANDEM_TRAP());
  __builtin_unreachable();
}

/// Owns aligned, uninitialised room for `count` items from a policy's scratch. Throws if there is none.
template <class T, class Policy, std::size_t Alignment = alignof(T)>
class TANDEM_PER_BUILD scratch_buffer {
 public:
  TANDEM_HOST_DEVICE scratch_buffer(execution_policy<Policy>& policy, index_t count)
      : policy_(policy), bytes_(count > 0 ? detail::saturated_bytes_of<T>(count) + Alignment - 1 : 0) {
    if (bytes_ == 0) return;
    if (TANDEM_HOST_OR_KERNEL(borrow_for_graph(), false)) return;
    if (bytes_ < PTRDIFF_MAX) block_ = tandem::get_temporary_buffer<char>(policy_, bytes_).first;
    if (!block_) detail::fail_for_lack_of_scratch(bytes_);
  }
  scratch_buffer(const scratch_buffer&) = delete;
  scratch_buffer& operator=(const scratch_buffer&) = delete;
  TANDEM_HOST_DEVICE ~scratch_buffer() {
    if (bytes_ != 0) tandem::return_temporary_buffer(policy_, block_, bytes_);
  }

  TANDEM_HOST_DEVICE T* data() const { return static_cast<T*>(detail::align_up(block_.get(), Alignment)); }

  /// Both must have the same policy.
  void swap(scratch_buffer& other) {
    std::swap(bytes_, other.bytes_);
    std::swap(block_, other.block_);
  }

 private:
  /// On the CPU, nothing tells whether a policy's allocator keeps what it gets back. So a graph has memory of its own.
  bool borrow_for_graph() {
    if constexpr (is_device_apart && is_device_system<Policy> && !TANDEM_HAS_GPU && has_own_scratch<Policy>) {
      const native_stream stream = detail::stream_of(policy_);
      if (!device::is_capturing(stream)) return false;
      block_ = pointer<char, Policy>(static_cast<char*>(device::allocate_scratch(std::exchange(bytes_, 0), stream)));
      device::free_scratch(block_.get(), stream, false);
    }
    return bytes_ == 0;
  }

  execution_policy<Policy>& policy_;
  std::size_t bytes_;  // 0 if there is nothing to give back.
  pointer<char, Policy> block_;
};

}  // namespace detail
TANDEM_NAMESPACE_END
