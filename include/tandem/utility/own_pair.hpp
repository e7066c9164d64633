// The pair of the backends whose vendor has none.
#pragma once

#include <tandem/utility/own_tuple.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Copies of a pair stay trivial unless it holds a reference, which is assigned through.
template <class First, class Second, bool HoldsReference = std::is_reference_v<First> || std::is_reference_v<Second>>
struct pair_members {
  TANDEM_ANY_SPACE
  template <class = void>
  TANDEM_HOST_DEVICE constexpr explicit pair_members(std::in_place_t) : first(), second() {}
  TANDEM_ANY_SPACE
  template <class A, class B>
  TANDEM_HOST_DEVICE constexpr pair_members(A&& a, B&& b) : first(std::forward<A>(a)), second(std::forward<B>(b)) {}
  First first;
  Second second;
};

template <class First, class Second>
struct pair_members<First, Second, true> : pair_members<First, Second, false> {
  using pair_members<First, Second, false>::pair_members;
  pair_members(const pair_members&) = default;
  TANDEM_HOST_DEVICE constexpr pair_members& operator=(const pair_members& other) {
    this->first = other.first;
    this->second = other.second;
    return *this;
  }
};

}  // namespace detail

/// As std::pair, usable in kernels, and trivially copyable if its members are. It converts to and from other
/// libraries' pairs.
template <class First, class Second>
struct pair : detail::pair_members<First, Second> {
 private:
  using members = detail::pair_members<First, Second>;

  template <class A, class B>
  static constexpr bool takes = std::is_constructible_v<First, A>&& std::is_constructible_v<Second, B>;

 public:
  using first_type = First;
  using second_type = Second;

  template <class A = First,
            detail::require<std::is_default_constructible_v<A> && std::is_default_constructible_v<Second>> = 0>
  TANDEM_HOST_DEVICE constexpr pair() : members(std::in_place) {}

  TANDEM_HOST_DEVICE constexpr pair(const First& a, const Second& b) : members(a, b) {}

  template <class A, class B, detail::require<takes<A, B>> = 0>
  TANDEM_HOST_DEVICE constexpr pair(A&& a, B&& b) : members(std::forward<A>(a), std::forward<B>(b)) {}

  template <class Other, class A = typename Other::first_type, class B = typename Other::second_type,
            detail::require<takes<const A&, const B&>> = 0>
  TANDEM_HOST_DEVICE constexpr pair(const Other& other) : members(other.first, other.second) {}

  template <class A, class B>
  TANDEM_HOST_DEVICE constexpr pair& operator=(const pair<A, B>& other) {
    this->first = other.first;
    this->second = other.second;
    return *this;
  }

  TANDEM_ANY_SPACE
  template <class Other, detail::require<detail::exports_to<Other, const pair&>> = 0>
  TANDEM_HOST_DEVICE constexpr operator Other() const {
    return Other(this->first, this->second);
  }
  TANDEM_ANY_SPACE
  template <class Other, detail::require<detail::exports_references_to<Other, pair>> = 0>
  TANDEM_HOST_DEVICE constexpr operator Other() {
    return Other(this->first, this->second);
  }

  TANDEM_HOST_DEVICE constexpr void swap(pair& other) {
    detail::swap_items(this->first, other.first);
    detail::swap_items(this->second, other.second);
  }
};

template <class First, class Second>
pair(First, Second) -> pair<First, Second>;

template <class First, class Second>
TANDEM_HOST_DEVICE constexpr pair<std::decay_t<First>, std::decay_t<Second>> make_pair(First&& first, Second&& second) {
  return {std::forward<First>(first), std::forward<Second>(second)};
}

template <class First, class Second>
TANDEM_HOST_DEVICE constexpr void swap(pair<First, Second>& a, pair<First, Second>& b) {
  a.swap(b);
}

TANDEM_NAMESPACE_END

template <class First, class Second>
struct std::tuple_size<tandem::pair<First, Second>> : std::integral_constant<std::size_t, 2> {};

template <std::size_t I, class First, class Second>
struct std::tuple_element<I, tandem::pair<First, Second>> : std::tuple_element<I, tandem::tuple<First, Second>> {};
