#pragma once

#include <tandem/execution/runtime.hpp>
#include <tandem/iterator/traits.hpp>
#include <tandem/utility/slot.hpp>
#include <tandem/utility/tuple.hpp>

#include <iosfwd>

TANDEM_NAMESPACE_BEGIN

/// Stands for the item at a `Pointer`. On the host, each read or write of GPU memory is a blocking copy of its bytes.
template <class Element, class Pointer, class Derived = use_default>
class reference {
  using derived = detail::or_default_t<Derived, reference>;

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
  TANDEM_HOST_DEVICE operator value_type() const {
    if constexpr (detail::is_gpu_system<iterator_system_t<Pointer>>) {
      return TANDEM_HOST_OR_KERNEL(download(), value_type(*address_.get()));
    } else {
      return *address_.get();
    }
  }

  // Assignment writes the item and leaves the reference as it is, so it is const.
  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  TANDEM_HOST_DEVICE const derived& operator=(const value_type& value) const {
    if constexpr (detail::is_gpu_system<iterator_system_t<Pointer>>) {
      TANDEM_HOST_OR_KERNEL(detail::device::copy_and_wait(address_.get(), tandem::addressof(value), sizeof(value)),
                            void(*address_.get() = value));
    } else {
      *address_.get() = value;
    }
    return static_cast<const derived&>(*this);
  }
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE const derived& operator=(const reference& other) const { return *this = other.get(); }
  TANDEM_ANY_SPACE
  template <class E, class P, class D>
  TANDEM_HOST_DEVICE const derived& operator=(const reference<E, P, D>& other) const {
    return *this = static_cast<value_type>(static_cast<remove_cvref_t<E>>(other));
  }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

#define TANDEM_COMPOUND_ASSIGNMENT(symbol)                                           \
  TANDEM_ANY_SPACE                                                                   \
  TANDEM_HOST_DEVICE const derived& operator symbol(const value_type& right) const { \
    value_type value = get();                                                        \
    value symbol right;                                                              \
    return *this = value;                                                            \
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

#define TANDEM_STEP(symbol)                                   \
  TANDEM_HOST_DEVICE const derived& operator symbol() const { \
    value_type value = get();                                 \
    return *this = symbol value;                              \
  }                                                           \
  TANDEM_HOST_DEVICE value_type operator symbol(int) const {  \
    value_type value = get();                                 \
    value_type before = value symbol;                         \
    *this = value;                                            \
    return before;                                            \
  }
  TANDEM_STEP(++)
  TANDEM_STEP(--)
#undef TANDEM_STEP

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE void swap(const derived& other) const {
    const value_type held = get();
    *this = other;
    other = held;
  }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const reference& item) {
    return out << item.get();
  }

 private:
  TANDEM_HOST_DEVICE value_type get() const { return operator value_type(); }

  value_type download() const {
    detail::slot<value_type> copy;
    detail::device::copy_and_wait(copy.bytes, address_.get(), sizeof(copy));
    return copy.get();
  }

  Pointer address_;
};

namespace detail {

template <class T>
using wrapped_reference_t = typename remove_cvref_t<T>::wrapped_reference_hint;

template <class T>
inline constexpr bool is_wrapped_reference = is_valid<wrapped_reference_t, T>;

template <class Reference, bool IsWrapped = is_wrapped_reference<Reference>>
struct raw_reference {
  using type = Reference;
};
template <class Reference>
struct raw_reference<Reference, true> {
  using type = decltype(*(&std::declval<Reference&>()).get());
};
template <class... References>
struct raw_reference<tuple<References...>, false> {
  using type = tuple<typename raw_reference<References>::type...>;
};

template <class Reference>
using raw_reference_t = typename raw_reference<Reference>::type;

template <class Raw>
struct unwrap_elements;

}  // namespace detail

/// Swaps the items that two references stand for.
template <class A, class B, detail::require<detail::is_wrapped_reference<A> && detail::is_wrapped_reference<B>> = 0,
          detail::require<!std::is_same_v<A, B> || !std::is_reference_v<A>> = 0>
TANDEM_HOST_DEVICE void swap(A&& a, B&& b) {
  a.swap(b);
}
template <class Element, class Pointer>
TANDEM_HOST_DEVICE void swap(reference<Element, Pointer>& a, reference<Element, Pointer>& b) {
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
