// Sorts items that a sorting kernel cannot hold, by sorting their positions.
#pragma once

#include <tandem/backends/gpu/nan_last.hpp>
#include <tandem/backends/gpu/transform.hpp>
#include <tandem/backends/gpu/vendor_items.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Compares positions by the keys at them.
template <class Keys, class Compare>
struct by_key_at {
  Keys keys;
  Compare comp;
  TANDEM_HOST_DEVICE bool operator()(index_t a, index_t b) {
    auto&& key_a = detail::item(keys + a);
    auto&& key_b = detail::item(keys + b);
    return static_cast<bool>(comp(key_a, key_b));
  }
};

template <class Iterator>
struct copy_aside {
  Iterator first;
  slot<iterator_value_t<Iterator>>* copies;
  __device__ void operator()(index_t i) const { copies[i].set(detail::item(first + i)); }
};

template <class Iterator>
struct take_in_order {
  copy_aside<Iterator> aside;
  const index_t* order;
  __device__ void operator()(index_t i) const {
    using T = iterator_value_t<Iterator>;
    T& copy = aside.copies[order[i]].get();
    detail::item(aside.first + i) = copy;
    copy.~T();
  }
};

/// Sorts positions with `sort_order(order)`, and then moves each item once.
template <class Iterator, class SortOrder>
void sort_by_position(call& call, Iterator first, index_t size, SortOrder sort_order) {
  const copy_aside<Iterator> aside{first, call.scratch<slot<iterator_value_t<Iterator>>>(size)};
  auto* order = call.scratch<index_t>(size);
  gpu::copy_items(call, index_iterator(0), size, order);
  sort_order(order);
  gpu::for_each_index(call, size, aside);
  gpu::for_each_index(call, size, take_in_order<Iterator>{aside, order});
}

/// Calls `sort(keys, values, comp)`, with positions in place of the keys or the values if those are awkward.
template <class Keys, class Values, class Compare, class Sort>
void sort_any_items(call& call, Keys keys, Values values, [[maybe_unused]] index_t size, Compare comp, Sort sort) {
  if constexpr (!suits_vendor<iterator_value_t<Keys>>) {
    auto precedes = gpu::with_nan_last<iterator_value_t<Keys>>(comp);
    const auto by_keys = [&](index_t* order) {
      sort(order, nothing{}, by_key_at<Keys, decltype(precedes)>{keys, precedes});
    };
    if constexpr (is_given<Values>) {
      gpu::sort_by_position(call, detail::zip(keys, values), size, by_keys);
    } else {
      gpu::sort_by_position(call, keys, size, by_keys);
    }
  } else if constexpr (!is_given<Values>) {
    sort(keys, values, comp);
  } else if constexpr (suits_vendor<iterator_value_t<Values>> && sizeof(iterator_value_t<Values>) <= 32) {
    sort(keys, values, comp);
  } else {
    gpu::sort_by_position(call, values, size, [&](index_t* order) { sort(keys, order, comp); });
  }
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
