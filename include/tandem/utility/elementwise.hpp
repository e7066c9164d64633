// Work on the elements of any library's tuples and pairs.
#pragma once

#include <tandem/utility/swap.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Makes `get<I>` a template's name, for argument-dependent lookup to find each library's own.
template <std::size_t I>
void get(nothing);

/// The type of element I of any tuple or pair: ours, the standard library's or a vendor's.
template <std::size_t I, class Tuple>
using get_t = decltype(get<I>(std::declval<Tuple>()));

template <class Tuple>
using indices_of = std::make_index_sequence<std::tuple_size<remove_cvref_t<Tuple>>::value>;

/// Whether `Source` is a tuple or pair with as many elements as Ts, and `Test<T, its element>` holds for each.
template <template <class...> class Test, class Source, class... Ts>
struct elementwise {
  template <std::size_t... I>
  static auto each(std::index_sequence<I...>) -> std::conjunction<Test<Ts, get_t<I, Source>>...>;
  template <class Tuple, require<std::tuple_size<Tuple>::value == sizeof...(Ts)> = 0>
  static auto test(int) -> decltype(each(indices_of<Tuple>{}));
  template <class>
  static std::false_type test(...);
  static constexpr bool value = decltype(test<remove_cvref_t<Source>>(0))::value;
};

template <class Target, class Source>
using is_assignable_from = std::is_assignable<Target&, Source>;

/// Whether T has constructors for every tuple and pair, so that none needs a conversion to it.
template <class T, class = void>
inline constexpr bool imports_tuples = false;

/// Whether `Target` is a tuple or pair without those, and can be made from the elements of `Source`.
template <class Target, class Source, class = void>
inline constexpr bool exports_to = false;
template <template <class...> class Target, class... Ts, class Source>
inline constexpr bool exports_to<
    Target<Ts...>, Source,
    std::enable_if_t<std::tuple_size<Target<Ts...>>::value == sizeof...(Ts) && !imports_tuples<Target<Ts...>>>> =
    elementwise<std::is_constructible, Source, Ts...>::value;

template <class Function, class Tuple, std::size_t... I>
TANDEM_HOST_DEVICE constexpr decltype(auto) apply_at(Function&& function, Tuple&& elements, std::index_sequence<I...>) {
  return function(get<I>(std::forward<Tuple>(elements))...);
}

template <class Target>
struct construct {
  TANDEM_ANY_SPACE
  template <class... Args>
  TANDEM_HOST_DEVICE constexpr Target operator()(Args&&... args) const {
    return Target(std::forward<Args>(args)...);
  }
};

template <class Target, class Source, std::size_t... I>
TANDEM_HOST_DEVICE constexpr void assign_elements(Target& target, Source&& source, std::index_sequence<I...>) {
  (..., void(get<I>(target) = get<I>(std::forward<Source>(source))));
}

template <class A, class B, std::size_t... I>
TANDEM_HOST_DEVICE constexpr void swap_elements(A& a, B& b, std::index_sequence<I...>) {
  (..., detail::swap_items(get<I>(a), get<I>(b)));
}

}  // namespace detail

/// Calls `function` with the elements of a tuple as its arguments.
template <class Function, class Tuple>
TANDEM_HOST_DEVICE constexpr decltype(auto) apply(Function&& function, Tuple&& elements) {
  return detail::apply_at(function, std::forward<Tuple>(elements), detail::indices_of<Tuple>{});
}

TANDEM_NAMESPACE_END
