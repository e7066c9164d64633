// The tuple of the backends whose vendor has none.
#pragma once

#include <tandem/utility/elementwise.hpp>

TANDEM_NAMESPACE_BEGIN

template <class... Ts>
class tuple;
template <class First, class Second>
struct pair;

using std::tuple_element, std::tuple_element_t, std::tuple_size, std::tuple_size_v;

namespace detail {

/// One element. Its copies stay trivial unless it is a reference, which is assigned through.
template <std::size_t I, class T>
struct tuple_leaf {
  TANDEM_ANY_SPACE
  template <class = void>
  TANDEM_HOST_DEVICE constexpr tuple_leaf() : value() {}
  TANDEM_ANY_SPACE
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

/// Member I of a pair.
template <std::size_t I, class First, class Second>
TANDEM_HOST_DEVICE constexpr auto& get(pair<First, Second>& members) noexcept {
  return tandem::get<I>(tuple<First&, Second&>(members.first, members.second));
}
template <std::size_t I, class First, class Second>
TANDEM_HOST_DEVICE constexpr auto& get(const pair<First, Second>& members) noexcept {
  return tandem::get<I>(tuple<const First&, const Second&>(members.first, members.second));
}
template <std::size_t I, class First, class Second>
TANDEM_HOST_DEVICE constexpr std::conditional_t<I == 0, First, Second>&& get(pair<First, Second>&& members) noexcept {
  return static_cast<std::conditional_t<I == 0, First, Second>&&>(tandem::get<I>(members));
}

/// The one member of type T.
template <class T, class First, class Second>
TANDEM_HOST_DEVICE constexpr T& get(pair<First, Second>& members) noexcept {
  return tandem::get<T&>(tuple<First&, Second&>(members.first, members.second));
}
template <class T, class First, class Second>
TANDEM_HOST_DEVICE constexpr const T& get(const pair<First, Second>& members) noexcept {
  return tandem::get<const T&>(tuple<const First&, const Second&>(members.first, members.second));
}

namespace detail {

using tandem::get;

// Classes derived from our tuples and pairs compare as those do. Other types compare with them if they are tuple-like.
template <class... Ts>
std::index_sequence_for<Ts...> own_indices(const tuple<Ts...>*);
template <class First, class Second>
std::index_sequence<0, 1> own_indices(const pair<First, Second>*);
template <class T>
using own_indices_t = decltype(detail::own_indices(std::declval<T*>()));

template <class T>
inline constexpr bool imports_tuples<T, std::void_t<own_indices_t<T>>> = true;

template <class T, class Other, require<is_valid<own_indices_t, T>> = 0>
own_indices_t<T> compared_indices();
template <class T, class Other, require<!is_valid<own_indices_t, T> && is_valid<own_indices_t, Other>> = 0>
indices_of<T> compared_indices();

template <class A, class B, class Indices = decltype(compared_indices<A, B>())>
using shared_indices_t = std::enable_if_t<std::is_same_v<Indices, decltype(compared_indices<B, A>())>, Indices>;

/// Whether `Target` must refer to the elements, as in an assignment to another library's `tie`.
template <class Target, class Source>
inline constexpr bool exports_references_to = exports_to<Target, Source&> && !exports_to<Target, const Source&>;

template <class A, class B, std::size_t... I>
TANDEM_HOST_DEVICE constexpr bool elements_equal(const A& a, const B& b, std::index_sequence<I...>) {
  return (... && static_cast<bool>(get<I>(a) == get<I>(b)));
}

template <class A, class B>
TANDEM_HOST_DEVICE constexpr bool elements_less(const A&, const B&, std::index_sequence<>) {
  return false;
}

template <class A, class B, std::size_t I, std::size_t... Rest>
TANDEM_HOST_DEVICE constexpr bool elements_less(const A& a, const B& b, std::index_sequence<I, Rest...>) {
  if constexpr (sizeof...(Rest) == 0) {
    return static_cast<bool>(get<I>(a) < get<I>(b));
  } else {
    return get<I>(a) < get<I>(b) ||
           (!(get<I>(b) < get<I>(a)) && detail::elements_less(a, b, std::index_sequence<Rest...>{}));
  }
}

}  // namespace detail

/// As std::tuple, usable in kernels, and trivially copyable if its elements are. It converts to and from other
/// libraries' tuples and pairs.
template <class... Ts>
class tuple : public detail::tuple_leaves<std::index_sequence_for<Ts...>, Ts...> {
  using indices = std::index_sequence_for<Ts...>;
  using leaves = detail::tuple_leaves<indices, Ts...>;

  template <class... Sources>
  static constexpr bool takes_elements() {
    if constexpr (sizeof...(Sources) != sizeof...(Ts) || (... && std::is_base_of_v<tuple, remove_cvref_t<Sources>>)) {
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

 public:
  template <bool IsAsked = true,
            detail::require<IsAsked && std::conjunction_v<std::is_default_constructible<Ts>...>> = 0>
  TANDEM_HOST_DEVICE constexpr tuple() : leaves() {}

  template <std::size_t Size = sizeof...(Ts), detail::require<(Size > 0)> = 0>
  TANDEM_HOST_DEVICE constexpr tuple(const Ts&... elements) : leaves(std::in_place, elements...) {}

  template <class... Sources, detail::require<takes_elements<Sources...>()> = 0>
  TANDEM_HOST_DEVICE constexpr tuple(Sources&&... sources) : leaves(std::in_place, std::forward<Sources>(sources)...) {}

  /// The first elements. The rest are made as `T()` does.
  template <class... Sources, detail::require<(sizeof...(Sources) > 1 && sizeof...(Sources) < sizeof...(Ts))> = 0>
  TANDEM_HOST_DEVICE constexpr explicit tuple(Sources&&... sources)
      : tuple(std::forward<Sources>(sources)..., std::tuple_element_t<sizeof...(Sources), tuple>()) {}

  template <class Other, detail::require<converts_from<Other>()> = 0>
  TANDEM_HOST_DEVICE constexpr tuple(Other&& other) : tuple(detail::nothing{}, std::forward<Other>(other), indices{}) {}

  template <class Other, detail::require<!std::is_same_v<remove_cvref_t<Other>, tuple>> = 0,
            detail::require<detail::elementwise<detail::is_assignable_from, Other, Ts...>::value> = 0>
  TANDEM_HOST_DEVICE constexpr tuple& operator=(Other&& other) {
    detail::assign_elements(*this, std::forward<Other>(other), indices{});
    return *this;
  }

  /// Reads the tuple that a `device_reference` stands for.
  template <class Wrapped, class = typename Wrapped::wrapped_reference_hint>
  TANDEM_HOST_DEVICE tuple& operator=(const Wrapped& item) {
    *this = item.operator typename Wrapped::value_type();
    return *this;
  }

  template <class Other, detail::require<detail::exports_to<Other, const tuple&>> = 0>
  TANDEM_HOST_DEVICE constexpr operator Other() const {
    return tandem::apply(detail::construct<Other>{}, *this);
  }
  template <class Other, detail::require<detail::exports_references_to<Other, tuple>> = 0>
  TANDEM_HOST_DEVICE constexpr operator Other() {
    return tandem::apply(detail::construct<Other>{}, *this);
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

// Tuples and pairs compare lexicographically, with each other and with other libraries'.
#define TANDEM_LEXICOGRAPHIC(symbol, answer)                                  \
  template <class A, class B, class Indices = detail::shared_indices_t<A, B>> \
  TANDEM_HOST_DEVICE constexpr bool operator symbol(const A& a, const B& b) { \
    return answer;                                                            \
  }
TANDEM_LEXICOGRAPHIC(==, detail::elements_equal(a, b, Indices{}))
TANDEM_LEXICOGRAPHIC(!=, !detail::elements_equal(a, b, Indices{}))
TANDEM_LEXICOGRAPHIC(<, detail::elements_less(a, b, Indices{}))
TANDEM_LEXICOGRAPHIC(>, detail::elements_less(b, a, Indices{}))
TANDEM_LEXICOGRAPHIC(<=, !detail::elements_less(b, a, Indices{}))
TANDEM_LEXICOGRAPHIC(>=, !detail::elements_less(a, b, Indices{}))
#undef TANDEM_LEXICOGRAPHIC

TANDEM_NAMESPACE_END

template <class... Ts>
struct std::tuple_size<tandem::tuple<Ts...>> : std::integral_constant<std::size_t, sizeof...(Ts)> {};

template <std::size_t I, class... Ts>
struct std::tuple_element<I, tandem::tuple<Ts...>>
    : decltype(tandem::detail::element_of<I>(std::declval<tandem::tuple<Ts...>>())) {};
