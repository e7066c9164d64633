// Sorts items that a sorting kernel cannot hold, by sorting their positions.
#pragma once

#include <tandem/backends/gpu/blocks/positions.hpp>
#include <tandem/backends/gpu/primitives/transform.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Compares positions by the keys at them.
template <class Keys, class Compare>
struct by_key_at {
  Keys keys;
  Compare comp;
  __device__ bool operator()(index_t a, index_t b) { return gpu::is_ordered(keys + a, keys + b, comp); }
};

template <class Iterator>
struct copy_aside {
  Iterator first;
  slot<iterator_value_t<Iterator>>* copies;
  const index_t* order;
  __device__ void operator()(index_t i) const {
    if (order[i] != i) copies[i].set(detail::item(first + i));
  }
};

template <class Iterator>
struct take_in_order {
  copy_aside<Iterator> aside;
  __device__ void operator()(index_t i) const {
    using T = iterator_value_t<Iterator>;
    if (aside.order[i] == i) return;
    T& copy = aside.copies[aside.order[i]].get();
    detail::item(aside.first + i) = copy;
    copy.~T();
  }
};

/// Sorts positions with `sort_order(order)`, and then moves each item that is out of place once.
template <class Iterator, class Size, class SortOrder>
void sort_by_position(call& call, Iterator first, Size size, SortOrder sort_order) {
  auto* order = call.scratch<index_t>(gpu::capacity_of(size));
  const copy_aside<Iterator> aside{first, call.scratch<slot<iterator_value_t<Iterator>>>(gpu::capacity_of(size)),
                                   order};
  gpu::copy_items(call, index_iterator(0), size, order);
  sort_order(order);
  gpu::for_each_index(call, size, aside);
  gpu::for_each_index(call, size, take_in_order<Iterator>{aside});
}

/// Calls `sort(keys, values, comp)`, with positions in place of keys or values that a kernel cannot hold, and
/// of both unless it `MayReadAll` items.
template <bool MayReadAll = true, class Keys, class Values, class Size, class Compare, class Sort>
void sort_any_items(call& call, Keys keys, Values values, [[maybe_unused]] Size size, Compare comp, Sort sort) {
  if constexpr (!MayReadAll || !is_held_in_merges<iterator_value_t<Keys>>) {
    const auto by_keys = [&](index_t* order) { sort(order, nothing{}, by_key_at<Keys, Compare>{keys, comp}); };
    if constexpr (is_given<Values>) {
      gpu::sort_by_position(call, detail::zip(keys, values), size, by_keys);
    } else {
      gpu::sort_by_position(call, keys, size, by_keys);
    }
  } else if constexpr (!is_given<Values>) {
    sort(keys, values, comp);
  } else if constexpr (!is_awkward<iterator_value_t<Values>> && sizeof(iterator_value_t<Values>) <= 32) {
    sort(keys, values, comp);
  } else {
    gpu::sort_by_position(call, values, size, [&](index_t* order) { sort(keys, order, comp); });
  }
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
