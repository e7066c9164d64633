// Changes the system of an iterator, and so where algorithms on it run.
#pragma once

#include <tandem/iterator/contiguous.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Iterator, class System>
class tagged_iterator : public iterator_adaptor<tagged_iterator<Iterator, System>, Iterator, use_default, System> {
 public:
  template <template <class> class Map>
  using with_parts = tagged_iterator<Map<Iterator>, System>;

  tagged_iterator() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE explicit tagged_iterator(Iterator base) : tagged_iterator::iterator_adaptor(base) {}

  TANDEM_HOST_DEVICE auto operator->() const { return tandem::try_unwrap_contiguous_iterator(this->base()); }
};

template <class Iterator, class System>
inline constexpr bool is_known_contiguous<tagged_iterator<Iterator, System>> = is_contiguous_iterator_v<Iterator>;

}  // namespace detail

/// The same iterator in `System`, which the caller knows to reach its memory.
TANDEM_ANY_SPACE
template <class System, class Iterator>
TANDEM_HOST_DEVICE auto reinterpret_tag(Iterator iterator) {
  if constexpr (std::is_pointer_v<Iterator> || detail::is_valid<detail::raw_pointer_member_t, Iterator>) {
    auto* address = tandem::raw_pointer_cast(iterator);
    return pointer<std::remove_pointer_t<decltype(address)>, System>(address);
  } else {
    return detail::tagged_iterator<Iterator, System>(iterator);
  }
}

template <class System, class Iterator, class Old>
TANDEM_HOST_DEVICE auto reinterpret_tag(detail::tagged_iterator<Iterator, Old> iterator) {
  return tandem::reinterpret_tag<System>(iterator.base());
}

/// The same iterator in `System`, which must use the same memory as the iterator's own.
TANDEM_ANY_SPACE
template <class System, class Iterator>
TANDEM_HOST_DEVICE auto retag(Iterator iterator) {
  using old = iterator_system_t<Iterator>;
  static_assert(detail::is_gpu_system<old> == detail::is_gpu_system<System> || std::is_same_v<old, any_system_tag> ||
                    std::is_same_v<System, any_system_tag>,
                "tandem::retag: the two systems use different memory; use reinterpret_tag if both reach these items");
  return tandem::reinterpret_tag<System>(iterator);
}

TANDEM_NAMESPACE_END
