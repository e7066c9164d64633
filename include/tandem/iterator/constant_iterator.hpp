#pragma once

#include <tandem/iterator/counting_iterator.hpp>

TANDEM_NAMESPACE_BEGIN

/// Yields one value at every position, from no memory.
template <class Value, class Index = use_default, class System = use_default>
class constant_iterator
    : public iterator_adaptor<constant_iterator<Value, Index, System>,
                              counting_iterator<detail::or_default_t<Index, std::ptrdiff_t>, System>, Value,
                              use_default, use_default, Value> {
  friend class iterator_core_access;
  using index = detail::or_default_t<Index, std::ptrdiff_t>;

 public:
  TANDEM_ANY_SPACE
  template <class V = Value, detail::require<std::is_default_constructible_v<V>> = 0>
  TANDEM_HOST_DEVICE constant_iterator() : value_() {}
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE constant_iterator(const Value& value, index position = {})
      : constant_iterator::iterator_adaptor(counting_iterator<index, System>(position)), value_(value) {}
  template <class OtherSystem>
  TANDEM_HOST_DEVICE constant_iterator(const constant_iterator<Value, Index, OtherSystem>& other)
      : constant_iterator(other.value(), *other.base()) {}

  TANDEM_HOST_DEVICE const Value& value() const { return value_; }

 private:
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE Value dereference() const { return value_; }

  Value value_;
};

TANDEM_ANY_SPACE
template <class Value>
TANDEM_HOST_DEVICE constant_iterator<Value> make_constant_iterator(Value value) {
  return {value};
}

TANDEM_ANY_SPACE
template <class Value, class Index>
TANDEM_HOST_DEVICE constant_iterator<Value, Index> make_constant_iterator(Value value, Index position) {
  return {value, position};
}

TANDEM_NAMESPACE_END
