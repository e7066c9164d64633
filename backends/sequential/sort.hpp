#pragma once

#include <tandem/backends/sequential/merge_sort.hpp>
#include <tandem/backends/sequential/radix_sort.hpp>
#include <tandem/iterator/contiguous.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// The items that a sort moves: keys, or tuples of a key and its value.
TANDEM_ANY_SPACE
template <class Keys, class Values>
TANDEM_HOST_DEVICE auto items_to_sort(Keys keys, [[maybe_unused]] Values values) {
  if constexpr (is_given<Values>) {
    return detail::zip(tandem::try_unwrap_contiguous_iterator(keys), tandem::try_unwrap_contiguous_iterator(values));
  } else {
    return tandem::try_unwrap_contiguous_iterator(keys);
  }
}

template <class Values, class Compare>
using item_order_t = std::conditional_t<is_given<Values>, on_keys<Compare>, Compare>;

/// The radix sort's counters are too large for a kernel, which is the only place where a GPU policy gets here.
template <class Policy, class T, class Compare>
inline constexpr bool has_radix_sort = radix_order<T, Compare>::exists && !is_gpu_system<Policy> && !TANDEM_DEVICE_PASS;

template <class Policy, class T, class Compare>
TANDEM_HOST_DEVICE bool prefers_radix_sort(index_t size) {
  constexpr index_t least_size = 32 * sizeof(typename radix_order<T, Compare>::rank_type);
  return has_radix_sort<Policy, T, Compare> && size > least_size && !TANDEM_IN_KERNEL();
}

/// How many items of scratch a sort needs: `size` at most.
template <class Policy, class T, class Compare>
TANDEM_HOST_DEVICE index_t spare_items_for(index_t size) {
  return sequential::prefers_radix_sort<Policy, T, Compare>(size) ? size : merge_plan(size).spare_items;
}

/// `spare` is raw memory for `spare_items_for(size)` items.
TANDEM_ANY_SPACE
template <class Policy, class Iterator, class T, class Compare>
TANDEM_HOST_DEVICE void sort_items(Iterator items, index_t size, T* spare, const Compare& comp) {
  const live_items<T> alive(spare, sequential::spare_items_for<Policy, T, Compare>(size), items);
  if constexpr (has_radix_sort<Policy, T, Compare>) {
    if (sequential::prefers_radix_sort<Policy, T, Compare>(size)) {
      return sequential::radix_sort<radix_order<T, Compare>>(items, size, spare);
    }
  }
  sequential::merge_sort(items, size, spare, comp);
}

TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class Compare>
TANDEM_HOST_DEVICE Keys sort(call<Policy>& call, Keys keys, Keys last, Values values, Compare comp) {
  const index_t size = last - keys;
  if (size < 2) return last;
  auto items = sequential::items_to_sort(keys, values);
  using T = iterator_value_t<decltype(items)>;
  using order = item_order_t<Values, Compare>;
  const scratch_buffer<T, Policy> spare(call.policy, sequential::spare_items_for<Policy, T, order>(size));
  sequential::sort_items<Policy>(items, size, spare.data(), order{comp});
  return last;
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
