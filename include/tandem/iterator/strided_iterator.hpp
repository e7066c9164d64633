#pragma once

#include <tandem/iterator/adaptor.hpp>
#include <tandem/iterator/stride.hpp>

TANDEM_NAMESPACE_BEGIN

/// Visits every `stride()`-th item. A range whose ends are not a whole number of strides apart is refused.
template <class Iterator, class Stride>
class strided_iterator : private Stride, public iterator_adaptor<strided_iterator<Iterator, Stride>, Iterator> {
  friend class iterator_core_access;

 public:
  using difference_type = iterator_difference_t<Iterator>;
  static constexpr bool has_static_stride = std::is_empty_v<Stride>;

  template <template <class> class Map>
  using with_parts = strided_iterator<Map<Iterator>, Stride>;

  strided_iterator() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE strided_iterator(Iterator base, Stride stride = {})
      : Stride(stride), strided_iterator::iterator_adaptor(base) {
    static_assert(detail::is_random_access<Iterator>, "tandem::strided_iterator needs a random-access iterator");
  }

  TANDEM_HOST_DEVICE const Stride& stride_holder() const { return *this; }
  TANDEM_HOST_DEVICE difference_type stride() const { return static_cast<difference_type>(Stride::value); }

 private:
  TANDEM_HOST_DEVICE void increment() { advance(1); }
  TANDEM_HOST_DEVICE void decrement() { advance(-1); }
  TANDEM_HOST_DEVICE void advance(difference_type steps) { this->base_reference() += steps * stride(); }
  template <class Other>
  TANDEM_HOST_DEVICE difference_type distance_to(const Other& other) const {
    return static_cast<difference_type>(detail::strides_in(other.base() - this->base(), stride()));
  }
};

TANDEM_ANY_SPACE
template <class Iterator, class Stride>
TANDEM_HOST_DEVICE strided_iterator<Iterator, runtime_value<Stride>> make_strided_iterator(Iterator base,
                                                                                           Stride stride) {
  return {base, {stride}};
}

TANDEM_ANY_SPACE
template <auto Stride, class Iterator>
TANDEM_HOST_DEVICE strided_iterator<Iterator, compile_time_value<Stride>> make_strided_iterator(Iterator base) {
  return {base};
}

TANDEM_NAMESPACE_END
