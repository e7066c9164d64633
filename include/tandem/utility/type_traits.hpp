// The public traits of function objects, and metaprogramming aids.
#pragma once

#include <tandem/utility/operation.hpp>

TANDEM_NAMESPACE_BEGIN

using std::conjunction, std::conjunction_v, std::disjunction, std::disjunction_v, std::negation, std::negation_v;
using std::index_sequence, std::integer_sequence, std::make_index_sequence, std::make_integer_sequence;

namespace detail {

template <class Function>
inline constexpr operation operation_of = operation::other;
template <template <class> class Function, class Argument>
inline constexpr operation operation_of<Function<Argument>> = operation_of_template<Function>;

template <class T, T... I>
integer_sequence<T, static_cast<T>(sizeof...(I) - 1 - I)...> mirrored_sequence(integer_sequence<T, I...>);
template <class T, T Value, T... I>
integer_sequence<T, Value, I...> with_front(integer_sequence<T, I...>);
template <class T, T Value, T... I>
integer_sequence<T, I..., Value> with_back(integer_sequence<T, I...>);

}  // namespace detail

/// N - 1, N - 2, ..., 0.
template <class T, std::size_t N>
using make_reversed_integer_sequence = decltype(detail::mirrored_sequence(make_integer_sequence<T, N>{}));
template <std::size_t N>
using make_reversed_index_sequence = make_reversed_integer_sequence<std::size_t, N>;

/// `Sequence` with `Value` added at one end.
template <class T, T Value, class Sequence>
using integer_sequence_push_front = decltype(detail::with_front<T, Value>(Sequence{}));
template <class T, T Value, class Sequence>
using integer_sequence_push_back = decltype(detail::with_back<T, Value>(Sequence{}));

/// Whether `Function` is a `less`, `greater` or `plus`: ours, the standard library's or the vendor's.
template <class Function>
inline constexpr bool is_operator_less_function_object_v = detail::operation_of<Function> == detail::operation::less;
template <class Function>
inline constexpr bool is_operator_greater_function_object_v =
    detail::operation_of<Function> == detail::operation::greater;
template <class Function>
inline constexpr bool is_operator_less_or_greater_function_object_v =
    is_operator_less_function_object_v<Function> || is_operator_greater_function_object_v<Function>;
template <class Function>
inline constexpr bool is_operator_plus_function_object_v = detail::operation_of<Function> == detail::operation::plus;

template <class Function>
using is_operator_less_function_object = std::bool_constant<is_operator_less_function_object_v<Function>>;
template <class Function>
using is_operator_greater_function_object = std::bool_constant<is_operator_greater_function_object_v<Function>>;
template <class Function>
using is_operator_less_or_greater_function_object =
    std::bool_constant<is_operator_less_or_greater_function_object_v<Function>>;
template <class Function>
using is_operator_plus_function_object = std::bool_constant<is_operator_plus_function_object_v<Function>>;

TANDEM_NAMESPACE_END
