#pragma once

#include <tandem/backends/gpu/transform.hpp>
#include <tandem/backends/gpu/vendor_items.hpp>
#include <tandem/backends/sequential/sorted_pair.hpp>

#include TANDEM_VENDOR_HEADER(merge.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Writes output i by bisecting for how many of the outputs before it come from the left.
template <class Left, class Right, class Output, class Compare>
struct merge_one {
  sorted_pair<Left, Right, Compare> both;
  Output out;

  __device__ void operator()(index_t i) {
    const cut<> at = both.merge_cut(i);
    if (at.left == both.left_size || (at.right < both.right_size && both.is_right_first(at))) {
      detail::item(out + i) = detail::item(both.right + at.right);
    } else {
      detail::item(out + i) = detail::item(both.left + at.left);
    }
  }
};

template <class Left, class Right, class Output, class Compare>
void enqueue_merge(call& call, Left left, index_t left_size, Right right, index_t right_size, Output out,
                   Compare comp) {
  using T = iterator_value_t<Left>;
  const index_t size = left_size + right_size;
  if constexpr (suits_vendor<T> && std::is_same_v<T, iterator_value_t<Right>>) {
    if (size <= gpu::limited(vendor::most_merged)) {
      return call.run_vendor([&](void* storage, std::size_t& bytes) {
        return vendor::merge(storage, bytes, gpu::vendor_input<T>(left), left_size, gpu::vendor_input<T>(right),
                             right_size, gpu::vendor_output<T>(out), vendor_function<bool, Compare>{comp},
                             call.stream());
      });
    }
  }
  gpu::for_each_index(call, size,
                      merge_one<Left, Right, Output, Compare>{{left, left_size, right, right_size, comp}, out});
}

template <class Left, class Right, class Output, class Compare>
Output merge(call& call, Left left, Left left_last, Right right, Right right_last, Output out, Compare comp) {
  const index_t left_size = left_last - left;
  const index_t right_size = right_last - right;
  if (left_size + right_size == 0) return out;
  gpu::enqueue_merge(call, gpu::unwrap(left), left_size, gpu::unwrap(right), right_size, gpu::unwrap(out), comp);
  return out + (left_size + right_size);
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
