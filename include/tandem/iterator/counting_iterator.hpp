#pragma once

#include <tandem/iterator/adaptor.hpp>
#include <tandem/iterator/stride.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Number>
using counting_difference_t =
    std::conditional_t<std::is_integral_v<Number> && sizeof(Number) < sizeof(int), int, std::ptrdiff_t>;

using unit_stride = compile_time_value<1>;

/// `to - from`, which neither overflows a narrow type nor wraps in an unsigned one.
template <class From, class To>
TANDEM_HOST_DEVICE auto signed_gap(const From& from, const To& to) {
  if constexpr (std::is_integral_v<From>) {
    return static_cast<index_t>(static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from));
  } else {
    return to - from;
  }
}

}  // namespace detail

/// Yields `start`, `start + stride`, and so on, from no memory.
template <class Number, class System = use_default, class Traversal = use_default, class Difference = use_default,
          class Stride = detail::unit_stride>
class counting_iterator
    : private Stride,
      public iterator_adaptor<counting_iterator<Number, System, Traversal, Difference, Stride>, Number, Number,
                              detail::or_default_t<System, any_system_tag>,
                              detail::or_default_t<Traversal, random_access_traversal_tag>, Number,
                              detail::or_default_t<Difference, detail::counting_difference_t<Number>>> {
  friend class iterator_core_access;
  template <class, class, class, class, class>
  friend class counting_iterator;
  static constexpr bool is_strided = !std::is_same_v<Stride, detail::unit_stride>;

 public:
  using difference_type = typename counting_iterator::iterator_adaptor::difference_type;

  counting_iterator() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE explicit counting_iterator(Number start, Stride stride = {})
      : Stride(stride), counting_iterator::iterator_adaptor(start) {}
  template <class OtherSystem>
  TANDEM_HOST_DEVICE counting_iterator(
      const counting_iterator<Number, OtherSystem, Traversal, Difference, Stride>& other)
      : counting_iterator(other.base(), static_cast<const Stride&>(other)) {}

 private:
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE Number dereference() const { return this->base(); }
  TANDEM_HOST_DEVICE void increment() {
    if constexpr (is_strided) {
      advance(1);
    } else {
      ++this->base_reference();
    }
  }
  TANDEM_HOST_DEVICE void decrement() {
    if constexpr (is_strided) {
      advance(-1);
    } else {
      --this->base_reference();
    }
  }
  TANDEM_HOST_DEVICE void advance(difference_type steps) {
    this->base_reference() = static_cast<Number>(this->base() + steps * Stride::value);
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
    const auto gap = detail::signed_gap(this->base(), other.base());
    if constexpr (is_strided) {
      return static_cast<difference_type>(detail::strides_in(gap, Stride::value));
    } else {
      return static_cast<difference_type>(gap);
    }
  }
};

TANDEM_ANY_SPACE
template <class Number>
TANDEM_HOST_DEVICE counting_iterator<Number> make_counting_iterator(Number start) {
  return counting_iterator<Number>(start);
}

TANDEM_ANY_SPACE
template <class Number, class Stride>
TANDEM_HOST_DEVICE auto make_counting_iterator(Number start, Stride stride) {
  return counting_iterator<Number, use_default, use_default, use_default, runtime_value<Stride>>(start, {stride});
}

TANDEM_ANY_SPACE
template <auto Stride, class Number>
TANDEM_HOST_DEVICE auto make_counting_iterator(Number start) {
  return counting_iterator<Number, use_default, use_default, use_default, compile_time_value<Stride>>(start);
}

namespace detail {

/// Yields positions.
using index_iterator = counting_iterator<index_t>;

}  // namespace detail
TANDEM_NAMESPACE_END
