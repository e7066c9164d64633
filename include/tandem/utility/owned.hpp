#pragma once

#include <tandem/utility/tuple.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Result, class = void>
struct owned {
  using type = Result;
};

/// A function's result in a form that outlives the function and its arguments, into which it may refer: values take
/// the place of references, in tuples and pairs too. A reference that can be written through stays, as it cannot bind
/// to a temporary.
template <class Result>
using owned_t = typename owned<Result>::type;

template <class T>
struct owned<const T&, std::enable_if_t<std::is_copy_constructible_v<T>>> : owned<T> {};
template <class T>
struct owned<T&&> : owned<std::remove_const_t<T>> {};
template <template <class...> class Tuple, class... Ts>
struct owned<Tuple<Ts...>, std::enable_if_t<std::tuple_size<Tuple<Ts...>>::value == sizeof...(Ts)>> {
  using type = Tuple<owned_t<Ts>...>;
};

}  // namespace detail
TANDEM_NAMESPACE_END
