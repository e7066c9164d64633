#pragma once

#include <tandem/execution/call_order.hpp>
#include <tandem/iterator/constant_iterator.hpp>
#include <tandem/iterator/contiguous.hpp>

TANDEM_NAMESPACE_BEGIN

template <class Iterator, class Offset>
class offset_iterator;

namespace detail {

/// Whether an offset comes from memory.
template <class Offset>
inline constexpr bool is_stored_offset = is_iterator<Offset>;
template <class... Params>
inline constexpr bool is_stored_offset<constant_iterator<Params...>> = false;
template <class... Params>
inline constexpr bool is_stored_offset<counting_iterator<Params...>> = false;

template <class Iterator, class Offset>
struct names_stored_offset<offset_iterator<Iterator, Offset>>
    : std::bool_constant<is_stored_offset<Offset> || has_stored_offset<Iterator>> {};

/// A stored offset, as the work that comes before the current call leaves it.
template <class Offset>
TANDEM_PER_BUILD index_t read_in_order(const Offset& offset) {
  if (const call_order* const order = current_order) {
    if (!order->may_wait || device::is_capturing(order->stream)) {
      throw std::invalid_argument(
          detail::error_message("the length of a range is on the device, and this call must not wait for it; use a "
                                "call that waits, or read the length first"));
    }
    if constexpr (is_contiguous_iterator_v<Offset>) {
      slot<iterator_value_t<Offset>> copy;
      device::copy_and_wait(copy.bytes, tandem::unwrap_contiguous_iterator(offset), sizeof(copy), order->stream);
      return static_cast<index_t>(copy.get());
    } else {
      device::wait(order->stream);
    }
  }
  return static_cast<index_t>(*offset);
}

}  // namespace detail

/// Stands for `base + offset`. `Offset` may be an iterator, which is read only when an item is, so that earlier work
/// on the device can supply the offset. If the ends of a range have two such offsets, a call reads both once, in the
/// order of its stream; one that must not wait throws std::invalid_argument.
template <class Iterator, class Offset = tandem::iterator_difference_t<Iterator>>
class offset_iterator : public iterator_adaptor<offset_iterator<Iterator, Offset>, Iterator, use_default, use_default,
                                                use_default, detail::lasting_reference_t<Iterator>> {
  friend class iterator_core_access;
  static constexpr bool is_indirect = detail::is_iterator<Offset>;

 public:
  using pointer = iterator_pointer_t<Iterator>;
  using difference_type = iterator_difference_t<Iterator>;
  template <template <class> class Map>
  using with_parts = offset_iterator<Map<Iterator>, Offset>;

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

  TANDEM_HOST_DEVICE detail::lasting_reference_t<Iterator> dereference() const {
    return *(this->base() + offset_value());
  }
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
    if constexpr (detail::is_stored_offset<Offset>) {
      // The host can measure a range without reading an offset that lies in device memory.
      if (offset_ == other.offset_) return between_bases;
      return between_bases + static_cast<difference_type>(TANDEM_HOST_OR_KERNEL(
                                 detail::read_in_order(other.offset_) - detail::read_in_order(offset_),
                                 other.offset_value() - offset_value()));
    } else {
      return between_bases + (other.offset_value() - offset_value());
    }
  }

  Offset offset_;
};

template <class Iterator>
offset_iterator(Iterator) -> offset_iterator<Iterator>;

TANDEM_NAMESPACE_END
