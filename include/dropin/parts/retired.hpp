// Public names that Thrust 3 removed and that programs still use.
#pragma once

#include <tandem/utility/functional.hpp>

TANDEM_NAMESPACE_BEGIN

/// A base that names a function object's types.
template <class Argument, class Result>
struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

/// A base that names a function object's types.
template <class First, class Second, class Result>
struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

/// Returns its argument, converted to T unless that is void.
template <class T = void>
struct identity : unary_function<T, T> {
  TANDEM_HOST_DEVICE constexpr const T& operator()(const T& value) const { return value; }
  TANDEM_HOST_DEVICE constexpr T& operator()(T& value) const { return value; }
  // A converted argument is a temporary, and a reference to it would dangle.
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE constexpr T operator()(std::remove_const_t<T>&& value) const { return std::move(value); }
};
template <class T>
struct identity<const T> : identity<T> {};
template <>
struct identity<void> {
  using is_transparent = void;
  TANDEM_ANY_SPACE
  template <class T>
  TANDEM_HOST_DEVICE constexpr T operator()(T&& value) const {
    return std::forward<T>(value);
  }
};

/// Answers the opposite of a predicate of one argument.
template <class Predicate>
struct unary_negate : detail::negation<Predicate> {
  using result_type = bool;
  template <template <class> class Map>
  using with_parts = unary_negate<Map<Predicate>>;
  TANDEM_HOST_DEVICE explicit unary_negate(Predicate negated) : detail::negation<Predicate>{negated} {}
};

/// Answers the opposite of a predicate of two arguments.
template <class Predicate>
struct binary_negate : unary_negate<Predicate> {
  using unary_negate<Predicate>::unary_negate;
  template <template <class> class Map>
  using with_parts = binary_negate<Map<Predicate>>;
};

template <class Predicate>
TANDEM_HOST_DEVICE unary_negate<Predicate> not1(const Predicate& pred) {
  return unary_negate<Predicate>(pred);
}

template <class Predicate>
TANDEM_HOST_DEVICE binary_negate<Predicate> not2(const Predicate& pred) {
  return binary_negate<Predicate>(pred);
}

/// What filled the unused places of a tuple when tuples had ten. All its values are equal.
struct null_type {
  friend TANDEM_HOST_DEVICE constexpr bool operator==(null_type, null_type) { return true; }
  friend TANDEM_HOST_DEVICE constexpr bool operator!=(null_type, null_type) { return false; }
  friend TANDEM_HOST_DEVICE constexpr bool operator<(null_type, null_type) { return false; }
};

/// The types in which `get` returns a tuple's element of type T, and in which the tuple takes it.
template <class T>
struct access_traits {
  using const_type = const T&;
  using non_const_type = T&;
  using parameter_type = const T&;
};

TANDEM_NAMESPACE_END
