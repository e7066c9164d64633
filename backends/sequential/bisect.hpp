// Searches within one thread, from which the parallel searches are built.
#pragma once

#include <tandem/iterator/reference.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

TANDEM_HOST_DEVICE inline void prefetch([[maybe_unused]] const volatile void* address) {
  TANDEM_HOST_OR_KERNEL(__builtin_prefetch(const_cast<const void*>(address)), void());
}

/// How many of `size` items pass `test`, given that those which do come first.
TANDEM_ANY_SPACE
template <class Iterator, class Index, class Test>
TANDEM_HOST_DEVICE Index bisect(Iterator first, Index size, const Test& test) {
  Index passed = 0;
  if constexpr (std::is_pointer_v<Iterator> && std::is_arithmetic_v<iterator_value_t<Iterator>>) {
    // A CPU would guess half the answers wrong. So it takes no branch on them, and fetches both next probes.
    for (; !TANDEM_IN_KERNEL() && size > 1; size -= size / 2) {
      detail::prefetch(first + size / 4);
      detail::prefetch(first + (size - size / 4 - 1));
      const Index skipped = size / 2 & -Index{static_cast<bool>(test(first[size / 2 - 1]))};
      first += skipped;
      passed += skipped;
    }
  }
  while (size > 0) {
    const Index half = size / 2;
    Iterator middle = tandem::next(first, half);
    auto&& item = detail::item(middle);
    if (test(item)) {
      first = ++middle;
      passed += half + 1;
      size -= half + 1;
    } else {
      size = half;
    }
  }
  return passed;
}

/// The same, in steps that grow with the logarithm of the answer rather than of `size`.
TANDEM_ANY_SPACE
template <class Iterator, class Index, class Test>
TANDEM_HOST_DEVICE Index gallop(Iterator first, Index size, const Test& test) {
  Index passed = 0;
  Index probe = 0;
  for (; probe < size; probe = 2 * probe + 1) {
    Iterator probed = first + probe;
    auto&& item = detail::item(probed);
    if (!test(item)) break;
    passed = probe + 1;
  }
  return passed + detail::bisect(first + passed, (probe < size ? probe : size) - passed, test);
}

/// Passes the items that are ordered before `value`.
template <class T, class Compare>
struct is_before {
  T& value;
  Compare& comp;
  TANDEM_ANY_SPACE
  template <class Item>
  TANDEM_HOST_DEVICE bool operator()(Item& item) const {
    return static_cast<bool>(comp(item, value));
  }
};

/// Passes those, and the items that are equivalent to it.
template <class T, class Compare>
struct is_not_after {
  T& value;
  Compare& comp;
  TANDEM_ANY_SPACE
  template <class Item>
  TANDEM_HOST_DEVICE bool operator()(Item& item) const {
    return !static_cast<bool>(comp(value, item));
  }
};

}  // namespace detail
TANDEM_NAMESPACE_END
