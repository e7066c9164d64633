#pragma once

#include <tandem/backends/sequential/merge_sort.hpp>
#include <tandem/backends/sequential/radix_sort.hpp>
#include <tandem/iterator/contiguous.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// Sorts items of type T by the faster method. A GPU policy gets here only in a kernel, so it never compiles the radix
/// sort, whose counters would not fit there.
template <class Policy, class T, class Compare>
struct sorter {
  using order = radix_order<T, Compare>;
  static constexpr bool has_radix = order::exists && !is_gpu_system<Policy>;

  TANDEM_HOST_DEVICE static bool prefers_radix(index_t size) {
    constexpr index_t least_size = 32 * sizeof(typename order::rank_type);
    return has_radix && size > least_size && !TANDEM_IN_KERNEL();
  }

  TANDEM_HOST_DEVICE static index_t spare_items(index_t size) {
    return prefers_radix(size) ? size : merge_plan(size).spare_items;
  }

  TANDEM_ANY_SPACE
  template <class Iterator>
  TANDEM_HOST_DEVICE static void sort(Iterator items, index_t size, T* spare, const Compare& comp) {
    if constexpr (has_radix && !TANDEM_DEVICE_PASS) {
      if (prefers_radix(size)) return sequential::radix_sort<order>(items, size, spare);
    }
    sequential::merge_sort(items, size, spare, comp);
  }
};

TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class Compare>
TANDEM_HOST_DEVICE Keys sort(call<Policy>& call, Keys keys, Keys last, Values values, Compare comp) {
  const index_t size = last - keys;
  if (size < 2) return last;
  const auto items = tandem::try_unwrap_contiguous_iterator(keys);
  if constexpr (is_given<Values>) {
    const auto pairs = detail::zip(items, tandem::try_unwrap_contiguous_iterator(values));
    sequential::sort(call, pairs, pairs + size, nothing{}, on_keys<Compare>{comp});
  } else {
    using T = iterator_value_t<Keys>;
    using method = sorter<Policy, T, Compare>;
    const scratch_items<T, Policy> spare(call.policy, method::spare_items(size), items);
    method::sort(items, size, spare.data(), comp);
  }
  return last;
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
