#pragma once

#include <tandem/backends/sequential/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

TANDEM_ANY_SPACE
template <class Policy, class Input, class Function>
TANDEM_HOST_DEVICE Input for_each(call<Policy>&, Input first, Input last, Function function) {
  for (; first != last; ++first) {
    auto&& item = detail::item(first);
    static_cast<void>(function(item));
  }
  return first;
}

TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Op, class Predicate>
TANDEM_HOST_DEVICE Output transform(call<Policy>&, Input first, Input last, Output out, Op op, Predicate keep) {
  for (; first != last; ++first, void(++out)) {
    auto&& item = detail::item(first);
    if (keep(item)) detail::item(out) = op(item);
  }
  return out;
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
