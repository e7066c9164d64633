#pragma once

#include <tandem/iterator/adaptor.hpp>

TANDEM_NAMESPACE_BEGIN

/// Stands for `base + offset`. `Offset` may be an iterator, which is read only when an item is, so that earlier work
/// on the device can supply the offset.
template <class Iterator, class Offset = iterator_difference_t<Iterator>>
class offset_iterator : public iterator_adaptor<offset_iterator<Iterator, Offset>, Iterator> {
  friend class iterator_core_access;
  static constexpr bool is_indirect = detail::is_iterator<Offset>;

 public:
  using difference_type = iterator_difference_t<Iterator>;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE offset_iterator(Iterator base = {}, Offset offset = {})
      : offset_iterator::iterator_adaptor(base), offset_(offset) {}

  TANDEM_HOST_DEVICE const Offset& offset() const { return offset_; }
  TANDEM_HOST_DEVICE Offset& offset() { return offset_; }

 private:
  TANDEM_HOST_DEVICE difference_type offset_value() const {
    if constexpr (is_indirect) {
      return static_cast<difference_type>(*offset_);
    } else {
      return static_cast<difference_type>(offset_);
    }
  }

  TANDEM_HOST_DEVICE iterator_reference_t<Iterator> dereference() const { return *(this->base() + offset_value()); }
  TANDEM_HOST_DEVICE void increment() { advance(1); }
  TANDEM_HOST_DEVICE void decrement() { advance(-1); }
  TANDEM_HOST_DEVICE void advance(difference_type steps) {
    if constexpr (is_indirect) {
      this->base_reference() += steps;
    } else {
      offset_ += steps;
    }
  }
  TANDEM_HOST_DEVICE bool equal(const offset_iterator& other) const { return distance_to(other) == 0; }
  TANDEM_HOST_DEVICE difference_type distance_to(const offset_iterator& other) const {
    const difference_type between_bases = other.base() - this->base();
    if constexpr (is_indirect) {
      // The host can measure a range without reading an offset that lies in device memory.
      if (offset_ == other.offset_) return between_bases;
    }
    return between_bases + (other.offset_value() - offset_value());
  }

  Offset offset_;
};

template <class Iterator>
offset_iterator(Iterator) -> offset_iterator<Iterator>;

TANDEM_NAMESPACE_END
