#pragma once

#include <tandem/backends/primitives/transform.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Calls `function` on each element, in any order. Returns `last`.
TANDEM_ALGORITHM(for_each, (Input, first, visited), (Input, last), (Function, function, function(Input)))->Input {
  return primitive::for_each(policy, first, last, function);
}

/// Calls `function` on each of `count` elements, and returns their end. A negative count is none.
TANDEM_ALGORITHM(for_each_n, (Input, first, visited), (Size, count, count), (Function, function, function(Input)))
    ->Input {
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
