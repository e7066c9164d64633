#pragma once

#include <tandem/iterator/traits.hpp>

TANDEM_NAMESPACE_BEGIN

/// Befriend this class to keep the core operations of an iterator private.
class iterator_core_access {
 public:
  TANDEM_ANY_SPACE
  template <class Iterator>
  TANDEM_HOST_DEVICE static typename Iterator::reference dereference(const Iterator& iterator) {
    return iterator.dereference();
  }
  template <class Iterator>
  TANDEM_HOST_DEVICE static void increment(Iterator& iterator) {
    iterator.increment();
  }
  template <class Iterator>
  TANDEM_HOST_DEVICE static void decrement(Iterator& iterator) {
    iterator.decrement();
  }
  template <class Iterator>
  TANDEM_HOST_DEVICE static void advance(Iterator& iterator, typename Iterator::difference_type steps) {
    iterator.advance(steps);
  }
  template <class A, class B>
  TANDEM_HOST_DEVICE static bool equal(const A& a, const B& b) {
    return a.equal(b);
  }
  template <class From, class To>
  TANDEM_HOST_DEVICE static typename From::difference_type distance(const From& from, const To& to) {
    return from.distance_to(to);
  }
};

namespace detail {

namespace preferred {
/// Leads an unqualified call to the overloads of this namespace, which no other call finds.
template <class Derived>
struct found_through {};
}  // namespace preferred

/// The base on which the operators between two iterators are defined.
template <class Derived>
struct facade_base : preferred::found_through<Derived> {
  TANDEM_HOST_DEVICE Derived& derived() { return static_cast<Derived&>(*this); }
  TANDEM_HOST_DEVICE const Derived& derived() const { return static_cast<const Derived&>(*this); }
};

template <class A, class B>
TANDEM_HOST_DEVICE bool operator==(const facade_base<A>& a, const facade_base<B>& b) {
  return iterator_core_access::equal(a.derived(), b.derived());
}

template <class A, class B>
TANDEM_HOST_DEVICE bool operator!=(const facade_base<A>& a, const facade_base<B>& b) {
  return !iterator_core_access::equal(a.derived(), b.derived());
}

template <class A, class B>
TANDEM_HOST_DEVICE typename B::difference_type operator-(const facade_base<A>& a, const facade_base<B>& b) {
  return iterator_core_access::distance(b.derived(), a.derived());
}

#define TANDEM_ITERATOR_ORDER(symbol)                                                         \
  template <class A, class B>                                                                 \
  TANDEM_HOST_DEVICE bool operator symbol(const facade_base<A>& a, const facade_base<B>& b) { \
    return iterator_core_access::distance(b.derived(), a.derived()) symbol 0;                 \
  }
TANDEM_ITERATOR_ORDER(<)
TANDEM_ITERATOR_ORDER(>)
TANDEM_ITERATOR_ORDER(<=)
TANDEM_ITERATOR_ORDER(>=)
#undef TANDEM_ITERATOR_ORDER

}  // namespace detail

/// Makes a whole iterator of a class that defines `dereference()`, `equal(other)` and `increment()`; if bidirectional,
/// `decrement()`; and for random access, `advance(steps)` and `distance_to(other)`.
template <class Derived, class Value, class System, class Traversal, class Reference, class Difference = std::ptrdiff_t>
class iterator_facade : public detail::facade_base<Derived> {
 public:
  using value_type = std::remove_const_t<Value>;
  using reference = Reference;
  using pointer = void;
  using difference_type = Difference;
  using iterator_category = detail::category_t<System, Traversal>;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE reference operator*() const { return iterator_core_access::dereference(this->derived()); }
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE reference operator[](difference_type steps) const { return *(*this + steps); }

  TANDEM_HOST_DEVICE Derived& operator++() {
    iterator_core_access::increment(this->derived());
    return this->derived();
  }
  TANDEM_HOST_DEVICE Derived& operator--() {
    iterator_core_access::decrement(this->derived());
    return this->derived();
  }
  TANDEM_HOST_DEVICE Derived& operator+=(difference_type steps) {
    iterator_core_access::advance(this->derived(), steps);
    return this->derived();
  }
  TANDEM_HOST_DEVICE Derived& operator-=(difference_type steps) { return *this += -steps; }

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE Derived operator++(int) {
    Derived before = this->derived();
    ++*this;
    return before;
  }
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE Derived operator--(int) {
    Derived before = this->derived();
    --*this;
    return before;
  }
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE Derived operator+(difference_type steps) const {
    Derived moved = this->derived();
    iterator_core_access::advance(moved, steps);
    return moved;
  }
  TANDEM_HOST_DEVICE Derived operator-(difference_type steps) const { return *this + -steps; }
  friend TANDEM_HOST_DEVICE Derived operator+(difference_type steps, const iterator_facade& iterator) {
    return iterator + steps;
  }
};

TANDEM_NAMESPACE_END
