#pragma once

#include <tandem/iterator/pointer.hpp>

#include <memory>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// What allocators need to know of a pointer of any system.
template <class Pointer>
struct pointer_traits {
  using pointer = Pointer;
  using element_type = typename std::pointer_traits<Pointer>::element_type;
  using raw_pointer = element_type*;
  using difference_type = std::ptrdiff_t;
  template <class T>
  struct rebind {
    using other = typename std::pointer_traits<Pointer>::template rebind<T>;
  };

  TANDEM_HOST_DEVICE static raw_pointer get(Pointer address) { return tandem::raw_pointer_cast(address); }
};

template <class Pointer, class T>
using rebind_t = typename pointer_traits<Pointer>::template rebind<T>::other;

}  // namespace detail
TANDEM_NAMESPACE_END
