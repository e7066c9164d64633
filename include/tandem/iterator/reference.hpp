#pragma once

#include <tandem/iterator/reached_item.hpp>
#include <tandem/iterator/traits.hpp>
#include <tandem/iterator/zip_reference.hpp>

#include <iosfwd>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class T>
using wrapped_reference_t = typename remove_cvref_t<T>::wrapped_reference_hint;

template <class T>
inline constexpr bool is_wrapped_reference = is_valid<wrapped_reference_t, T>;

}  // namespace detail

/// Stands for the item at a `Pointer`, and runs that item's own operators. On the host, each use of GPU memory waits,
/// and an item that the host cannot reach is assigned or swapped as bytes.
template <class Element, class Pointer, class Derived = use_default>
class reference {
  using derived = detail::or_default_t<Derived, reference>;
  template <class, class, class>
  friend class reference;

  static constexpr bool is_on_gpu = detail::is_gpu_system<iterator_system_t<Pointer>>;

  /// Whether the item may have an operator of its own for a `Source`, which converting that first would miss.
  template <class Source>
  using if_foreign = detail::require<std::is_class_v<Element> && !detail::is_wrapped_reference<Source> &&
                                     !std::is_same_v<Source, remove_cvref_t<Element>>>;

 public:
  using pointer = Pointer;
  using value_type = remove_cvref_t<Element>;
  using wrapped_reference_hint = void;

  TANDEM_HOST_DEVICE explicit reference(const Pointer& address) : address_(address) {}
  reference(const reference&) = default;

  template <class E, class P, class D, detail::require<std::is_convertible_v<P, Pointer>> = 0>
  TANDEM_HOST_DEVICE reference(const reference<E, P, D>& other) : address_(&other) {}

  TANDEM_HOST_DEVICE Pointer operator&() const { return address_; }

  TANDEM_ANY_SPACE
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE operator value_type() const { return reach().get(); }

  // Assignment writes the item and leaves the reference as it is, so it is const.
  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const derived& operator=(const value_type& value) const {
    // An operator might follow the item's pointers, which the host cannot.
    if (is_on_gpu && !TANDEM_IN_KERNEL() && (std::is_trivially_copyable_v<value_type> || is_out_of_reach())) {
      return send_bytes(value);
    }
    return assign(value);
  }
  template <class Source, if_foreign<Source> = 0, detail::require<std::is_assignable_v<Element&, const Source&>> = 0>
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const derived& operator=(const Source& source) const {
    return assign(source);
  }
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const derived& operator=(const reference& other) const {
    return *this = other.reach().get();
  }
  TANDEM_ANY_SPACE
  template <class E, class P, class D>
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const derived& operator=(const reference<E, P, D>& other) const {
    if constexpr (std::is_class_v<Element> && std::is_assignable_v<Element&, const E&>) {
      return *this = other.reach().get();
    } else {
      return *this = static_cast<value_type>(other.reach().get());
    }
  }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

#define TANDEM_COMPOUND_ASSIGNMENT(symbol)                                                                    \
  TANDEM_ANY_SPACE                                                                                            \
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const derived& operator symbol(const value_type& right) const {         \
    auto item = reach();                                                                                      \
    item.get() symbol right;                                                                                  \
    return keep(item);                                                                                        \
  }                                                                                                           \
  TANDEM_ANY_SPACE                                                                                            \
  template <class Right, if_foreign<Right> = 0, class E = Element,                                            \
            class = decltype(detail::declval<E&>() symbol detail::declval<const Right&>())>                   \
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const derived& operator symbol(const Right& right) const {              \
    auto item = reach();                                                                                      \
    item.get() symbol right;                                                                                  \
    return keep(item);                                                                                        \
  }                                                                                                           \
  template <class E, class P, class D, if_foreign<remove_cvref_t<E>> = 0>                                     \
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const derived& operator symbol(const reference<E, P, D>& right) const { \
    return *this symbol right.reach().get();                                                                  \
  }
  TANDEM_COMPOUND_ASSIGNMENT(+=)
  TANDEM_COMPOUND_ASSIGNMENT(-=)
  TANDEM_COMPOUND_ASSIGNMENT(*=)
  TANDEM_COMPOUND_ASSIGNMENT(/=)
  TANDEM_COMPOUND_ASSIGNMENT(%=)
  TANDEM_COMPOUND_ASSIGNMENT(&=)
  TANDEM_COMPOUND_ASSIGNMENT(|=)
  TANDEM_COMPOUND_ASSIGNMENT(^=)
  TANDEM_COMPOUND_ASSIGNMENT(<<=)
  TANDEM_COMPOUND_ASSIGNMENT(>>=)
#undef TANDEM_COMPOUND_ASSIGNMENT

#define TANDEM_STEP(symbol)                                                    \
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const derived& operator symbol() const { \
    auto item = reach();                                                       \
    symbol item.get();                                                         \
    return keep(item);                                                         \
  }                                                                            \
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE value_type operator symbol(int) const {  \
    auto item = reach();                                                       \
    value_type before = item.get() symbol;                                     \
    keep(item);                                                                \
    return before;                                                             \
  }
  TANDEM_STEP(++)
  TANDEM_STEP(--)
#undef TANDEM_STEP

  TANDEM_ANY_SPACE
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE void swap(const derived& other) const {
    const reference& partner = other;
    if (address_ == partner.address_) return;
    auto item = reach();
    auto other_item = partner.reach();
    if (!std::is_trivially_copyable_v<value_type> && is_out_of_reach() && partner.is_out_of_reach()) {
      send_bytes(other_item.get());
      partner.send_bytes(item.get());
    } else {
      detail::swap_items(item.get(), other_item.get());
      keep(item);
      keep(other_item);
    }
  }

  template <class Char, class Traits>
  TANDEM_PER_BUILD friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                                       const reference& item) {
    return out << item.reach().get();
  }

 private:
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE auto reach() const {
    return detail::reached_item<Element, is_on_gpu>(address_.get());
  }

  TANDEM_PER_BUILD TANDEM_HOST_DEVICE bool is_out_of_reach() const {
    return detail::reached_item<Element, is_on_gpu>::is_out_of_reach(address_.get());
  }

  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const derived& send_bytes([[maybe_unused]] const value_type& value) const {
    if constexpr (is_on_gpu) {
      TANDEM_HOST_OR_KERNEL(detail::device::copy_and_wait(address_.get(), tandem::addressof(value), sizeof(value),
                                                          detail::current_stream()),
                            void());
    }
    return static_cast<const derived&>(*this);
  }

  template <class Reached>
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const derived& keep(Reached& item) const {
    item.write_back();
    return static_cast<const derived&>(*this);
  }

  template <class Source>
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const derived& assign(const Source& source) const {
    auto item = reach();
    item.get() = source;
    return keep(item);
  }

  Pointer address_;
};

/// A pointer to void names these, though it has no item.
template <class Pointer, class Derived>
class reference<void, Pointer, Derived> {};
template <class Pointer, class Derived>
class reference<const void, Pointer, Derived> {};

namespace detail {

template <class Reference, bool IsWrapped = is_wrapped_reference<Reference>, class = void>
struct raw_reference {
  using type = Reference;
};
template <class Reference>
struct raw_reference<Reference, true> {
  using type = decltype(*(&std::declval<Reference&>()).get());
};
template <template <class...> class Tuple, class... References>
struct raw_reference<Tuple<References...>, false, std::enable_if_t<is_tuple<Tuple<References...>>>> {
  using type = Tuple<typename raw_reference<References>::type...>;
};

template <class Reference>
using raw_reference_t = typename raw_reference<Reference>::type;

template <class Raw>
struct unwrap_elements;

}  // namespace detail

/// Swaps the items that two references stand for.
template <class A, class B, detail::require<detail::is_wrapped_reference<A> && detail::is_wrapped_reference<B>> = 0,
          detail::require<!std::is_same_v<A, B> || !std::is_reference_v<A>> = 0>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void swap(A&& a, B&& b) {
  a.swap(b);
}
template <class Element, class Pointer>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void swap(reference<Element, Pointer>& a, reference<Element, Pointer>& b) {
  a.swap(b);
}

/// The plain reference behind a wrapped one, or behind each element of a temporary tuple. Anything else is unchanged.
TANDEM_ANY_SPACE
template <class Reference>
TANDEM_HOST_DEVICE detail::raw_reference_t<Reference> raw_reference_cast(Reference&& item) {
  if constexpr (std::is_same_v<detail::raw_reference_t<Reference>, Reference>) {
    return std::forward<Reference>(item);
  } else if constexpr (detail::is_wrapped_reference<Reference>) {
    return *(&item).get();
  } else {
    return tandem::apply(detail::unwrap_elements<detail::raw_reference_t<Reference>>{}, std::forward<Reference>(item));
  }
}

namespace detail {

template <class Raw>
struct unwrap_elements {
  template <class... References>
  TANDEM_HOST_DEVICE Raw operator()(References&&... items) const {
    return Raw(tandem::raw_reference_cast(std::forward<References>(items))...);
  }
};

/// The type in which functors receive the items of `Iterator`.
template <class Iterator>
using item_t = raw_reference_t<decltype(*detail::declval<Iterator&>())>;

/// The item at `iterator`, for code that runs where its memory is.
TANDEM_ANY_SPACE
template <class Iterator>
TANDEM_HOST_DEVICE item_t<Iterator> item(Iterator&& iterator) {
  if constexpr (std::is_same_v<item_t<Iterator>, decltype(*iterator)>) {
    return *iterator;
  } else {
    return tandem::raw_reference_cast(*iterator);
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
