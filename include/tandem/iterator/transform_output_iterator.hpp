#pragma once

#include <tandem/iterator/adaptor.hpp>
#include <tandem/utility/function_box.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// It holds copies, because the iterator that made it may be a temporary.
template <class Function, class Iterator>
struct transform_output_proxy {
  mutable Iterator position;
  mutable Function function;

  TANDEM_ANY_SPACE
  template <class T>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  TANDEM_HOST_DEVICE const transform_output_proxy& operator=(const T& value) const {
    *position = function(value);
    return *this;
  }
};

}  // namespace detail

/// An output that writes `function(value)` to `Iterator` for each value assigned to it.
template <class Function, class Iterator>
class transform_output_iterator
    : public iterator_adaptor<transform_output_iterator<Function, Iterator>, Iterator, use_default, use_default,
                              use_default, detail::transform_output_proxy<Function, Iterator>> {
  friend class iterator_core_access;

 public:
  template <template <class> class Map>
  using with_parts = transform_output_iterator<Map<Function>, Map<Iterator>>;

  transform_output_iterator() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE transform_output_iterator(const Iterator& base, Function function)
      : transform_output_iterator::iterator_adaptor(base), box_{function} {}

 private:
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE detail::transform_output_proxy<Function, Iterator> dereference() const {
    return {this->base(), box_.function};
  }

  detail::function_box<Function> box_;
};

TANDEM_ANY_SPACE
template <class Function, class Iterator>
TANDEM_HOST_DEVICE transform_output_iterator<Function, Iterator> make_transform_output_iterator(Iterator base,
                                                                                                Function function) {
  return {base, function};
}

TANDEM_NAMESPACE_END
