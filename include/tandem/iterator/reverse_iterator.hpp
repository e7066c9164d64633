#pragma once

#include <tandem/iterator/adaptor.hpp>

TANDEM_NAMESPACE_BEGIN

/// Walks backwards from the item before `base()`.
template <class Iterator>
class reverse_iterator : public iterator_adaptor<reverse_iterator<Iterator>, Iterator, use_default, use_default,
                                                 use_default, detail::lasting_reference_t<Iterator>> {
  friend class iterator_core_access;

 public:
  using difference_type = iterator_difference_t<Iterator>;
  template <template <class> class Map>
  using with_parts = reverse_iterator<Map<Iterator>>;

  reverse_iterator() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE explicit reverse_iterator(Iterator base) : reverse_iterator::iterator_adaptor(base) {}
  template <class Other, detail::require<std::is_convertible_v<Other, Iterator>> = 0>
  TANDEM_HOST_DEVICE reverse_iterator(const reverse_iterator<Other>& other)
      : reverse_iterator::iterator_adaptor(other.base()) {}

 private:
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE detail::lasting_reference_t<Iterator> dereference() const {
    Iterator before = this->base();
    return *--before;
  }
  TANDEM_HOST_DEVICE void increment() { --this->base_reference(); }
  TANDEM_HOST_DEVICE void decrement() { ++this->base_reference(); }
  TANDEM_HOST_DEVICE void advance(difference_type steps) { this->base_reference() += -steps; }
  template <class Other>
  TANDEM_HOST_DEVICE difference_type distance_to(const Other& other) const {
    return this->base() - other.base();
  }
};

TANDEM_ANY_SPACE
template <class Iterator>
TANDEM_HOST_DEVICE reverse_iterator<Iterator> make_reverse_iterator(Iterator base) {
  return reverse_iterator<Iterator>(base);
}

TANDEM_NAMESPACE_END
