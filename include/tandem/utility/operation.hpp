// Recognises the function objects for which a backend has a faster way.
#pragma once

#include <tandem/utility/functional.hpp>

// In libstdc++ and libc++ this declares the standard function objects, and <functional> would slow every build.
#include <memory>

TANDEM_NAMESPACE_BEGIN
namespace detail {

TANDEM_NAME_OPERATIONS(tandem)
TANDEM_NAME_OPERATIONS(std)

/// What `Function` does to two items of type T. One that converts them first, such as less<int> on floats, is `other`.
template <class Function, class T>
inline constexpr operation operation_on = operation::other;
template <template <class> class Function, class Argument, class T>
inline constexpr operation operation_on<Function<Argument>, T> =
    std::is_void_v<Argument> || std::is_same_v<Argument, T> ? operation_of_template<Function> : operation::other;

/// Whether `Op` is any library's `plus` on numbers of type T.
template <class Op, class T>
inline constexpr bool sums_numbers = std::is_arithmetic_v<T>&& operation_on<Op, T> == operation::plus;

/// Whether ordering keys by `Compare` is the same as ordering them by their digits.
template <class Key, class Compare>
inline constexpr bool sorts_by_radix = std::is_arithmetic_v<Key> && sizeof(Key) <= 8 &&
                                       (operation_on<Compare, Key> == operation::less ||
                                        operation_on<Compare, Key> == operation::greater);

}  // namespace detail
TANDEM_NAMESPACE_END
