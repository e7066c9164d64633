// On the backends whose tuples, pairs and function objects are our own: makes them and libcu++'s take each other.
#pragma once

#include <tandem/iterator/zip_reference.hpp>
#include <tandem/utility/functional.hpp>

#include <cuda/std/version>

// libcu++ calls `get` by its full name, and so sees only those that were declared before it.
namespace cuda::std {
inline namespace _LIBCUDACXX_ABI_NAMESPACE {
using ::tandem::get;
}  // namespace _LIBCUDACXX_ABI_NAMESPACE
}  // namespace cuda::std

#include <cuda/std/functional>
#include <cuda/std/tuple>

namespace cuda::std {

template <class... Ts>
struct tuple_size<::tandem::tuple<Ts...>> : ::std::tuple_size<::tandem::tuple<Ts...>> {};
template <class First, class Second>
struct tuple_size<::tandem::pair<First, Second>> : ::std::tuple_size<::tandem::tuple<First, Second>> {};

template <::std::size_t I, class... Ts>
struct tuple_element<I, ::tandem::tuple<Ts...>> : ::std::tuple_element<I, ::tandem::tuple<Ts...>> {};
template <::std::size_t I, class First, class Second>
struct tuple_element<I, ::tandem::pair<First, Second>> : ::std::tuple_element<I, ::tandem::tuple<First, Second>> {};

#if CCCL_VERSION >= 3002000 && CCCL_VERSION < 3006000
/// `cuda::zip_function` asks this before it calls `apply`.
template <class Function, class Tuple>
inline constexpr bool __can_apply<Function, Tuple, false> =  // NOLINT(bugprone-reserved-identifier)
    ::tandem::detail::is_valid<::tandem::detail::own_indices_t, ::tandem::remove_cvref_t<Tuple>>;
#endif

/// For a program that included libcu++ first.
template <class Function, template <class...> class Tuple, class... Ts,
          class = ::tandem::detail::own_indices_t<Tuple<Ts...>>>
TANDEM_HOST_DEVICE constexpr decltype(auto) apply(Function&& function, Tuple<Ts...>& elements) {
  return ::tandem::apply(function, elements);
}
template <class Function, template <class...> class Tuple, class... Ts,
          class = ::tandem::detail::own_indices_t<Tuple<Ts...>>>
TANDEM_HOST_DEVICE constexpr decltype(auto) apply(Function&& function, const Tuple<Ts...>& elements) {
  return ::tandem::apply(function, elements);
}
template <class Function, template <class...> class Tuple, class... Ts,
          class = ::tandem::detail::own_indices_t<Tuple<Ts...>>>
TANDEM_HOST_DEVICE constexpr decltype(auto) apply(Function&& function, Tuple<Ts...>&& elements) {
  return ::tandem::apply(function, ::std::move(elements));
}

}  // namespace cuda::std

TANDEM_NAMESPACE_BEGIN
namespace detail {

TANDEM_NAME_OPERATIONS(::cuda::std)

template <class... Ts>
inline constexpr bool is_tuple<::cuda::std::tuple<Ts...>> = true;
template <class First, class Second>
inline constexpr bool is_tuple<::cuda::std::pair<First, Second>> = true;

}  // namespace detail

/// Element I of one of libcu++'s tuples or pairs.
template <std::size_t I, class Tuple, class T = remove_cvref_t<Tuple>,
          detail::require<detail::is_tuple<T> && !detail::imports_tuples<T>> = 0>
TANDEM_HOST_DEVICE constexpr decltype(auto) get(Tuple&& elements) noexcept {
  return ::cuda::std::get<I>(std::forward<Tuple>(elements));
}

TANDEM_NAMESPACE_END
