// The function objects from which algorithms are composed.
#pragma once

#include <tandem/utility/functional.hpp>
#include <tandem/utility/owned.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Returns its argument: a reference to an lvalue, or the value of a temporary.
struct pass_through {
  TANDEM_ANY_SPACE
  template <class T>
  TANDEM_HOST_DEVICE constexpr T operator()(T&& item) const {
    return std::forward<T>(item);
  }
};

template <class T>
struct convert_to {
  TANDEM_ANY_SPACE
  template <class Source>
  TANDEM_HOST_DEVICE constexpr T operator()(Source&& source) const {
    return static_cast<T>(std::forward<Source>(source));
  }
};

/// Returns `value`, whatever the arguments.
template <class T>
struct constant {
  T value;
  template <class... Args>
  TANDEM_HOST_DEVICE constexpr const T& operator()(const Args&...) const {
    return value;
  }
};

/// The predicate that accepts everything; backends recognise it.
struct always {
  template <class... Args>
  TANDEM_HOST_DEVICE constexpr bool operator()(const Args&...) const {
    return true;
  }
};

template <class T, class Equal = equal_to<>>
struct equals {
  T value;
  template <template <class> class Map>
  using with_parts = equals<T, Map<Equal>>;

  TANDEM_ANY_SPACE
  template <class Item>
  TANDEM_HOST_DEVICE constexpr bool operator()(const Item& item) const {
    return static_cast<bool>(Equal{}(item, value));
  }
};

/// Calls `function` on the elements I... of a tuple. An element may be converted for it, so the result is owned.
template <class Function, std::size_t... I>
struct on_elements {
  mutable Function function;
  template <template <class> class Map>
  using with_parts = on_elements<Map<Function>, I...>;

  TANDEM_ANY_SPACE
  template <class Tuple>
  TANDEM_HOST_DEVICE constexpr decltype(auto) operator()(Tuple&& elements) const {
    return static_cast<owned_t<decltype(function(tandem::get<I>(elements)...))>>(function(tandem::get<I>(elements)...));
  }
};

/// Compares two (key, value) tuples by their keys.
template <class Compare>
struct on_keys {
  mutable Compare comp;
  template <template <class> class Map>
  using with_parts = on_keys<Map<Compare>>;

  TANDEM_ANY_SPACE
  template <class A, class B>
  TANDEM_HOST_DEVICE constexpr bool operator()(A&& a, B&& b) const {
    return static_cast<bool>(comp(tandem::get<0>(a), tandem::get<0>(b)));
  }
};

/// Orders the items for which `pred` holds before the others.
template <class Predicate>
struct chosen_first {
  Predicate pred;
  template <template <class> class Map>
  using with_parts = chosen_first<Map<Predicate>>;

  TANDEM_ANY_SPACE
  template <class A, class B>
  TANDEM_HOST_DEVICE bool operator()(A&& a, B&& b) {
    return static_cast<bool>(pred(a)) && !static_cast<bool>(pred(b));
  }
};

template <class T>
using same_t = T;

/// Whether T says what it is made of, by `with_parts<Map>`: itself, with `Map` applied to its functions and iterators.
/// A class that only inherits that may be called in another way.
template <class T>
using has_parts_t = require<std::is_same_v<typename T::template with_parts<same_t>, T>>;

// A parameter that is trivially copyable is a copy; a reference, or a tuple of references, is not.
template <class Result, class Class, class... Params>
std::conjunction<std::is_trivially_copyable<Params>...> copies_of(Result (Class::*)(Params...));
template <class Result, class Class, class... Params>
std::conjunction<std::is_trivially_copyable<Params>...> copies_of(Result (Class::*)(Params...) const);
template <class Function>
using takes_copies_t = std::enable_if_t<decltype(detail::copies_of(&Function::operator()))::value>;

/// Whether `Function` cannot tell an item from a copy of it, which lets a kernel load several items at once.
template <class Function>
inline constexpr bool accepts_copies = ignores_addresses<Function> || proclaims_copies<Function> ||
                                       (!hides_signature<Function> && is_valid<takes_copies_t, Function>);

template <>
inline constexpr bool ignores_addresses<pass_through> = true;
template <>
inline constexpr bool ignores_addresses<always> = true;
template <class T>
inline constexpr bool ignores_addresses<convert_to<T>> = true;
template <class T>
inline constexpr bool ignores_addresses<constant<T>> = true;
template <class T>
inline constexpr bool ignores_addresses<equals<T>> = true;
template <class Predicate>
inline constexpr bool ignores_addresses<negation<Predicate>> = accepts_copies<Predicate>;
template <class Function, std::size_t... I>
inline constexpr bool ignores_addresses<on_elements<Function, I...>> = accepts_copies<Function>;

}  // namespace detail
TANDEM_NAMESPACE_END
