#pragma once

#include <tandem/backends/common/options.hpp>
#include <tandem/backends/gpu/blocks/wavefront.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Copies the item that `from` holds if it `exists`. Bytes are copied without asking, which costs less.
template <class T>
__device__ void copy_slot(slot<T>& to, slot<T>& from, [[maybe_unused]] bool exists = true) {
  if constexpr (std::is_trivially_copy_constructible_v<T>) {
    to = from;
  } else if (exists) {
    to.set(from.get());
  }
}

/// A thread's share of `size` items that a block reads: `lefts` from one range, and then the rest from another.
template <class T, int Threads, int Items>
struct two_ranges {
  slot<T> items[Items] = {};
  int size;

  /// The first `full_rows` items of every thread exist.
  template <class Left, class Right>
  __device__ two_ranges(const Left& left, int lefts, const Right& right, int count, int full_rows = 0) : size(count) {
    // From these two, every item lies at a constant distance, which spares the GPU its 64-bit arithmetic.
    const Left own_left = left + thread_id();
    const Right own_right = right + (thread_id() - lefts);
    [[maybe_unused]] const iterator_value_t<Left>* own = nullptr;
    if constexpr (std::is_pointer_v<Left>) own = own_left;
    TANDEM_UNROLL
    for (int k = 0; k < Items; ++k) {
      const bool is_left = k * Threads < lefts - thread_id();
      const bool exists = k < full_rows || k * Threads < size - thread_id();
      if constexpr (std::is_pointer_v<Left> && std::is_pointer_v<Right> &&
                    std::is_same_v<iterator_value_t<Left>, iterator_value_t<Right>>) {
        if (!is_left) own = own_right;
        if (exists) items[k].set(own[k * Threads]);
      } else if constexpr (std::is_same_v<Left, Right> && sizeof(Left) <= 64) {
        // One read, because in a branch of its own each would wait for its loads before the next begins.
        if (exists) items[k].set(detail::item_as<T>(Left(is_left ? own_left : own_right) + k * Threads));
      } else if (is_left) {
        items[k].set(detail::item_as<T>(own_left + k * Threads));
      } else if (exists) {
        items[k].set(detail::item_as<T>(own_right + k * Threads));
      }
    }
  }

  /// May write `Threads * Items` slots.
  __device__ void stage(slot<T>* shared) {
    TANDEM_UNROLL
    for (int k = 0; k < Items; ++k)
      gpu::copy_slot(shared[k * Threads + thread_id()], items[k], k * Threads < size - thread_id());
  }
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
