#pragma once

#include <tandem/iterator/counting_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Takes any value and keeps none.
struct any_assign {
  any_assign() = default;
  template <class T>
  TANDEM_HOST_DEVICE any_assign(const T&) {}
  template <class T>
  TANDEM_HOST_DEVICE any_assign& operator=(const T&) {
    return *this;
  }
  template <class T>
  TANDEM_HOST_DEVICE const any_assign& operator=(const T&) const {  // NOLINT(misc-unconventional-assign-operator)
    return *this;
  }
};

/// It has no state, so all threads may write to it.
TANDEM_GLOBAL_CONSTANT any_assign discarded{};

}  // namespace detail

/// An output that drops what is written to it, and counts the positions.
template <class System = use_default>
class discard_iterator : public iterator_adaptor<discard_iterator<System>, counting_iterator<std::ptrdiff_t, System>,
                                                 detail::any_assign, use_default, use_default, detail::any_assign&> {
  friend class iterator_core_access;

 public:
  TANDEM_HOST_DEVICE discard_iterator(std::ptrdiff_t position = 0)
      : discard_iterator::iterator_adaptor(counting_iterator<std::ptrdiff_t, System>(position)) {}

 private:
  TANDEM_HOST_DEVICE detail::any_assign& dereference() const { return detail::strip_const(detail::discarded); }
};

TANDEM_HOST_DEVICE inline discard_iterator<> make_discard_iterator(std::ptrdiff_t position = 0) { return {position}; }

TANDEM_NAMESPACE_END
