#pragma once

#include <tandem/utility/tuple.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class... References>
class tuple_of_iterator_references;

template <class T>
inline constexpr bool is_zip_reference = false;
template <class... References>
inline constexpr bool is_zip_reference<tuple_of_iterator_references<References...>> = true;

/// What a zip iterator yields: a tuple of references, through which even a temporary or a const one assigns and swaps.
template <class... References>
class tuple_of_iterator_references : public tuple<References...> {
  using base = tuple<References...>;
  using self = tuple_of_iterator_references;
  using indices = std::index_sequence_for<References...>;

 public:
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE constexpr tuple_of_iterator_references(References... references)
      : base(std::forward<References>(references)...) {}
  TANDEM_ANY_SPACE
  template <class... Ts, require<elementwise<std::is_constructible, const tuple<Ts...>&, References...>::value> = 0>
  TANDEM_HOST_DEVICE constexpr tuple_of_iterator_references(const tuple<Ts...>& other) : base(other) {}
  tuple_of_iterator_references(const self&) = default;

  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  TANDEM_HOST_DEVICE constexpr const self& operator=(const self& other) const { return assign(other); }
  template <class Other, require<elementwise<is_assignable_from, Other, References...>::value> = 0>
  TANDEM_HOST_DEVICE constexpr const self& operator=(Other&& other) const {
    return assign(std::forward<Other>(other));
  }
  /// Reads the tuple that a `device_reference` stands for.
  template <class Wrapped, class = typename Wrapped::wrapped_reference_hint>
  TANDEM_HOST_DEVICE const self& operator=(const Wrapped& item) const {
    return assign(item.operator typename Wrapped::value_type());
  }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

  TANDEM_ANY_SPACE
  template <class Other, require<exports_to<Other, const base&> && !is_zip_reference<Other>> = 0>
  TANDEM_HOST_DEVICE constexpr operator Other() const {
    return tandem::apply(construct<Other>{}, *this);
  }

  // The generic `swap` of any library would copy the references, and lose an item.
  friend TANDEM_HOST_DEVICE constexpr void swap(self& a, self& b) { detail::swap_elements(a, b, indices{}); }
  template <class... Others>
  friend TANDEM_HOST_DEVICE constexpr void swap(self&& a, tuple_of_iterator_references<Others...>&& b) {
    detail::swap_elements(a, b, indices{});
  }

 private:
  template <class Other>
  TANDEM_HOST_DEVICE constexpr const self& assign(Other&& other) const {
    detail::assign_elements(const_cast<self&>(*this), std::forward<Other>(other), indices{});
    return *this;
  }
};

template <class... References>
inline constexpr bool is_tuple<tuple_of_iterator_references<References...>> = true;

/// What two tuples convert to. The iterator concepts ask this of a zip iterator's value and reference.
template <class A, class B, class = void>
struct common_tuple {};
template <class... Ts, class... Us>
struct common_tuple<tuple<Ts...>, tuple<Us...>, std::void_t<std::common_type_t<Ts, Us>...>> {
  using type = tuple<std::conditional_t<std::is_same_v<Ts, Us>, Ts, std::common_type_t<Ts, Us>>...>;
};

}  // namespace detail
TANDEM_NAMESPACE_END

/// Tells the standard library, or the vendor's, that the class above is a tuple.
#define TANDEM_DESCRIBE_ZIP_REFERENCE(library)                                                           \
  template <class... Ts>                                                                                 \
  struct library::tuple_size<tandem::detail::tuple_of_iterator_references<Ts...>>                        \
      : library::tuple_size<tandem::tuple<Ts...>> {};                                                    \
  template <::std::size_t I, class... Ts>                                                                \
  struct library::tuple_element<I, tandem::detail::tuple_of_iterator_references<Ts...>>                  \
      : library::tuple_element<I, tandem::tuple<Ts...>> {};                                              \
  template <class... Ts, class... Us>                                                                    \
  struct library::common_type<tandem::detail::tuple_of_iterator_references<Ts...>, tandem::tuple<Us...>> \
      : tandem::detail::common_tuple<tandem::tuple<Ts...>, tandem::tuple<Us...>> {};                     \
  template <class... Ts, class... Us>                                                                    \
  struct library::common_type<tandem::tuple<Ts...>, tandem::detail::tuple_of_iterator_references<Us...>> \
      : tandem::detail::common_tuple<tandem::tuple<Ts...>, tandem::tuple<Us...>> {};
TANDEM_DESCRIBE_ZIP_REFERENCE(std)
