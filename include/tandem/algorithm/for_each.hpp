#pragma once

#include <tandem/backends/primitives/transform.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(for_each, 2)
TANDEM_ALGORITHM(for_each_n, 1)

namespace detail::generic {

/// Calls `function` on each element, in any order. Returns `last`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Function>
TANDEM_HOST_DEVICE Input for_each(execution_policy<Policy>& policy, Input first, Input last, Function function) {
  return primitive::for_each(policy, first, last, function);
}

/// Calls `function` on each of `count` elements, and returns their end. A negative count is none.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Size, class Function>
TANDEM_HOST_DEVICE Input for_each_n(execution_policy<Policy>& policy, Input first, Size count, Function function) {
  if constexpr (is_random_access<Input>) {
    return count > 0 ? primitive::for_each(policy, first, tandem::next(first, count), function) : first;
  } else {
    // Finding the end first would use up a stream.
    for (; count > 0; --count, void(++first)) {
      auto&& item = detail::item(first);
      static_cast<void>(function(item));
    }
    return first;
  }
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
