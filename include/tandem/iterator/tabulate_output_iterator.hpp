#pragma once

#include <tandem/iterator/counting_iterator.hpp>
#include <tandem/utility/function_box.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Function, class Index>
struct tabulate_output_proxy {
  mutable Function function;
  Index position;

  TANDEM_ANY_SPACE
  template <class T>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  TANDEM_HOST_DEVICE const tabulate_output_proxy& operator=(const T& value) const {
    function(position, value);
    return *this;
  }
};

}  // namespace detail

/// An output that calls `function(position, value)` for each value assigned to it.
template <class Function, class System = use_default, class Index = std::ptrdiff_t>
class tabulate_output_iterator
    : public iterator_adaptor<tabulate_output_iterator<Function, System, Index>, counting_iterator<Index>, void, System,
                              use_default, detail::tabulate_output_proxy<Function, Index>> {
  friend class iterator_core_access;

 public:
  template <template <class> class Map>
  using with_parts = tabulate_output_iterator<Map<Function>, System, Index>;

  tabulate_output_iterator() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE tabulate_output_iterator(Function function) : box_{function} {}

 private:
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE detail::tabulate_output_proxy<Function, Index> dereference() const {
    return {box_.function, *this->base()};
  }

  detail::function_box<Function> box_;
};

TANDEM_ANY_SPACE
template <class Function>
TANDEM_HOST_DEVICE tabulate_output_iterator<Function> make_tabulate_output_iterator(Function function) {
  return {function};
}

TANDEM_NAMESPACE_END
