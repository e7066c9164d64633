// Calls the vendors' libraries, and presents iterators and functors to them with the exact types that our contract
// names.
#pragma once

#include <tandem/backends/gpu/blocks/pack.hpp>
#include <tandem/backends/gpu/blocks/vendor_defaults.hpp>
#include <tandem/backends/gpu/runtime/call.hpp>
#include <tandem/iterator/deferred_iterator.hpp>

#include TANDEM_VENDOR_HEADER(library.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// The one choice between a vendor's call and our kernel. `vendors(call)` gets up to `Most` items, as the vendor's
/// library.hpp allows, if the host knows how many, and may still decline by returning false. Only what can run is
/// compiled.
template <index_t Most, class Size, class Vendors, class Ours>
void vendors_or_ours(call& call, [[maybe_unused]] Size size, [[maybe_unused]] Vendors vendors,
                     [[maybe_unused]] Ours ours) {
  if constexpr (Most == 0 || is_on_device<Size>) {
    ours(call);
  } else if constexpr (!std::is_void_v<decltype(vendors(call))>) {
    if (size > Most || !vendors(call)) ours(call);
  } else if constexpr (Most < INT64_MAX) {
    size > Most ? ours(call) : vendors(call);
  } else {
    vendors(call);
  }
}

/// `Most`, if the iterators run none of the user's code, and so hide no memory from `writes_over`. Else 0.
template <index_t Most, class... Iterators>
inline constexpr index_t most_if_plain = (... && is_harmless_to_read<Iterators>) ? gpu::limited(Most) : 0;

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
  if constexpr (!is_given<Input>) {
    return first;
  } else if constexpr (std::is_same_v<Input, T*> || std::is_same_v<Input, const T*>) {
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
  if constexpr (std::is_same_v<Output, T*> || !is_given<Output>) {
    return out;
  } else {
    return typed_output<T, Output>(out);
  }
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
