#pragma once

#include <tandem/iterator/adaptor.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Number>
using counting_difference_t =
    std::conditional_t<std::is_integral_v<Number> && sizeof(Number) < sizeof(int), int, std::ptrdiff_t>;

}  // namespace detail

/// Yields `start`, `start + 1`, and so on, from no memory.
template <class Number, class System = use_default, class Traversal = use_default, class Difference = use_default>
class counting_iterator
    : public iterator_adaptor<counting_iterator<Number, System, Traversal, Difference>, Number, Number,
                              detail::or_default_t<System, any_system_tag>,
                              detail::or_default_t<Traversal, random_access_traversal_tag>, Number,
                              detail::or_default_t<Difference, detail::counting_difference_t<Number>>> {
  friend class iterator_core_access;

 public:
  using difference_type = typename counting_iterator::iterator_adaptor::difference_type;

  counting_iterator() = default;
  TANDEM_HOST_DEVICE explicit counting_iterator(Number start) : counting_iterator::iterator_adaptor(start) {}
  template <class OtherSystem>
  TANDEM_HOST_DEVICE counting_iterator(const counting_iterator<Number, OtherSystem, Traversal, Difference>& other)
      : counting_iterator(other.base()) {}

 private:
  TANDEM_HOST_DEVICE Number dereference() const { return this->base(); }
  TANDEM_HOST_DEVICE void advance(difference_type steps) {
    this->base_reference() = static_cast<Number>(this->base() + steps);
  }
  template <class Other>
  TANDEM_HOST_DEVICE bool equal(const Other& other) const {
    if constexpr (std::is_floating_point_v<Number>) {
      return distance_to(other) == 0;
    } else {
      return this->base() == other.base();
    }
  }
  template <class Other>
  TANDEM_HOST_DEVICE difference_type distance_to(const Other& other) const {
    if constexpr (std::is_integral_v<Number>) {
      return static_cast<difference_type>(static_cast<std::uint64_t>(other.base()) -
                                          static_cast<std::uint64_t>(this->base()));
    } else {
      return static_cast<difference_type>(other.base() - this->base());
    }
  }
};

template <class Number>
TANDEM_HOST_DEVICE counting_iterator<Number> make_counting_iterator(Number start) {
  return counting_iterator<Number>(start);
}

namespace detail {

/// Yields positions.
using index_iterator = counting_iterator<index_t>;

}  // namespace detail
TANDEM_NAMESPACE_END
