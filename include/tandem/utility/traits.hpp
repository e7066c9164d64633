// Small type utilities that the whole library shares.
#pragma once

#include <tandem/config.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

TANDEM_NAMESPACE_BEGIN

/// As a template argument: let the template choose.
struct use_default {};

template <class T>
using remove_cvref = std::remove_cv<std::remove_reference_t<T>>;
template <class T>
using remove_cvref_t = std::remove_cv_t<std::remove_reference_t<T>>;

/// Specialise as true for a type whose bytes may be copied between host and device in place of its copy constructor.
template <class T>
struct proclaim_trivially_relocatable : std::false_type {};

namespace detail {

/// Whether T is a tuple or pair that behaves as the standard's do: ours, or the vendor's.
template <class T>
inline constexpr bool is_tuple = false;

/// Whether T is the complex number of the vendor's standard library.
template <class T>
inline constexpr bool is_vendor_complex = false;

template <class T, class = void>
inline constexpr bool has_relocatable_elements = false;

}  // namespace detail

template <class T>
struct is_trivially_relocatable
    : std::bool_constant<std::is_trivially_copyable_v<T> || proclaim_trivially_relocatable<T>::value ||
                         detail::has_relocatable_elements<T>> {};
template <class T, std::size_t Size>
struct is_trivially_relocatable<T[Size]> : is_trivially_relocatable<T> {};

template <class T>
inline constexpr bool is_trivially_relocatable_v = is_trivially_relocatable<T>::value;

template <class From, class To>
struct is_trivially_relocatable_to : std::conjunction<std::is_same<From, To>, is_trivially_relocatable<To>> {};

template <class From, class To>
inline constexpr bool is_trivially_relocatable_to_v = is_trivially_relocatable_to<From, To>::value;

/// The address of `object`, even if its type overloads `&`.
template <class T>
TANDEM_HOST_DEVICE constexpr T* addressof(T& object) noexcept {
  return __builtin_addressof(object);
}

namespace detail {

/// Every size and position inside the library.
using index_t = std::int64_t;

/// Stands where there is no item, value or output.
struct nothing {};

template <bool Condition>
using require = std::enable_if_t<Condition, int>;

template <class T, class Default>
using or_default_t = std::conditional_t<std::is_same_v<T, use_default>, Default, T>;

template <class Void, template <class...> class Expression, class... Args>
inline constexpr bool detect = false;
template <template <class...> class Expression, class... Args>
inline constexpr bool detect<std::void_t<Expression<Args...>>, Expression, Args...> = true;

/// Whether `Expression<Args...>` is well formed.
template <template <class...> class Expression, class... Args>
inline constexpr bool is_valid = detect<void, Expression, Args...>;

/// As std::declval, which some compilers refuse inside a function that only kernels may call.
template <class T>
TANDEM_HOST_DEVICE T&& declval() noexcept;

/// What `Function` returns, as a value.
template <class Function, class... Args>
using result_t = std::decay_t<decltype(detail::declval<Function&>()(detail::declval<Args>()...))>;

template <std::size_t Bytes>
using unsigned_of_size = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t, std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

/// The number of type `To` that has the bits of `from`.
template <class To, class From>
TANDEM_HOST_DEVICE To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  __builtin_memcpy(&to, &from, sizeof(to));
  return to;
}

TANDEM_HOST_DEVICE constexpr index_t ceil_div(index_t count, index_t divisor) {
  return count / divisor + (count % divisor != 0 ? 1 : 0);
}

template <class T>
TANDEM_HOST_DEVICE constexpr T clamp(T value, T low, T high) {
  return value < low ? low : high < value ? high : value;
}

}  // namespace detail
TANDEM_NAMESPACE_END
