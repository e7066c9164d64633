// Presents iterators and functors to the vendors' libraries with the exact types that our contract names.
#pragma once

#include <tandem/backends/gpu/blocks/pack.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Both vendors default-construct items, move them as bytes, and run out of shared memory on wide ones.
template <class T>
inline constexpr bool suits_vendor =
    std::is_default_constructible_v<T>&& std::is_trivially_copy_constructible_v<T>&& std::is_copy_assignable_v<T> &&
    sizeof(T) <= 64 && alignof(T) <= 16;

/// Asks `pred` about an lvalue copy.
template <class Predicate>
struct vendor_predicate {
  mutable Predicate pred;
  template <class Item>
  __device__ bool operator()(Item item) const {
    return static_cast<bool>(pred(item));
  }
};

/// Yields the items as T. A pointer stays one, which the vendors' vector loads need.
template <class T, class Input>
auto vendor_input(Input first) {
  if constexpr (std::is_same_v<Input, T*> || std::is_same_v<Input, const T*>) {
    return static_cast<const T*>(first);
  } else {
    return detail::transformed<T>(first, convert_to<T>{});
  }
}

template <class T, class Output>
struct typed_assignment {
  Output out;
  TANDEM_HOST_DEVICE void operator=(const T& value) const {  // NOLINT(misc-unconventional-assign-operator)
    detail::item(out) = value;
  }
};

/// An output that takes items of type T, whatever value type `Output` declares.
template <class T, class Output>
struct typed_output : iterator_adaptor<typed_output<T, Output>, Output, T, host_system_tag, random_access_traversal_tag,
                                       typed_assignment<T, Output>, index_t> {
  using typed_output::iterator_adaptor::iterator_adaptor;
  TANDEM_HOST_DEVICE typed_assignment<T, Output> dereference() const { return {this->base()}; }
  TANDEM_HOST_DEVICE void advance(index_t steps) { this->base_reference() = this->base() + steps; }
};

template <class T, class Output>
auto vendor_output(Output out) {
  if constexpr (std::is_same_v<Output, T*>) {
    return out;
  } else {
    return typed_output<T, Output>(out);
  }
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
