#pragma once

#include <tandem/iterator/facade.hpp>
#include <tandem/utility/owned.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// `Given`, or `Trait<Base>::type` by default. `Base` need not be an iterator if no default is used.
template <class Given, template <class> class Trait, class Base>
using or_trait_t =
    typename std::conditional_t<std::is_same_v<Given, use_default>, Trait<Base>, std::enable_if<true, Given>>::type;

template <class Value, class Base>
struct adaptor_reference : std::add_lvalue_reference<Value> {};
template <class Base>
struct adaptor_reference<use_default, Base> : iterator_reference<Base> {};

// An inserter's difference type is void.
template <class Base>
struct adaptor_difference
    : std::conditional<std::is_void_v<iterator_difference_t<Base>>, std::ptrdiff_t, iterator_difference_t<Base>> {};

/// Whether the item that `Iterator` yields may lie within the iterator, as in a table that its function holds.
template <class Iterator, class = void>
inline constexpr bool may_hold_its_item = false;
template <class Adaptor>
inline constexpr bool may_hold_its_item<Adaptor, std::void_t<typename Adaptor::base_type>> =
    may_hold_its_item<typename Adaptor::base_type>;

/// What a temporary `Iterator` can yield for use after its end.
template <class Iterator, class Reference = iterator_reference_t<Iterator>>
using lasting_reference_t = std::conditional_t<may_hold_its_item<Iterator>, owned_t<Reference>, Reference>;

}  // namespace detail

/// An iterator that behaves as `Base`, except for the core operations (see `iterator_facade`) that `Derived` defines.
template <class Derived, class Base, class Value = use_default, class System = use_default,
          class Traversal = use_default, class Reference = use_default, class Difference = use_default>
class iterator_adaptor
    : public iterator_facade<Derived, detail::or_trait_t<Value, iterator_value, Base>,
                             detail::or_trait_t<System, iterator_system, Base>,
                             detail::or_trait_t<Traversal, iterator_traversal, Base>,
                             detail::or_default_t<Reference, typename detail::adaptor_reference<Value, Base>::type>,
                             detail::or_trait_t<Difference, detail::adaptor_difference, Base>> {
  friend class iterator_core_access;

 public:
  using base_type = Base;
  using reference = typename iterator_adaptor::iterator_facade::reference;
  using difference_type = typename iterator_adaptor::iterator_facade::difference_type;

  TANDEM_ANY_SPACE
  template <class B = Base, detail::require<std::is_default_constructible_v<B>> = 0>
  TANDEM_HOST_DEVICE iterator_adaptor() : base_() {}
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE explicit iterator_adaptor(const Base& base) : base_(base) {}

  TANDEM_HOST_DEVICE const Base& base() const { return base_; }

 protected:
  TANDEM_HOST_DEVICE const Base& base_reference() const { return base_; }
  TANDEM_HOST_DEVICE Base& base_reference() { return base_; }

 private:
  TANDEM_HOST_DEVICE reference dereference() const { return *base_; }
  TANDEM_HOST_DEVICE void increment() { ++base_; }
  TANDEM_HOST_DEVICE void decrement() { --base_; }
  TANDEM_HOST_DEVICE void advance(difference_type steps) { base_ += steps; }
  template <class Other>
  TANDEM_HOST_DEVICE bool equal(const Other& other) const {
    return base_ == other.base();
  }
  template <class Other>
  TANDEM_HOST_DEVICE difference_type distance_to(const Other& other) const {
    return other.base() - base_;
  }

  Base base_;
};

TANDEM_NAMESPACE_END
