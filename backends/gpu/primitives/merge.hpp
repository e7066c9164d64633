#pragma once

#include <tandem/backends/gpu/blocks/merge_chunks.hpp>
#include <tandem/backends/gpu/blocks/pack.hpp>
#include <tandem/backends/gpu/blocks/positions.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// The one type as which a merge may hold items of types L and R on their way to an `Output`, or void. Numbers are
/// converted early if the comparator and the output would both convert them alike.
template <class L, class R, class Output, class Compare, class = void>
struct merged_as : std::conditional<std::is_same_v<L, R>, L, void> {};
template <class L, class R, class T, class Compare>
struct merged_as<L, R, T*, Compare,
                 std::enable_if_t<!std::is_same_v<L, R> && std::is_arithmetic_v<L> && std::is_arithmetic_v<R>>>
    : std::conditional<std::is_same_v<T, std::common_type_t<L, R>> && sorts_by_radix<T, Compare>, T, void> {};
template <class Key, class L, class R, class Keys, class T, class Compare>
struct merged_as<tuple<Key, L>, tuple<Key, R>, zip_iterator<tuple<Keys, T*>>, on_keys<Compare>,
                 std::enable_if_t<!std::is_same_v<L, R>>>
    : std::conditional<std::is_arithmetic_v<L> && std::is_arithmetic_v<R> && std::is_arithmetic_v<T>, tuple<Key, T>,
                       void> {};

template <class T, class Left, class Right, class Output, class Compare>
struct one_merge {
  using block = block_sort<T, Compare>;
  static constexpr int capacity = block::capacity;
  struct job_type {
    merge_chunk<capacity> chunk;
  };

  Left left;
  index_t left_size;
  Right right;
  index_t right_size;
  Output out;
  Compare comp;
  index_t* cuts;

  TANDEM_HOST_DEVICE index_t count() const { return detail::ceil_div(left_size + right_size, capacity); }
  __device__ job_type job(index_t i) const {
    return i < count() ? job_type{{left_size, right_size, i, cuts}} : job_type{};
  }

  __device__ bool is_right_first(const job_type&, cut<> at) {
    return gpu::is_ordered(right + at.right, left + at.left, comp);
  }

  __device__ void load(block& merger, const job_type&, cut<> at, int lefts, int size) const {
    merger.load(left + at.left, lefts, right + at.right, size);
  }
  __device__ void store(const block& merger, const job_type& job) const {
    merger.store_merged(out + job.chunk.number * capacity);
  }
};

/// A merge only ever asks whether an item of the right comes before one of the left.
template <class Positions, class Compare>
struct right_before_left {
  Positions items;
  Compare comp;
  __device__ bool operator()(index_t right, index_t left) {
    return gpu::is_ordered(items.in_right(right), items.left + left, comp);
  }
};

template <class Left, class Right, class Output, class Compare>
void enqueue_merge(call& call, Left left, index_t left_size, Right right, index_t right_size, Output out,
                   Compare comp) {
  using T = typename merged_as<iterator_value_t<Left>, iterator_value_t<Right>, Output, Compare>::type;
  if constexpr (is_held_in_merges<T>) {
    one_merge<T, Left, Right, Output, Compare> merge{left, left_size, right, right_size, out, comp, nullptr};
    if (merge.count() > 1) merge.cuts = call.scratch<index_t>(merge.count());
    gpu::run_merges(call, merge, merge.count(), merge.count());
  } else {
    const positions<Left, Right> items{left, left_size, right};
    gpu::enqueue_merge(call, index_iterator(0), left_size, index_iterator(left_size), right_size,
                       gpu::copy_by_position<true>(items, out),
                       right_before_left<positions<Left, Right>, Compare>{items, comp});
  }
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
