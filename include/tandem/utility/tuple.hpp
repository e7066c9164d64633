#pragma once

#include <tandem/utility/swap.hpp>

TANDEM_NAMESPACE_BEGIN

template <class... Ts>
class tuple;

using std::tuple_element;
using std::tuple_element_t;
using std::tuple_size;

template <class Tuple>
inline constexpr std::size_t tuple_size_v = tuple_size<Tuple>::value;

namespace detail {

/// One element. Its copies stay trivial unless it is a reference, which is assigned through.
template <std::size_t I, class T>
struct tuple_leaf {
  tuple_leaf() = default;
  template <class Source>
  TANDEM_HOST_DEVICE constexpr tuple_leaf(std::in_place_t, Source&& source) : value(std::forward<Source>(source)) {}
  T value;
};

template <std::size_t I, class T>
struct tuple_leaf<I, T&> {
  TANDEM_HOST_DEVICE constexpr tuple_leaf(std::in_place_t, T& source) : value(source) {}
  tuple_leaf(const tuple_leaf&) = default;
  TANDEM_HOST_DEVICE constexpr tuple_leaf& operator=(const tuple_leaf& other) {
    value = other.value;
    return *this;
  }
  T& value;
};

template <class Indices, class... Ts>
struct tuple_leaves;

template <std::size_t... I, class... Ts>
struct tuple_leaves<std::index_sequence<I...>, Ts...> : tuple_leaf<I, Ts>... {
  tuple_leaves() = default;
  template <class... Sources>
  TANDEM_HOST_DEVICE constexpr explicit tuple_leaves(std::in_place_t, Sources&&... sources)
      : tuple_leaf<I, Ts>(std::in_place, std::forward<Sources>(sources))... {}
};

template <std::size_t I, class T>
std::enable_if<true, T> element_of(const tuple_leaf<I, T>&);

}  // namespace detail

/// Element I of a tuple.
template <std::size_t I, class T>
TANDEM_HOST_DEVICE constexpr T& get(detail::tuple_leaf<I, T>& leaf) noexcept {
  return leaf.value;
}
template <std::size_t I, class T>
TANDEM_HOST_DEVICE constexpr const T& get(const detail::tuple_leaf<I, T>& leaf) noexcept {
  return leaf.value;
}
template <std::size_t I, class T>
TANDEM_HOST_DEVICE constexpr T&& get(detail::tuple_leaf<I, T>&& leaf) noexcept {
  return static_cast<T&&>(leaf.value);
}

/// The one element of type T.
template <class T, std::size_t I>
TANDEM_HOST_DEVICE constexpr T& get(detail::tuple_leaf<I, T>& leaf) noexcept {
  return leaf.value;
}
template <class T, std::size_t I>
TANDEM_HOST_DEVICE constexpr const T& get(const detail::tuple_leaf<I, T>& leaf) noexcept {
  return leaf.value;
}

namespace detail {

using tandem::get;

template <class T>
inline constexpr bool is_tuple = false;
template <class... Ts>
inline constexpr bool is_tuple<tuple<Ts...>> = true;

/// The type of element I of any tuple or pair: ours, the standard library's or libcu++'s.
template <std::size_t I, class Tuple>
using get_t = decltype(get<I>(std::declval<Tuple>()));

template <class Tuple>
using indices_of = std::make_index_sequence<tuple_size<remove_cvref_t<Tuple>>::value>;

/// Whether `Source` is a tuple or pair with as many elements as Ts, and `Test<T, its element>` holds for each.
template <template <class...> class Test, class Source, class... Ts>
struct elementwise {
  template <std::size_t... I>
  static auto each(std::index_sequence<I...>) -> std::conjunction<Test<Ts, get_t<I, Source>>...>;
  template <class Tuple, require<tuple_size<Tuple>::value == sizeof...(Ts)> = 0>
  static auto test(int) -> decltype(each(indices_of<Tuple>{}));
  template <class>
  static std::false_type test(...);
  static constexpr bool value = decltype(test<remove_cvref_t<Source>>(0))::value;
};

template <class Target, class Source>
using is_assignable_from = std::is_assignable<Target&, Source>;

template <class Function, class Tuple, std::size_t... I>
TANDEM_HOST_DEVICE constexpr decltype(auto) apply_at(Function&& function, Tuple&& elements, std::index_sequence<I...>) {
  return function(get<I>(std::forward<Tuple>(elements))...);
}

template <class Target>
struct construct {
  template <class... Args>
  TANDEM_HOST_DEVICE constexpr Target operator()(Args&&... args) const {
    return Target(std::forward<Args>(args)...);
  }
};

template <class A, class B, std::size_t... I>
TANDEM_HOST_DEVICE constexpr bool elements_equal(const A& a, const B& b, std::index_sequence<I...>) {
  return (... && static_cast<bool>(get<I>(a) == get<I>(b)));
}

template <std::size_t I = 0, class A, class B>
TANDEM_HOST_DEVICE constexpr bool elements_less(const A& a, const B& b) {
  if constexpr (I == tuple_size_v<A>) {
    return false;
  } else {
    return get<I>(a) < get<I>(b) || (!(get<I>(b) < get<I>(a)) && detail::elements_less<I + 1>(a, b));
  }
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

/// As std::tuple, usable in kernels, and trivially copyable if its elements are. It converts to and from other
/// libraries' tuples and pairs.
template <class... Ts>
class tuple : public detail::tuple_leaves<std::index_sequence_for<Ts...>, Ts...> {
  using indices = std::index_sequence_for<Ts...>;
  using leaves = detail::tuple_leaves<indices, Ts...>;

  template <class... Sources>
  static constexpr bool takes_elements() {
    if constexpr (sizeof...(Sources) != sizeof...(Ts) || (... && std::is_same_v<remove_cvref_t<Sources>, tuple>)) {
      return false;
    } else {
      return (... && std::is_constructible_v<Ts, Sources>);
    }
  }

  template <class Other>
  static constexpr bool converts_from() {
    if constexpr (std::is_same_v<remove_cvref_t<Other>, tuple> || takes_elements<Other>()) {
      return false;
    } else {
      return detail::elementwise<std::is_constructible, Other, Ts...>::value;
    }
  }

  template <class Other, std::size_t... I>
  TANDEM_HOST_DEVICE constexpr tuple(detail::nothing, Other&& other, std::index_sequence<I...>)
      : leaves(std::in_place, get<I>(std::forward<Other>(other))...) {}

  template <class Other, std::size_t... I>
  TANDEM_HOST_DEVICE constexpr void assign(Other&& other, std::index_sequence<I...>) {
    (..., void(tandem::get<I>(*this) = get<I>(std::forward<Other>(other))));
  }

 public:
  template <class Leaves = leaves, detail::require<std::is_default_constructible_v<Leaves>> = 0>
  TANDEM_HOST_DEVICE constexpr tuple() : leaves() {}

  template <std::size_t Size = sizeof...(Ts), detail::require<(Size > 0)> = 0>
  TANDEM_HOST_DEVICE constexpr tuple(const Ts&... elements) : leaves(std::in_place, elements...) {}

  template <class... Sources, detail::require<takes_elements<Sources...>()> = 0>
  TANDEM_HOST_DEVICE constexpr tuple(Sources&&... sources) : leaves(std::in_place, std::forward<Sources>(sources)...) {}

  template <class Other, detail::require<converts_from<Other>()> = 0>
  TANDEM_HOST_DEVICE constexpr tuple(Other&& other) : tuple(detail::nothing{}, std::forward<Other>(other), indices{}) {}

  template <class Other, detail::require<!std::is_same_v<remove_cvref_t<Other>, tuple>> = 0,
            detail::require<detail::elementwise<detail::is_assignable_from, Other, Ts...>::value> = 0>
  TANDEM_HOST_DEVICE constexpr tuple& operator=(Other&& other) {
    assign(std::forward<Other>(other), indices{});
    return *this;
  }

  template <template <class...> class Other, class... Us, detail::require<!detail::is_tuple<Other<Us...>>> = 0,
            detail::require<tuple_size<Other<Us...>>::value == sizeof...(Us)> = 0,
            detail::require<detail::elementwise<std::is_constructible, const tuple&, Us...>::value> = 0>
  TANDEM_HOST_DEVICE constexpr operator Other<Us...>() const {
    return tandem::apply(detail::construct<Other<Us...>>{}, *this);
  }

  TANDEM_HOST_DEVICE constexpr void swap(tuple& other) { detail::swap_elements(*this, other, indices{}); }
};

template <class... Ts>
tuple(Ts...) -> tuple<Ts...>;

template <class... Ts>
TANDEM_HOST_DEVICE constexpr tuple<std::decay_t<Ts>...> make_tuple(Ts&&... elements) {
  return tuple<std::decay_t<Ts>...>(std::forward<Ts>(elements)...);
}

template <class... Ts>
TANDEM_HOST_DEVICE constexpr tuple<Ts&...> tie(Ts&... elements) {
  return tuple<Ts&...>(elements...);
}

template <class... Ts>
TANDEM_HOST_DEVICE constexpr void swap(tuple<Ts...>& a, tuple<Ts...>& b) {
  a.swap(b);
}

/// Swaps what two temporary tuples of references, such as a zip iterator's, refer to.
template <class... Ts, class... Us>
TANDEM_HOST_DEVICE constexpr void swap(tuple<Ts...>&& a, tuple<Us...>&& b) {
  detail::swap_elements(a, b, std::index_sequence_for<Ts...>{});
}

/// Defines the six comparisons between two specialisations of the tuple-like template `Tuple`.
#define TANDEM_LEXICOGRAPHIC(Tuple, symbol, answer)                                                 \
  template <class... Ts, class... Us, detail::require<sizeof...(Ts) == sizeof...(Us)> = 0>          \
  TANDEM_HOST_DEVICE constexpr bool operator symbol(const Tuple<Ts...>& a, const Tuple<Us...>& b) { \
    return answer;                                                                                  \
  }
TANDEM_LEXICOGRAPHIC(tuple, ==, detail::elements_equal(a, b, std::index_sequence_for<Ts...>{}))
TANDEM_LEXICOGRAPHIC(tuple, !=, !(a == b))
TANDEM_LEXICOGRAPHIC(tuple, <, detail::elements_less(a, b))
TANDEM_LEXICOGRAPHIC(tuple, >, b < a)
TANDEM_LEXICOGRAPHIC(tuple, <=, !(b < a))
TANDEM_LEXICOGRAPHIC(tuple, >=, !(a < b))
#undef TANDEM_LEXICOGRAPHIC

TANDEM_NAMESPACE_END

template <class... Ts>
struct std::tuple_size<tandem::tuple<Ts...>> : std::integral_constant<std::size_t, sizeof...(Ts)> {};

template <std::size_t I, class... Ts>
struct std::tuple_element<I, tandem::tuple<Ts...>>
    : decltype(tandem::detail::element_of<I>(std::declval<tandem::tuple<Ts...>>())) {};
