// Those of Thrust's private traits that real programs and libraries reach for.
#pragma once

#include <tandem/dropin/parts/macros.hpp>
#include <tandem/iterator/contiguous.hpp>

#include <limits>
#include <memory>

// Programs dispatch on these as on libcu++'s, where they have it, and otherwise as on the standard's.
#ifdef TANDEM_FINDS_LIBCUDACXX
#include <cuda/std/type_traits>
namespace tandem_traits = ::cuda::std;
#else
namespace tandem_traits = ::std;
#endif

TANDEM_NAMESPACE_BEGIN

using tandem_traits::false_type, tandem_traits::integral_constant, tandem_traits::true_type, std::void_t;

/// Thrust's own spelling.
template <class From, class To>
inline constexpr bool is_indirectly_trivially_relocate_to_v = is_indirectly_trivially_relocatable_to_v<From, To>;

namespace detail {

using std::add_const, std::remove_const, std::remove_cv, std::remove_reference, std::make_unsigned;
using std::int16_t, std::int32_t, std::int64_t, std::int8_t, std::intmax_t, std::intptr_t;
using std::invoke_result, std::invoke_result_t;
using std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t, std::uintmax_t, std::uintptr_t;
using tandem::try_unwrap_contiguous_iterator, tandem::unwrap_contiguous_iterator;
using tandem_traits::conditional, tandem_traits::enable_if, tandem_traits::false_type, tandem_traits::integral_constant,
    tandem_traits::true_type;
using tandem_traits::is_arithmetic, tandem_traits::is_floating_point, tandem_traits::is_integral,
    tandem_traits::is_pointer, tandem_traits::is_reference, tandem_traits::is_void;
using tandem_traits::is_base_of, tandem_traits::is_const, tandem_traits::is_convertible, tandem_traits::is_empty,
    tandem_traits::is_same;

template <bool Condition, class T = void>
struct disable_if : std::enable_if<!Condition, T> {};

template <class From, class To, class T = void>
struct enable_if_convertible : std::enable_if<std::is_convertible_v<From, To>, T> {};

template <class From, class To, class T = void>
using enable_if_convertible_t = std::enable_if_t<std::is_convertible_v<From, To>, T>;

template <class From, class To, class T = void>
struct disable_if_convertible : disable_if<std::is_convertible_v<From, To>, T> {};

template <bool Condition, class Trait>
struct lazy_enable_if : std::conditional_t<Condition, Trait, nothing> {};

template <bool Condition, class Trait>
struct lazy_disable_if : lazy_enable_if<!Condition, Trait> {};

template <class Condition>
struct not_ : tandem_traits::bool_constant<!Condition::value> {};
template <class... Conditions>
struct and_ : tandem_traits::bool_constant<std::conjunction_v<Conditions...>> {};
template <class... Conditions>
struct or_ : tandem_traits::bool_constant<std::disjunction_v<Conditions...>> {};

template <class A, class B>
struct larger_type : std::conditional<(sizeof(B) > sizeof(A)), B, A> {};

/// Programs mark their iterators' proxies with one of these two. Tandem treats every proxy alike, and reads neither.
template <class T>
struct is_proxy_reference : tandem_traits::false_type {};
template <class T>
inline constexpr bool is_proxy_reference_v = is_proxy_reference<T>::value;

template <class Void, class... Ts>
struct least_of {};
template <class T>
struct least_of<void, T> : std::enable_if<true, T> {};
template <class A, class B, class... Rest>
struct least_of<std::enable_if_t<std::is_convertible_v<A, B> || std::is_convertible_v<B, A>>, A, B, Rest...>
    : least_of<void, std::conditional_t<std::is_convertible_v<B, A>, A, B>, Rest...> {};

/// That one of `Ts` to which the others convert.
template <class... Ts>
using minimum_type = typename least_of<void, Ts...>::type;

template <class To, class From>
TANDEM_HOST_DEVICE To aligned_reinterpret_cast(From address) {
  return reinterpret_cast<To>(address);
}

/// Passes plain references to a function, and converts its result.
template <class Function, class Result>
struct wrapped_function {
  mutable Function m_f;
  template <template <class> class Map>
  using with_parts = wrapped_function<Map<Function>, Result>;

  TANDEM_ANY_SPACE
  template <class... Args>
  TANDEM_HOST_DEVICE Result operator()(Args&&... args) const {
    return static_cast<Result>(m_f(tandem::raw_reference_cast(std::forward<Args>(args))...));
  }
};

template <class T>
struct identity_ : std::enable_if<true, T> {};

template <bool Condition, class Then, class Else>
struct eval_if : identity_<typename std::conditional_t<Condition, Then, Else>::type> {};

template <class T>
struct is_non_bool_integral : tandem_traits::bool_constant<std::is_integral_v<T> && !std::is_same_v<T, bool>> {};

template <class T>
struct is_non_bool_arithmetic : tandem_traits::bool_constant<std::is_arithmetic_v<T> && !std::is_same_v<T, bool>> {};

template <class T>
struct is_non_const_reference
    : tandem_traits::bool_constant<std::is_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>> {};

template <class T>
inline constexpr bool is_non_const_reference_v = is_non_const_reference<T>::value;

template <class T, T Min, T Max>
struct integer_traits_base {
  static constexpr bool is_integral = true;
  static constexpr T const_min = Min;
  static constexpr T const_max = Max;
};

template <class T>
struct integer_traits : integer_traits_base<T, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()> {};

template <class Allocator>
struct allocator_traits : std::allocator_traits<Allocator> {
  using reference = iterator_reference_t<typename allocator_traits::pointer>;
  using const_reference = iterator_reference_t<typename allocator_traits::const_pointer>;
  template <class T>
  using rebind_traits = allocator_traits<typename allocator_traits::template rebind_alloc<T>>;
  /// Lets `rebind_traits<T>::other` stand for the rebound traits.
  using other = allocator_traits;
};

}  // namespace detail

TANDEM_NAMESPACE_END

// NOLINTBEGIN(bugprone-reserved-identifier)

// CUB may have brought the vendor's.
#undef __THRUST_DEFINE_HAS_NESTED_TYPE
#undef __THRUST_DEFINE_IS_CALL_POSSIBLE
#undef __THRUST_DEFINE_HAS_MEMBER_FUNCTION

/// Defines `trait<T>`: whether T has a member type `name`.
#define __THRUST_DEFINE_HAS_NESTED_TYPE(trait, name) \
  template <class T, class = void>                   \
  struct trait : tandem_traits::false_type {};       \
  template <class T>                                 \
  struct trait<T, ::std::void_t<typename T::name>> : tandem_traits::true_type {};

/// Defines `trait<T, Result(Args...)>`: whether a T can call `member` so. A `Result` of void takes any.
#define __THRUST_DEFINE_IS_CALL_POSSIBLE(trait, member)                                                     \
  template <class T, class Signature, class = void>                                                         \
  struct trait : tandem_traits::false_type {};                                                              \
  template <class T, class Result, class... Args>                                                           \
  struct trait<T, Result(Args...), decltype(void(::std::declval<T&>().member(::std::declval<Args&>()...)))> \
      : tandem_traits::bool_constant<                                                                       \
            ::std::is_void_v<Result> ||                                                                     \
            ::std::is_convertible_v<decltype(::std::declval<T&>().member(::std::declval<Args&>()...)), Result>> {};
#define __THRUST_DEFINE_HAS_MEMBER_FUNCTION __THRUST_DEFINE_IS_CALL_POSSIBLE

// NOLINTEND(bugprone-reserved-identifier)
