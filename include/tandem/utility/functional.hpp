// Function objects. Each takes `const T&`, or any types when T is void.
#pragma once

#include <tandem/utility/tuple.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Specialised as true for function objects that use their arguments' values, and never their addresses.
template <class Function>
inline constexpr bool ignores_addresses = false;

/// Whether the vendor's library makes that promise for `Function`.
template <class Function, class = void>
inline constexpr bool proclaims_copies = false;

/// Whether host code sees a stand-in for `Function`, and so must not depend on its parameters.
template <class Function, class = void>
inline constexpr bool hides_signature = false;

/// Where the expression of a function object stands as a `device_body`. See `device_only`.
template <class Function>
struct body_of {
  using type = Function;
};

enum class operation { other, plus, less, greater };

/// What the function template `Function` does.
template <template <class> class Function>
inline constexpr operation operation_of_template = operation::other;

#define TANDEM_NAME_OPERATIONS(library)                                              \
  template <>                                                                        \
  inline constexpr operation operation_of_template<library::plus> = operation::plus; \
  template <>                                                                        \
  inline constexpr operation operation_of_template<library::less> = operation::less; \
  template <>                                                                        \
  inline constexpr operation operation_of_template<library::greater> = operation::greater;

template <class Function>
using own_mark_t = typename Function::applies_operator;

/// Whether one of the function objects below applies its operator, which a user's specialization may not.
template <class Function, class = void>
inline constexpr bool applies_operator = is_valid<own_mark_t, Function>;
#ifdef TANDEM_VENDOR_VALUES
template <class Function>
inline constexpr bool applies_operator<Function, std::void_t<vendor_mark_t<Function>>> = true;
#endif

TANDEM_ANY_SPACE
template <class A, class B>
TANDEM_HOST_DEVICE constexpr std::common_type_t<A, B> choose(bool takes_first, const A& first, const B& second) {
  if (takes_first) return static_cast<std::common_type_t<A, B>>(first);
  return static_cast<std::common_type_t<A, B>>(second);
}

}  // namespace detail

// The same expression where nvcc refuses an operator that only the host can call.
#if defined(__NVCC__) && TANDEM_DEVICE_PASS
#define TANDEM_DEVICE_BODY(name, arity, expression)                                                          \
  template <class T>                                                                                         \
  struct detail::body_of<name<T>> : std::conditional<applies_operator<name<T>>, body_of<name<T>>, nothing> { \
    __device__ static void device_body(TANDEM_ARITY_##arity(const T& a, const T& b)) {                       \
      static_cast<void>(expression);                                                                         \
    }                                                                                                        \
  };                                                                                                         \
  template <>                                                                                                \
  struct detail::body_of<name<void>> {                                                                       \
    using type = body_of;                                                                                    \
    template <TANDEM_ARITY_##arity(class A, class B)>                                                        \
    __device__ static void device_body(TANDEM_ARITY_##arity(A&& a, B&& b)) {                                 \
      static_cast<void>(expression);                                                                         \
    }                                                                                                        \
  };
#else
#define TANDEM_DEVICE_BODY(name, arity, expression)
#endif

// `TANDEM_ARITY_n` keeps the first n of its arguments.
#define TANDEM_ARITY_1(first, second) first
#define TANDEM_ARITY_2(first, second) first, second
#define TANDEM_FUNCTION(name, arity, Result, expression)                                                 \
  template <class T = void>                                                                              \
  struct name {                                                                                          \
    using applies_operator = void;                                                                       \
    TANDEM_ANY_SPACE                                                                                     \
    TANDEM_HOST_DEVICE constexpr Result operator()(TANDEM_ARITY_##arity(const T& a, const T& b)) const { \
      return expression;                                                                                 \
    }                                                                                                    \
  };                                                                                                     \
  template <>                                                                                            \
  struct name<void> {                                                                                    \
    using is_transparent = void;                                                                         \
    TANDEM_ANY_SPACE                                                                                     \
    template <TANDEM_ARITY_##arity(class A, class B)>                                                    \
    TANDEM_HOST_DEVICE constexpr auto operator()(TANDEM_ARITY_##arity(A&& a, B&& b)) const               \
        -> std::decay_t<decltype(expression)> {                                                          \
      return expression;                                                                                 \
    }                                                                                                    \
  };                                                                                                     \
  TANDEM_DESCRIBE_FUNCTION(name, arity, expression)
#define TANDEM_DESCRIBE_FUNCTION(name, arity, expression) \
  TANDEM_DEVICE_BODY(name, arity, expression)             \
  template <class T>                                      \
  inline constexpr bool detail::ignores_addresses<name<T>> = true;
#ifdef TANDEM_VENDOR_VALUES
#define TANDEM_STANDARD(name, arity, Result, expression) \
  using detail::vendor_std::name;                        \
  TANDEM_DESCRIBE_FUNCTION(name, arity, expression)
#else
#define TANDEM_STANDARD TANDEM_FUNCTION
#endif

// Callers compare signed with unsigned items as they would through the standard library's function objects.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-compare"
// clang-format off
TANDEM_STANDARD(plus, 2, T, a + b)
TANDEM_STANDARD(minus, 2, T, a - b)
TANDEM_STANDARD(multiplies, 2, T, a * b)
TANDEM_STANDARD(divides, 2, T, a / b)
TANDEM_STANDARD(modulus, 2, T, a % b)
TANDEM_STANDARD(negate, 1, T, -a)
TANDEM_FUNCTION(square, 1, T, a * a)

TANDEM_STANDARD(equal_to, 2, bool, a == b)
TANDEM_STANDARD(not_equal_to, 2, bool, a != b)
TANDEM_STANDARD(less, 2, bool, a < b)
TANDEM_STANDARD(greater, 2, bool, a > b)
TANDEM_STANDARD(less_equal, 2, bool, a <= b)
TANDEM_STANDARD(greater_equal, 2, bool, a >= b)

TANDEM_STANDARD(logical_and, 2, bool, a && b)
TANDEM_STANDARD(logical_or, 2, bool, a || b)
TANDEM_STANDARD(logical_not, 1, bool, !a)

TANDEM_STANDARD(bit_and, 2, T, a & b)
TANDEM_STANDARD(bit_or, 2, T, a | b)
TANDEM_STANDARD(bit_xor, 2, T, a ^ b)
TANDEM_STANDARD(bit_not, 1, T, ~a)

// Of two equivalent arguments, `minimum` gives the second and `maximum` the first. They are ours on every
// backend, as libcu++'s treat NaN differently from release to release.
TANDEM_FUNCTION(minimum, 2, T, detail::choose(a < b, a, b))
TANDEM_FUNCTION(maximum, 2, T, detail::choose(a < b, b, a))
// clang-format on
#pragma GCC diagnostic pop
#undef TANDEM_DEVICE_BODY
#undef TANDEM_DESCRIBE_FUNCTION
#undef TANDEM_FUNCTION
#undef TANDEM_STANDARD
#undef TANDEM_ARITY_1
#undef TANDEM_ARITY_2

/// Returns its first argument.
template <class First = void, class Second = void>
struct project1st {
  TANDEM_HOST_DEVICE constexpr const First& operator()(const First& a, const Second&) const { return a; }
};
template <>
struct project1st<void, void> {
  using is_transparent = void;
  template <class A, class B>
  TANDEM_HOST_DEVICE constexpr A&& operator()(A&& a, B&&) const {
    return std::forward<A>(a);
  }
};

/// Returns its second argument.
template <class First = void, class Second = void>
struct project2nd {
  TANDEM_HOST_DEVICE constexpr const Second& operator()(const First&, const Second& b) const { return b; }
};
template <>
struct project2nd<void, void> {
  using is_transparent = void;
  template <class A, class B>
  TANDEM_HOST_DEVICE constexpr B&& operator()(A&&, B&& b) const {
    return std::forward<B>(b);
  }
};

namespace detail {

template <class Predicate>
struct negation {
  mutable Predicate pred;
  template <template <class> class Map>
  using with_parts = negation<Map<Predicate>>;

  TANDEM_ANY_SPACE
  template <class... Args>
  TANDEM_HOST_DEVICE constexpr bool operator()(Args&&... args) const {
    return !static_cast<bool>(pred(std::forward<Args>(args)...));
  }
};

}  // namespace detail

/// The predicate that answers the opposite of `pred`.
TANDEM_ANY_SPACE
template <class Predicate>
TANDEM_HOST_DEVICE constexpr detail::negation<Predicate> not_fn(Predicate pred) {
  return {pred};
}

/// The lesser of two values; `a` if they are equivalent.
TANDEM_ANY_SPACE
template <class T, class Compare = less<>>
TANDEM_HOST_DEVICE constexpr T min(const T& a, const T& b, Compare comp = {}) {
  return comp(b, a) ? b : a;
}

/// The greater of two values; `a` if they are equivalent.
TANDEM_ANY_SPACE
template <class T, class Compare = less<>>
TANDEM_HOST_DEVICE constexpr T max(const T& a, const T& b, Compare comp = {}) {
  return comp(a, b) ? b : a;
}

TANDEM_NAMESPACE_END
