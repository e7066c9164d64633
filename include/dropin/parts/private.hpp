// Private names of Thrust that real programs and libraries reach for.
#pragma once

#include <tandem/execution/policy.hpp>
#include <tandem/iterator/contiguous.hpp>

#include <limits>
#include <memory>

TANDEM_NAMESPACE_BEGIN

using std::false_type, std::integral_constant, std::true_type, std::void_t;

/// Thrust's own spelling.
template <class From, class To>
inline constexpr bool is_indirectly_trivially_relocate_to_v = is_indirectly_trivially_relocatable_to_v<From, To>;

namespace detail {

using std::add_const, std::remove_const, std::remove_cv, std::remove_reference, std::make_unsigned;
using std::conditional, std::enable_if, std::false_type, std::integral_constant, std::true_type;
using std::int16_t, std::int32_t, std::int64_t, std::int8_t, std::intmax_t, std::intptr_t;
using std::is_arithmetic, std::is_floating_point, std::is_integral, std::is_pointer, std::is_reference, std::is_void;
using std::is_base_of, std::is_const, std::is_convertible, std::is_empty, std::is_same;
using std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t, std::uintmax_t, std::uintptr_t;
using tandem::try_unwrap_contiguous_iterator, tandem::unwrap_contiguous_iterator;

template <bool Condition, class T = void>
struct disable_if : std::enable_if<!Condition, T> {};

template <class From, class To, class T = void>
struct enable_if_convertible : std::enable_if<std::is_convertible_v<From, To>, T> {};

template <class T>
struct identity_ : std::enable_if<true, T> {};

template <bool Condition, class Then, class Else>
struct eval_if : identity_<typename std::conditional_t<Condition, Then, Else>::type> {};

template <class T>
struct is_non_bool_integral : std::bool_constant<std::is_integral_v<T> && !std::is_same_v<T, bool>> {};

template <class T>
struct is_non_bool_arithmetic : std::bool_constant<std::is_arithmetic_v<T> && !std::is_same_v<T, bool>> {};

template <class T>
struct is_non_const_reference
    : std::bool_constant<std::is_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>> {};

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

using seq_t = std::remove_const_t<decltype(tandem::seq)>;

}  // namespace detail

namespace system::detail {

using bad_alloc = tandem::detail::out_of_memory;

namespace sequential {
template <class Derived>
using execution_policy = tandem::detail::sequential_policy_base<Derived>;
}

namespace generic {

/// The system that serves all of `systems`: the first of them that has its type, or else a new tag.
template <class First, class... Rest>
TANDEM_HOST_DEVICE decltype(auto) select_system(tandem::execution_policy<First>& first,
                                                tandem::execution_policy<Rest>&... rest) {
  using selected = tandem::detail::selected_system_t<First, Rest...>;
  if constexpr (std::is_same_v<selected, First>) {
    return tandem::detail::derived_cast(first);
  } else if constexpr ((... || std::is_same_v<selected, Rest>)&&!tandem::detail::is_cross_system<selected>) {
    return generic::select_system(rest...);
  } else {
    return selected{};
  }
}

}  // namespace generic
}  // namespace system::detail

TANDEM_NAMESPACE_END
