#pragma once

#include <tandem/iterator/reference.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Says in plain words why a sort cannot move these iterators' items. If so, it is false, which spares further errors.
template <class... Iterators>
TANDEM_HOST_DEVICE constexpr bool check_sortable() {
  constexpr bool is_writable = (... && !std::is_const_v<std::remove_reference_t<item_t<Iterators>>>);
  static_assert(is_random_access<Iterators...>, "tandem: sorting needs random-access iterators");
  static_assert(is_writable, "tandem: sorting needs iterators through which it can write");
  return is_random_access<Iterators...> && is_writable;
}

}  // namespace detail
TANDEM_NAMESPACE_END
