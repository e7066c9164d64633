#pragma once

#include <tandem/iterator/adaptor.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Whether T is another library's reverse iterator.
template <class T>
inline constexpr bool is_foreign_reverse = false;
template <class Iterator>
inline constexpr bool is_foreign_reverse<std::reverse_iterator<Iterator>> = true;

}  // namespace detail

/// Walks backwards from the item before `base()`. It converts to and from other libraries' reverse iterators.
template <class Iterator>
class reverse_iterator : public iterator_adaptor<reverse_iterator<Iterator>, Iterator, use_default, use_default,
                                                 use_default, detail::lasting_reference_t<Iterator>> {
  friend class iterator_core_access;

  template <class Other>
  using foreign_base_t = typename std::enable_if_t<detail::is_foreign_reverse<Other>, Other>::iterator_type;

 public:
  using iterator_type = Iterator;
  using difference_type = iterator_difference_t<Iterator>;
  template <template <class> class Map>
  using with_parts = reverse_iterator<Map<Iterator>>;

  reverse_iterator() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE explicit reverse_iterator(Iterator base) : reverse_iterator::iterator_adaptor(base) {}
  template <class Other, detail::require<std::is_convertible_v<Other, Iterator>> = 0>
  TANDEM_HOST_DEVICE reverse_iterator(const reverse_iterator<Other>& other)
      : reverse_iterator::iterator_adaptor(other.base()) {}
  TANDEM_ANY_SPACE
  template <class Other, detail::require<std::is_convertible_v<foreign_base_t<Other>, Iterator>> = 0>
  TANDEM_HOST_DEVICE reverse_iterator(const Other& other) : reverse_iterator::iterator_adaptor(other.base()) {}

  TANDEM_ANY_SPACE
  template <class Other, detail::require<std::is_convertible_v<Iterator, foreign_base_t<Other>>> = 0>
  TANDEM_HOST_DEVICE operator Other() const {
    return Other(this->base());
  }

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE auto operator->() const { return tandem::prev(this->base()); }

#define TANDEM_WITH_FOREIGN(symbol)                                                           \
  template <class Other, class = foreign_base_t<Other>>                                       \
  friend TANDEM_HOST_DEVICE auto operator symbol(const reverse_iterator& a, const Other& b) { \
    return b.base() symbol a.base();                                                          \
  }                                                                                           \
  template <class Other, class = foreign_base_t<Other>>                                       \
  friend TANDEM_HOST_DEVICE auto operator symbol(const Other& a, const reverse_iterator& b) { \
    return b.base() symbol a.base();                                                          \
  }
  TANDEM_WITH_FOREIGN(==)
  TANDEM_WITH_FOREIGN(!=)
  TANDEM_WITH_FOREIGN(<)
  TANDEM_WITH_FOREIGN(>)
  TANDEM_WITH_FOREIGN(<=)
  TANDEM_WITH_FOREIGN(>=)
  TANDEM_WITH_FOREIGN(-)
#undef TANDEM_WITH_FOREIGN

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
