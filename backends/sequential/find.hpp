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

TANDEM_ANY_SPACE
template <class Call, class Input, class Output, class Predicate>
TANDEM_HOST_DEVICE Output find_into(Call& call, Input first, Input last, Output position, Predicate pred) {
  return sequential::put(position, find(call, first, last, pred) - first);
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
