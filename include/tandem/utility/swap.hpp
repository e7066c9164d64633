#pragma once

#include <tandem/utility/traits.hpp>

TANDEM_NAMESPACE_BEGIN

/// Exchanges two objects. It takes two types so that, in an unqualified call, any other `swap` is preferred.
TANDEM_ANY_SPACE
template <class T, class U, detail::require<std::is_same_v<T, U>> = 0>
TANDEM_HOST_DEVICE constexpr void swap(T& a, U& b) {
  if constexpr (std::is_array_v<T>) {
    for (std::size_t i = 0; i < std::extent_v<T>; ++i) swap(a[i], b[i]);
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
