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

/// What allocators need to know of a pointer of any system.
template <class Pointer>
struct pointer_traits : known_pointer_traits<Pointer> {
  using pointer = Pointer;
  using difference_type = std::ptrdiff_t;
  template <class T>
  struct rebind {
    using other = typename known_pointer_traits<Pointer>::template rebind<T>;
  };

  using raw_pointer = decltype(detail::plain_address(std::declval<Pointer>(), 0));

  TANDEM_HOST_DEVICE static raw_pointer get(Pointer address) { return detail::plain_address(address, 0); }
};

template <class Pointer, class T>
using rebind_t = typename pointer_traits<Pointer>::template rebind<T>::other;

}  // namespace detail
TANDEM_NAMESPACE_END
