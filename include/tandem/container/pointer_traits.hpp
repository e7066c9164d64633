#pragma once

#include <tandem/iterator/pointer.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Pointer>
TANDEM_HOST_DEVICE auto plain_address(const Pointer& address, int) -> decltype(tandem::raw_pointer_cast(address)) {
  return tandem::raw_pointer_cast(address);
}
template <class Pointer>
TANDEM_HOST_DEVICE auto* plain_address(const Pointer& address, long) {
  return known_pointer_traits<Pointer>::to_address(address);
}

template <class Pointer>
using own_rebind_t = typename Pointer::template rebind<char>::raw_pointer;

/// What allocators need to know of a pointer of any system.
template <class Pointer>
struct pointer_traits : known_pointer_traits<Pointer> {
  using pointer = Pointer;
  using difference_type = std::ptrdiff_t;
  template <class T>
  struct rebind {
    // Programs specialise the standard's traits for our pointers, and not always rightly.
    using source = std::conditional_t<is_valid<own_rebind_t, Pointer>, Pointer, known_pointer_traits<Pointer>>;
    using other = typename source::template rebind<T>;
  };

  using raw_pointer = decltype(detail::plain_address(std::declval<Pointer>(), 0));

  TANDEM_HOST_DEVICE static raw_pointer get(Pointer address) { return detail::plain_address(address, 0); }
};

template <class Pointer, class T>
using rebind_t = typename pointer_traits<Pointer>::template rebind<T>::other;

}  // namespace detail
TANDEM_NAMESPACE_END
