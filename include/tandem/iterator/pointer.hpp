#pragma once

#include <tandem/iterator/facade.hpp>
#include <tandem/iterator/reference_operators.hpp>

TANDEM_NAMESPACE_BEGIN

template <class Element, class System, class Reference = use_default, class Derived = use_default>
class pointer;
template <class Element, class System>
class tagged_reference;

namespace detail {

/// The reference type of a pointer. Pointers to void have none that can be used.
template <class Element, class Reference, class Pointer>
using pointer_reference_t =
    std::conditional_t<std::is_void_v<Element>, void, or_default_t<Reference, reference<Element, Pointer>>>;

template <class Pointer, class Element>
struct rebind_pointer;
template <template <class, class...> class Pointer, class Old, class... Rest, class Element>
struct rebind_pointer<Pointer<Old, Rest...>, Element> {
  using type = Pointer<Element, Rest...>;
};
template <class Old, class Element>
struct rebind_pointer<Old*, Element> {
  using type = Element*;
};
template <class Old, class System, class Reference, class Element>
struct rebind_pointer<pointer<Old, System, Reference>, Element> {
  static constexpr bool is_plain = std::is_reference_v<Reference> || std::is_void_v<Reference>;
  using wrapped = std::conditional_t<std::is_same_v<Reference, tagged_reference<Old, System>>,
                                     tagged_reference<Element, System>, use_default>;
  using type = pointer<Element, System, std::conditional_t<is_plain, std::add_lvalue_reference_t<Element>, wrapped>>;
};

}  // namespace detail

/// A pointer into the memory of `System`, which algorithms take as an iterator of that system.
template <class Element, class System, class Reference, class Derived>
class pointer
    : public iterator_facade<
          detail::or_default_t<Derived, pointer<Element, System, Reference, Derived>>, Element, System,
          random_access_traversal_tag,
          detail::pointer_reference_t<Element, Reference,
                                      detail::or_default_t<Derived, pointer<Element, System, Reference, Derived>>>> {
  friend class iterator_core_access;
  using self = detail::or_default_t<Derived, pointer>;
  using item_reference = detail::pointer_reference_t<Element, Reference, self>;

  template <class Other>
  static constexpr bool takes_plain = std::is_same_v<Derived, use_default>&& std::is_convertible_v<Other*, Element*>&&
      std::is_convertible_v<host_system_tag, System>;

 public:
  using element_type = Element;
  using raw_pointer = Element*;
  template <class Other>
  using rebind = typename detail::rebind_pointer<self, Other>::type;

  pointer() = default;
  TANDEM_HOST_DEVICE pointer(std::nullptr_t) {}

  /// A plain pointer converts implicitly only to one of the host's.
  template <class Other, detail::require<takes_plain<Other>> = 0>
  TANDEM_HOST_DEVICE pointer(Other* address) : address_(address) {}
  template <class Other, detail::require<!takes_plain<Other>> = 0>
  TANDEM_HOST_DEVICE explicit pointer(Other* address) : address_(static_cast<Element*>(address)) {}

  /// Converts as plain pointers do: implicitly, or explicitly from a pointer to void.
  template <class E, class S, class R, class D,
            detail::require<detail::shares_memory<S, System> && std::is_convertible_v<E*, Element*>> = 0>
  TANDEM_HOST_DEVICE pointer(const pointer<E, S, R, D>& other) : address_(other.get()) {}
  template <class E, class S, class R, class D,
            detail::require<detail::shares_memory<S, System> && std::is_void_v<E> && !std::is_void_v<Element>> = 0>
  TANDEM_HOST_DEVICE explicit pointer(const pointer<E, S, R, D>& other) : pointer(other.get()) {}

  TANDEM_HOST_DEVICE Element* get() const { return address_; }
  TANDEM_HOST_DEVICE Element* operator->() const { return address_; }
  TANDEM_HOST_DEVICE explicit operator bool() const { return address_ != nullptr; }

  template <class Item>
  TANDEM_HOST_DEVICE static self pointer_to(Item&& item) {
    return self(tandem::addressof(tandem::raw_reference_cast(item)));
  }

  friend TANDEM_HOST_DEVICE bool operator==(const pointer& address, std::nullptr_t) { return !address; }
  friend TANDEM_HOST_DEVICE bool operator==(std::nullptr_t, const pointer& address) { return !address; }
  friend TANDEM_HOST_DEVICE bool operator!=(const pointer& address, std::nullptr_t) { return !!address; }
  friend TANDEM_HOST_DEVICE bool operator!=(std::nullptr_t, const pointer& address) { return !!address; }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const pointer& address) {
    return out << address.get();
  }

 private:
  TANDEM_HOST_DEVICE item_reference dereference() const {
    if constexpr (std::is_reference_v<item_reference>) {
      return *address_;
    } else {
      return item_reference(self(address_));
    }
  }
  TANDEM_HOST_DEVICE void increment() { ++address_; }
  TANDEM_HOST_DEVICE void decrement() { --address_; }
  TANDEM_HOST_DEVICE void advance(std::ptrdiff_t steps) { address_ += steps; }
  template <class Other>
  TANDEM_HOST_DEVICE bool equal(const Other& other) const {
    return address_ == other.get();
  }
  template <class Other>
  TANDEM_HOST_DEVICE std::ptrdiff_t distance_to(const Other& other) const {
    return other.get() - address_;
  }

  Element* address_ = nullptr;
};

/// The reference of each system's own pointer.
template <class Element, class System>
class tagged_reference : public reference<Element, pointer<Element, System, tagged_reference<Element, System>>,
                                          tagged_reference<Element, System>> {
  using base = reference<Element, tandem::pointer<Element, System, tagged_reference>, tagged_reference>;

 public:
  using base::base;
  using base::operator=;
  tagged_reference(const tagged_reference&) = default;
  // NOLINTNEXTLINE(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const tagged_reference& operator=(const tagged_reference& other) const {
    return base::operator=(other);
  }
};

template <class Element, class System>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void swap(tagged_reference<Element, System>& a,
                                              tagged_reference<Element, System>& b) {
  a.swap(b);
}

namespace detail {

template <class Element, class System>
using tagged_pointer = pointer<Element, System, tagged_reference<Element, System>>;

template <class A, class B>
using equality_t = decltype(std::declval<A*>() == std::declval<B*>());

}  // namespace detail

// Pointers compare only if the plain ones do, and lie in the same memory.
#define TANDEM_REFUSE(symbol)                                                                                          \
  template <class A, class SystemA, class... MoreA, class B, class SystemB, class... MoreB,                            \
            detail::require<!detail::is_valid<detail::equality_t, A, B> || !detail::shares_memory<SystemA, SystemB>> = \
                0>                                                                                                     \
  bool operator symbol(const pointer<A, SystemA, MoreA...>&, const pointer<B, SystemB, MoreB...>&) = delete;
TANDEM_REFUSE(==)
TANDEM_REFUSE(!=)
TANDEM_REFUSE(<)
TANDEM_REFUSE(>)
TANDEM_REFUSE(<=)
TANDEM_REFUSE(>=)
#undef TANDEM_REFUSE

/// The plain pointer inside a pointer of any system.
template <class T>
TANDEM_HOST_DEVICE T* raw_pointer_cast(T* address) {
  return address;
}
template <class Pointer>
TANDEM_HOST_DEVICE auto raw_pointer_cast(const Pointer& address) -> decltype(address.get()) {
  return address.get();
}

/// Casts between pointers of any system, as reinterpret_cast does between plain ones.
template <class To, class From>
TANDEM_HOST_DEVICE To reinterpret_pointer_cast(From address) {
  return To(reinterpret_cast<decltype(tandem::raw_pointer_cast(To()))>(tandem::raw_pointer_cast(address)));
}

/// Casts between pointers of any system, as static_cast does between plain ones.
template <class To, class From>
TANDEM_HOST_DEVICE To static_pointer_cast(From address) {
  return To(static_cast<decltype(tandem::raw_pointer_cast(To()))>(tandem::raw_pointer_cast(address)));
}

TANDEM_NAMESPACE_END

// Left to itself, `iterator_traits` would look for a member type named `pointer`, and find the constructor.
template <class Element, class System, class Reference, class Derived>
struct std::iterator_traits<tandem::pointer<Element, System, Reference, Derived>> {
  using pointer = tandem::pointer<Element, System, Reference, Derived>;
  using value_type = typename pointer::value_type;
  using reference = typename pointer::reference;
  using difference_type = typename pointer::difference_type;
  using iterator_category = typename pointer::iterator_category;
};
