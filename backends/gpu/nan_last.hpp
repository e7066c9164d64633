// Makes `less` or `greater` an order on keys that may be NaN, without which merges lose items.
#pragma once

#include <tandem/utility/operation.hpp>
#include <tandem/utility/pair.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Floats, the vendors' 16-bit floats, and tuples and pairs that hold one.
template <class T>
inline constexpr bool may_be_nan = std::is_floating_point_v<T> ||
                                   (std::is_class_v<T> && sizeof(T) == 2 && std::is_convertible_v<T, float>);
template <class... Ts>
inline constexpr bool may_be_nan<tuple<Ts...>> = (... || may_be_nan<Ts>);
template <class First, class Second>
inline constexpr bool may_be_nan<pair<First, Second>> = may_be_nan<First> || may_be_nan<Second>;

/// `Order` is `less<>` or `greater<>`.
template <class Key, class Order>
struct nan_last {
  template <std::size_t I = 0>
  TANDEM_HOST_DEVICE bool operator()(const Key& a, const Key& b) const {
    if constexpr (!may_be_nan<Key>) {
      return Order{}(a, b);
    } else if constexpr (std::is_floating_point_v<Key>) {
      // Here and for tuples all is worked out before anything is chosen, because branches would cost more.
      const bool is_not_before = std::is_same_v<Order, less<>> ? a >= b : a <= b;
      return static_cast<bool>(int{!is_not_before} & int{!__builtin_isnan(a)});
    } else if constexpr (!is_valid<indices_of, Key>) {
      return Order{}(a, b) || (__builtin_isnan(static_cast<float>(b)) && !__builtin_isnan(static_cast<float>(a)));
    } else if constexpr (I == tuple_size_v<Key>) {
      return false;
    } else {
      const nan_last<tuple_element_t<I, Key>, Order> precedes{};
      const bool is_before = precedes(tandem::get<I>(a), tandem::get<I>(b));
      const bool is_after = precedes(tandem::get<I>(b), tandem::get<I>(a));
      const bool rest_is_before = operator()<I + 1>(a, b);
      return static_cast<bool>(int{is_before} | (int{rest_is_before} & int{!is_after}));
    }
  }
};

template <class Key, class Compare>
auto with_nan_last([[maybe_unused]] Compare comp) {
  if constexpr (may_be_nan<Key> && operation_on<Compare, Key> == operation::less) {
    return nan_last<Key, less<>>{};
  } else if constexpr (may_be_nan<Key> && operation_on<Compare, Key> == operation::greater) {
    return nan_last<Key, greater<>>{};
  } else {
    return comp;
  }
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
