#pragma once

#include <tandem/iterator/adaptor.hpp>

TANDEM_NAMESPACE_BEGIN

/// Yields `elements[index]` for each index of `Indices`.
template <class Elements, class Indices>
class permutation_iterator
    : public iterator_adaptor<permutation_iterator<Elements, Indices>, Indices, iterator_value_t<Elements>,
                              detail::common_system_t<iterator_system_t<Elements>, iterator_system_t<Indices>>,
                              use_default,
                              detail::lasting_reference_t<Elements, decltype(*std::declval<const Elements&>())>> {
  friend class iterator_core_access;
  template <class, class>
  friend class permutation_iterator;

 public:
  template <template <class> class Map>
  using with_parts = permutation_iterator<Map<Elements>, Map<Indices>>;

  permutation_iterator() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE permutation_iterator(Elements elements, Indices indices)
      : permutation_iterator::iterator_adaptor(indices), elements_(elements) {}

  template <class E, class I,
            detail::require<std::is_convertible_v<E, Elements> && std::is_convertible_v<I, Indices>> = 0>
  TANDEM_HOST_DEVICE permutation_iterator(const permutation_iterator<E, I>& other)
      : permutation_iterator(other.elements_, other.base()) {}

 private:
  TANDEM_HOST_DEVICE typename permutation_iterator::reference dereference() const {
    const iterator_value_t<Indices> index = *this->base();
    return *(elements_ + static_cast<detail::index_t>(index));
  }

  Elements elements_;
};

template <class Elements, class Indices>
inline constexpr bool detail::may_hold_its_item<permutation_iterator<Elements, Indices>> = false;

TANDEM_ANY_SPACE
template <class Elements, class Indices>
TANDEM_HOST_DEVICE permutation_iterator<Elements, Indices> make_permutation_iterator(Elements elements,
                                                                                     Indices indices) {
  return {elements, indices};
}

TANDEM_NAMESPACE_END
