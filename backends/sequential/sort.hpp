#pragma once

#include <tandem/backends/sequential/call.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

TANDEM_ANY_SPACE
template <class Iterator, class Compare>
TANDEM_HOST_DEVICE void insertion_sort(Iterator first, index_t size, Compare& comp) {
  for (index_t i = 1; i < size; ++i) {
    iterator_value_t<Iterator> held = detail::item(first + i);
    index_t hole = i;
    for (; hole > 0; --hole) {
      auto&& before = detail::item(first + (hole - 1));
      if (!comp(held, before)) break;
      detail::item(first + hole) = before;
    }
    detail::item(first + hole) = held;
  }
}

TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class Compare>
TANDEM_HOST_DEVICE Keys sort(call<Policy>& call, Keys keys, Keys last, Values values, Compare comp) {
  if constexpr (is_given<Values>) {
    const auto items = detail::zip(keys, values);
    sequential::sort(call, items, items + (last - keys), nothing{}, on_keys<Compare>{comp});
  } else {
    sequential::insertion_sort(keys, last - keys, comp);
  }
  return last;
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
