#pragma once

#include <tandem/iterator/adaptor.hpp>
#include <tandem/utility/function_box.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Read, class Write, class Iterator>
class transform_input_output_proxy {
  using proxy = transform_input_output_proxy;

 public:
  using value_type = owned_t<result_t<Read, const iterator_value_t<Iterator>&>>;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE transform_input_output_proxy(const Iterator& position, const Read& read, const Write& write)
      : position_(position), read_(read), write_(write) {}
  transform_input_output_proxy(const proxy&) = default;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE operator value_type() const {
    const iterator_value_t<Iterator>& item = *position_;
    return read_(item);
  }

  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  TANDEM_ANY_SPACE
  template <class T>
  TANDEM_HOST_DEVICE const proxy& operator=(const T& value) const {
    *position_ = write_(value);
    return *this;
  }
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE const proxy& operator=(const proxy& other) const { return *this = other.operator value_type(); }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

  friend TANDEM_HOST_DEVICE void swap(proxy&& a, proxy&& b) {
    const value_type held = a;
    a = b;
    b = held;
  }

 private:
  Iterator position_;
  mutable Read read_;
  mutable Write write_;
};

}  // namespace detail

/// Yields `read(item)` for each item of `Iterator`, and stores `write(value)` for each value assigned to it.
template <class Read, class Write, class Iterator>
class transform_input_output_iterator
    : public iterator_adaptor<transform_input_output_iterator<Read, Write, Iterator>, Iterator,
                              typename detail::transform_input_output_proxy<Read, Write, Iterator>::value_type,
                              use_default, use_default, detail::transform_input_output_proxy<Read, Write, Iterator>> {
  friend class iterator_core_access;

 public:
  template <template <class> class Map>
  using with_parts = transform_input_output_iterator<Map<Read>, Map<Write>, Map<Iterator>>;

  transform_input_output_iterator() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE transform_input_output_iterator(const Iterator& base, Read read, Write write)
      : transform_input_output_iterator::iterator_adaptor(base), read_{read}, write_{write} {}

 private:
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE detail::transform_input_output_proxy<Read, Write, Iterator> dereference() const {
    return {this->base(), read_.function, write_.function};
  }

  detail::function_box<Read> read_;
  detail::function_box<Write> write_;
};

TANDEM_ANY_SPACE
template <class Read, class Write, class Iterator>
TANDEM_HOST_DEVICE transform_input_output_iterator<Read, Write, Iterator> make_transform_input_output_iterator(
    Iterator base, Read read, Write write) {
  return {base, read, write};
}

TANDEM_NAMESPACE_END
