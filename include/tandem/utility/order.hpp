// Makes `less` and `greater` orders on keys that may be NaN, so that every backend gives one answer.
#pragma once

#include <tandem/utility/adaptors.hpp>
#include <tandem/utility/operation.hpp>
#include <tandem/utility/pair.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Floats, 16-bit floats, and tuples and pairs that hold one.
template <class T, class = void>
inline constexpr bool may_be_nan = std::is_floating_point_v<T> ||
                                   (sizeof(T) == 2 && !std::is_integral_v<T> && !std::is_enum_v<T> &&
                                    std::is_convertible_v<T, float>);
template <template <class...> class Tuple, class... Ts>
inline constexpr bool may_be_nan<Tuple<Ts...>, std::enable_if_t<is_tuple<Tuple<Ts...>>>> = (... || may_be_nan<Ts>);

/// Numbers, and tuples and pairs of nothing else.
template <class T, class = void>
inline constexpr bool holds_only_numbers = std::is_arithmetic_v<T>;
template <template <class...> class Tuple, class... Ts>
inline constexpr bool holds_only_numbers<Tuple<Ts...>, std::enable_if_t<is_tuple<Tuple<Ts...>>>> =
    (... && holds_only_numbers<Ts>);

/// As `Order`, which is `less<>` or `greater<>`, but all NaNs are equivalent and follow the numbers.
template <class Key, class Order, bool IsTuple = is_tuple<Key>&& may_be_nan<Key>>
struct nan_last {
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE bool operator()(const Key& a, const Key& b) const {
    if constexpr (std::is_floating_point_v<Key>) {
      // Here and for plain tuples all is worked out before anything is chosen, because branches would cost more.
      const bool is_not_before = std::is_same_v<Order, less<>> ? a >= b : a <= b;
      return static_cast<bool>(int{!is_not_before} & int{!__builtin_isnan(a)});
    } else if constexpr (may_be_nan<Key>) {
      const int is_last =
          int{__builtin_isnan(static_cast<float>(b)) != 0} & int{!__builtin_isnan(static_cast<float>(a))};
      return static_cast<bool>(int{static_cast<bool>(Order{}(a, b))} | is_last);
    } else if constexpr (std::is_same_v<Order, less<>>) {
      return less<>{}(a, b);
    } else {
      return less<>{}(b, a);  // An element of a tuple need not have `>`.
    }
  }
};

template <class Key, class Order>
struct nan_last<Key, Order, true> {
  TANDEM_ANY_SPACE
  template <std::size_t I = 0, class A, class B>
  TANDEM_HOST_DEVICE bool operator()([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) const {
    if constexpr (I == std::tuple_size_v<Key>) {
      return false;
    } else {
      const nan_last<std::tuple_element_t<I, Key>, Order> precedes{};
      const bool is_before = precedes(get<I>(a), get<I>(b));
      const bool is_after = precedes(get<I>(b), get<I>(a));
      if constexpr (std::is_trivially_copyable_v<Key>) {
        return static_cast<bool>(int{is_before} | (int{operator()<I + 1>(a, b)} & int{!is_after}));
      } else {
        return is_before || (!is_after && operator()<I + 1>(a, b));
      }
    }
  }
};

template <class Key, class Order, bool IsTuple, class T>
inline constexpr operation operation_on<nan_last<Key, Order, IsTuple>, T> =
    std::is_same_v<Key, T> ? operation_on<Order, T> : operation::other;

/// The type in which `Compare`, if it is a standard order, takes an A and a B; `nothing` if there is no one such type.
template <class Compare, class A, class B>
struct compared_type : std::conditional<std::is_arithmetic_v<A> && std::is_arithmetic_v<B>, std::common_type<A, B>,
                                        std::conditional<std::is_same_v<A, B>, A, nothing>>::type {};
template <template <class> class Function, class Argument, class A, class B>
struct compared_type<Function<Argument>, A, B>
    : std::conditional_t<std::is_void_v<Argument>, compared_type<void, A, B>, std::enable_if<true, Argument>> {};

/// The comparator with which sorts and merges order items of types A and B. In place of any library's `less` or
/// `greater` on numbers it is our own, which a kernel can call.
TANDEM_ANY_SPACE
template <class A, class B = A, class Compare>
TANDEM_HOST_DEVICE auto order_of([[maybe_unused]] const Compare& comp) {
  using Key = typename compared_type<Compare, A, B>::type;
  constexpr bool is_less = operation_on<Compare, Key> == operation::less;
  if constexpr (!is_less && operation_on<Compare, Key> != operation::greater) {
    return comp;
  } else if constexpr (may_be_nan<Key>) {
    return nan_last<Key, std::conditional_t<is_less, less<>, greater<>>>{};
  } else if constexpr (std::is_arithmetic_v<Key>) {
    return std::conditional_t<is_less, less<Key>, greater<Key>>{};
  } else {
    return comp;
  }
}

TANDEM_ANY_SPACE
template <class A, class B = A, class Compare>
TANDEM_HOST_DEVICE auto order_of(const on_keys<Compare>& by_key) {
  auto order = detail::order_of<tuple_element_t<0, A>, tuple_element_t<0, B>>(by_key.comp);
  return on_keys<decltype(order)>{order};
}

}  // namespace detail
TANDEM_NAMESPACE_END
