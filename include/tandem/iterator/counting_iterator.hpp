#pragma once

#include <tandem/iterator/adaptor.hpp>
#include <tandem/iterator/progression.hpp>
#include <tandem/iterator/stride.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Number>
using counting_difference_t =
    std::conditional_t<std::is_integral_v<Number> && sizeof(Number) < sizeof(int), int, std::ptrdiff_t>;

using unit_stride = compile_time_value<1>;

template <class Stride>
using stride_t = std::remove_const_t<decltype(Stride::value)>;

/// Sums of reals depend on how they were reached, so such a counter keeps its start and counts its steps.
template <class Number>
struct real_counter {
  Number start;
  index_t position = 0;
};

/// What a counting iterator keeps. An integer is widened, so that a range's end does not wrap round to its start; but
/// `int` by ones, the usual index of a kernel, stays in one register.
template <class Number, class Stride>
using counter_t =
    std::conditional_t<is_real<Number> || (std::is_integral_v<Number> && is_real<stride_t<Stride>>),
                       real_counter<Number>,
                       std::conditional_t<std::is_integral_v<Number> && sizeof(Number) < sizeof(index_t) &&
                                              !(std::is_same_v<Number, int> && std::is_same_v<Stride, unit_stride>),
                                          index_t, Number>>;

/// `to - from`, which neither overflows a narrow type nor wraps in an unsigned one.
template <class From, class To>
TANDEM_HOST_DEVICE auto signed_gap(const From& from, const To& to) {
  if constexpr (std::is_integral_v<From>) {
    return static_cast<index_t>(static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from));
  } else {
    return to - from;
  }
}

/// The steps between two starts, and `further` steps. By ones, a part of a step counts for nothing, unless only
/// rounding made it a part.
template <class Number, class Stride>
TANDEM_HOST_DEVICE index_t steps_between(const Number& start, const Number& other_start, index_t further,
                                         const Stride& stride) {
  const auto from = detail::number_cast<double>(start);
  const auto to = detail::number_cast<double>(other_start);
  const double gap = to - from;
  if (!(gap < 0 || gap > 0)) return further;
  if constexpr (std::is_same_v<Stride, unit_stride>) {
    constexpr double epsilon = sizeof(Number) == 2 ? 0x1p-10 : sizeof(Number) == 4 ? 0x1p-23 : 0x1p-52;
    const double rounding = detail::clamp((std::fabs(from) + std::fabs(to)) * epsilon, 0.0, 0.25);
    const double steps = gap + static_cast<double>(further);
    return static_cast<index_t>(steps < 0 ? steps - rounding : steps + rounding);
  } else {
    return further + detail::strides_in(gap, detail::number_cast<double>(stride.value));
  }
}

}  // namespace detail

/// Yields `start`, `start + stride`, and so on, from no memory. Item i is the same however it is reached.
template <class Number, class System = use_default, class Traversal = use_default, class Difference = use_default,
          class Stride = detail::unit_stride>
class counting_iterator
    : private Stride,
      public iterator_facade<counting_iterator<Number, System, Traversal, Difference, Stride>, Number,
                             detail::or_default_t<System, any_system_tag>,
                             detail::or_default_t<Traversal, random_access_traversal_tag>, Number,
                             detail::or_default_t<Difference, detail::counting_difference_t<Number>>> {
  friend class iterator_core_access;
  template <class, class, class, class, class>
  friend class counting_iterator;
  using counter = detail::counter_t<Number, Stride>;
  static constexpr bool is_strided = !std::is_same_v<Stride, detail::unit_stride>;
  static constexpr bool is_real = std::is_same_v<counter, detail::real_counter<Number>>;

 public:
  using base_type = Number;
  using difference_type = typename counting_iterator::iterator_facade::difference_type;

  TANDEM_ANY_SPACE
  template <class N = Number, detail::require<std::is_default_constructible_v<N>> = 0>
  TANDEM_HOST_DEVICE counting_iterator() : Stride(), counter_() {}
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE explicit counting_iterator(Number start, Stride stride = {}) : Stride(stride), counter_{start} {}
  template <class OtherSystem>
  TANDEM_HOST_DEVICE counting_iterator(
      const counting_iterator<Number, OtherSystem, Traversal, Difference, Stride>& other)
      : Stride(static_cast<const Stride&>(other)), counter_(other.counter_) {}

  /// The current item.
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE Number base() const {
    if constexpr (is_real) {
      return detail::progression_item(counter_.start, detail::stride_t<Stride>{Stride::value}, counter_.position);
    } else {
      return static_cast<Number>(counter_);
    }
  }

 private:
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE Number dereference() const { return base(); }
  TANDEM_HOST_DEVICE void increment() {
    if constexpr (is_strided || is_real) {
      advance(1);
    } else {
      ++counter_;
    }
  }
  TANDEM_HOST_DEVICE void decrement() {
    if constexpr (is_strided || is_real) {
      advance(-1);
    } else {
      --counter_;
    }
  }
  TANDEM_HOST_DEVICE void advance(difference_type steps) {
    if constexpr (is_real) {
      counter_.position += steps;
    } else if constexpr (is_strided && std::is_integral_v<Number>) {
      counter_ = detail::progression_item(counter_, detail::stride_t<Stride>{Stride::value}, steps);
    } else {
      counter_ = static_cast<counter>(counter_ + steps * Stride::value);
    }
  }
  template <class Other>
  TANDEM_HOST_DEVICE bool equal(const Other& other) const {
    if constexpr (is_real) {
      return distance_to(other) == 0;
    } else {
      return counter_ == other.counter_;
    }
  }
  template <class Other>
  TANDEM_HOST_DEVICE difference_type distance_to(const Other& other) const {
    if constexpr (is_real) {
      return static_cast<difference_type>(detail::steps_between<Number, Stride>(
          counter_.start, other.counter_.start, other.counter_.position - counter_.position, *this));
    } else if constexpr (is_strided) {
      return static_cast<difference_type>(
          detail::strides_in(detail::signed_gap(counter_, other.counter_), Stride::value));
    } else {
      return static_cast<difference_type>(detail::signed_gap(counter_, other.counter_));
    }
  }

  counter counter_;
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
