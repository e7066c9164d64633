// Brings any keys and values into a form that the vendors sort. All scratch is taken before the input is changed.
#pragma once

#include <tandem/backends/gpu/radix_keys.hpp>
#include <tandem/backends/gpu/transform.hpp>
#include <tandem/backends/gpu/vendor_items.hpp>
#include <tandem/iterator/permutation_iterator.hpp>

#include TANDEM_VENDOR_HEADER(sort.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Stands in for the values of a sort that has none.
inline constexpr nothing* no_values = nullptr;

/// A range in plain memory: the range itself if it is there already, or else a copy in scratch.
template <class Iterator>
auto* gather_for_sort([[maybe_unused]] call& call, [[maybe_unused]] Iterator first, [[maybe_unused]] index_t size) {
  if constexpr (!is_given<Iterator>) {
    return no_values;
  } else if constexpr (std::is_pointer_v<Iterator>) {
    return first;
  } else {
    auto* copy = call.scratch<iterator_value_t<Iterator>>(size);
    gpu::copy_items(call, first, size, copy);
    return copy;
  }
}

/// Moves sorted items back to their range, unless they are there.
template <class T, class Iterator>
void put_back([[maybe_unused]] call& call, [[maybe_unused]] T* sorted, [[maybe_unused]] index_t size,
              [[maybe_unused]] Iterator first) {
  if constexpr (std::is_pointer_v<Iterator>) {
    if (sorted != first) device::copy_bytes(first, sorted, size * sizeof(T), call.stream());
  } else if constexpr (is_given<Iterator>) {
    gpu::copy_items(call, sorted, size, first);
  }
}

/// The types that share a radix sort's kernels: integers of one size and sign, and values of one size.
template <class Key, class Unsigned = unsigned_of_size<sizeof(Key)>>
using radix_key_t =
    std::conditional_t<std::is_floating_point_v<Key>, Key,
                       std::conditional_t<std::is_signed_v<Key>, std::make_signed_t<Unsigned>, Unsigned>>;
template <class Value, class Unsigned = unsigned_of_size<sizeof(Value)>>
using radix_value_t =
    std::conditional_t<is_given<Value> && sizeof(Value) == sizeof(Unsigned) && alignof(Value) == alignof(Unsigned),
                       Unsigned, Value>;

/// Sorts items in plain memory, and returns where they now are.
template <class Key, class Value, class Compare>
pair<Key*, Value*> sort_plain(call& call, Key* keys, Value* values, index_t size, [[maybe_unused]] Compare comp) {
  if constexpr (sorts_by_radix<Key, Compare>) {
    using digits = radix_key_t<Key>;
    using payload = radix_value_t<Value>;
    const bit_range bits = gpu::bits_to_sort(call, keys, size);
    if (bits.begin == bits.end) return {keys, values};
    vendor::double_buffer<digits> key_buffers(reinterpret_cast<digits*>(keys), call.scratch<digits>(size));
    vendor::double_buffer<payload> value_buffers(reinterpret_cast<payload*>(values),
                                                 is_given<Value> ? call.scratch<payload>(size) : nullptr);
    call.run_vendor([&](void* storage, std::size_t& bytes) {
      constexpr bool is_descending = operation_on<Compare, Key> == operation::greater;
      return vendor::radix_sort<is_descending>(storage, bytes, key_buffers, value_buffers, size, bits.begin, bits.end,
                                               call.stream());
    });
    return {reinterpret_cast<Key*>(vendor::current(key_buffers)),
            reinterpret_cast<Value*>(vendor::current(value_buffers))};
  } else {
    if (size > vendor::most_merge_sorted) {
      throw std::length_error(detail::error_message(
          "this backend sorts at most " + std::to_string(vendor::most_merge_sorted) + " items by a comparator"));
    }
    call.run_vendor([&](void* storage, std::size_t& bytes) {
      return vendor::merge_sort(storage, bytes, keys, values, size, vendor_function<bool, Compare>{comp},
                                call.stream());
    });
    return {keys, values};
  }
}

/// Sorts tuples of integers as words, in the `Order` less or greater.
template <template <class> class Order, class Keys, class Values>
void sort_packed(call& call, Keys keys, Values values, index_t size) {
  using packing = word_packing<iterator_value_t<Keys>>;
  using word = typename packing::word;
  auto* words = call.scratch<word>(size);
  gpu::transform(call, keys, keys + size, words, typename packing::pack{}, always{});
  const auto sorted = gpu::sort_plain(call, words, gpu::gather_for_sort(call, values, size), size, Order<word>{});
  gpu::transform(call, sorted.first, sorted.first + size, keys, typename packing::unpack{}, always{});
  gpu::put_back(call, sorted.second, size, values);
}

template <class Keys, class Values, class Compare>
void sort_items(call& call, Keys keys, Values values, index_t size, Compare comp) {
  using Key = iterator_value_t<Keys>;
  if constexpr (word_packing<Key>::exists && operation_on<Compare, Key> == operation::less) {
    if (size >= least_prepared_keys) return gpu::sort_packed<less>(call, keys, values, size);
  } else if constexpr (word_packing<Key>::exists && operation_on<Compare, Key> == operation::greater) {
    if (size >= least_prepared_keys) return gpu::sort_packed<greater>(call, keys, values, size);
  }
  auto* plain_keys = gpu::gather_for_sort(call, keys, size);
  const auto sorted = gpu::sort_plain(call, plain_keys, gpu::gather_for_sort(call, values, size), size, comp);
  gpu::put_back(call, sorted.first, size, keys);
  gpu::put_back(call, sorted.second, size, values);
}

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
  gpu::for_each(call, index_iterator(0), index_iterator(size), aside);
  gpu::for_each(call, index_iterator(0), index_iterator(size), take_in_order<Iterator>{aside, order});
}

template <class Keys, class Values, class Compare>
void enqueue_sort(call& call, Keys keys, Values values, index_t size, Compare comp) {
  if constexpr (!suits_vendor<iterator_value_t<Keys>>) {
    const auto by_keys = [&](index_t* order) {
      gpu::sort_items(call, order, nothing{}, size, by_key_at<Keys, Compare>{keys, comp});
    };
    if constexpr (is_given<Values>) {
      gpu::sort_by_position(call, detail::zip(keys, values), size, by_keys);
    } else {
      gpu::sort_by_position(call, keys, size, by_keys);
    }
  } else if constexpr (!is_given<Values>) {
    gpu::sort_items(call, keys, values, size, comp);
  } else if constexpr (suits_vendor<iterator_value_t<Values>> && sizeof(iterator_value_t<Values>) <= 32) {
    gpu::sort_items(call, keys, values, size, comp);
  } else {
    gpu::sort_by_position(call, values, size, [&](index_t* order) { gpu::sort_items(call, keys, order, size, comp); });
  }
}

template <class Keys, class Values, class Compare>
Keys sort(call& call, Keys keys, Keys last, Values values, Compare comp) {
  if (last - keys > 1) gpu::enqueue_sort(call, gpu::unwrap(keys), gpu::unwrap(values), last - keys, comp);
  return last;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
