#pragma once

#include <tandem/utility/traits.hpp>

TANDEM_NAMESPACE_BEGIN

/// Exchanges two objects. With two types and an empty pack it yields, in an unqualified call, to any other `swap`.
TANDEM_ANY_SPACE
template <class T, class U, class... NoMore, detail::require<std::is_same_v<T, U> && sizeof...(NoMore) == 0> = 0>
TANDEM_HOST_DEVICE constexpr void swap(T& a, U& b, NoMore...) {
  if constexpr (std::is_array_v<T>) {
    for (std::size_t i = 0; i < std::extent_v<T>; ++i) swap(a[i], b[i]);
  } else if constexpr (detail::is_tuple<T>) {
    a.swap(b);  // Its elements may be references.
  } else {
    T held = std::move(a);
    a = std::move(b);
    b = std::move(held);
  }
}

namespace detail {

/// Swaps through the items' own `swap`, if they have one. Takes proxy references too.
template <class A, class B>
TANDEM_HOST_DEVICE constexpr void swap_items(A&& a, B&& b) {
  using tandem::swap;
  swap(std::forward<A>(a), std::forward<B>(b));
}

}  // namespace detail
TANDEM_NAMESPACE_END
