// Copies and fills that construct items in raw memory. One that throws leaves no item alive there.
#pragma once

#include <tandem/algorithm/copy.hpp>
#include <tandem/algorithm/fill.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// As `fill_n`, for an output that may construct its items.
TANDEM_ANY_SPACE
template <class Policy, class Output, class T>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE Output construct_n(execution_policy<Policy>& policy, Output first, index_t count,
                                                       const T& value) {
  if constexpr (is_sequential_system<Policy> && constructs_items<Output>) {
    // Unlike the loop in `fill_n`, the primitive cleans up after a constructor that throws.
    if (count <= 0) return first;
    using held = typename fill_value<Output, T>::type;
    const auto& source = static_cast<std::conditional_t<std::is_same_v<held, T>, const T&, held>>(value);
    return primitive::transform(policy, index_iterator(0), index_iterator(count), first, constant<const held&>{source},
                                always{});
  } else {
    return detail::fill_items(policy, first, count, value);
  }
}

/// Constructs `count` items as `T()` does.
template <class Policy, class T>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void value_construct_n(execution_policy<Policy>& policy, T* first, index_t count) {
  detail::construct_n(policy, constructing_iterator<T*>(first), count, no_arguments{});
}

/// As `value_construct_n`, but without a kernel where the items allow it.
template <class Policy, class T>
TANDEM_PER_BUILD void value_construct_from_host(execution_policy<Policy>& policy, T* first, index_t count) {
  if constexpr (is_gpu_system<Policy> && std::is_trivially_copyable_v<T> &&
                (std::is_trivially_default_constructible_v<T> || !TANDEM_CAN_LAUNCH)) {
    detail::fill_bytes(policy, first, count, T());
  } else {
    detail::value_construct_n(policy, first, count);
  }
}

}  // namespace detail

namespace detail::generic {

/// Constructs each output from its input, and returns the end of the output.
TANDEM_ALGORITHM(uninitialized_copy, (Input, first, input), (Input, last), (Output, result, constructed))->Output {
  return detail::constructed<Output>(generic::copy(policy, first, last, detail::constructing<item_t<Input>>(result)));
}

/// As `uninitialized_copy`, for `count` items.
TANDEM_ALGORITHM(uninitialized_copy_n, (Input, first, input), (Size, count, count), (Output, result, constructed))
    ->Output {
  return detail::constructed<Output>(
      generic::copy_n(policy, first, count, detail::constructing<item_t<Input>>(result)));
}

/// Constructs each of `count` items from `value`, and returns their end.
TANDEM_ALGORITHM(uninitialized_fill_n, (Output, first, updated), (Size, count, count), (T, value, value))->Output {
  return detail::constructed<Output>(
      detail::construct_n(policy, detail::constructing<const T&>(first), static_cast<index_t>(count), value));
}

/// Constructs each item from `value`.
TANDEM_ALGORITHM(uninitialized_fill, (Output, first, updated), (Output, last), (T, value, value))->void {
  detail::construct_n(policy, detail::constructing<const T&>(first), tandem::distance(first, last), value);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
