#pragma once

#include <tandem/backends/sequential/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

TANDEM_ANY_SPACE
template <class Policy, class Input, class Predicate>
TANDEM_HOST_DEVICE Input find(call<Policy>&, Input first, Input last, Predicate pred) {
  for (; first != last; ++first) {
    auto&& item = detail::item(first);
    if (pred(item)) break;
  }
  return first;
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
