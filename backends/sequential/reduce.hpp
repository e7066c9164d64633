#pragma once

#include <tandem/backends/sequential/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

TANDEM_ANY_SPACE
template <class Policy, class Input, class T, class Op>
TANDEM_HOST_DEVICE T reduce(call<Policy>&, Input first, Input last, T total, Op op) {
  for (; first != last; ++first) {
    T item = detail::item_as<T>(first);
    total = static_cast<T>(op(total, item));
  }
  return total;
}

TANDEM_ANY_SPACE
template <class Call, class Input, class Output, class T, class Op>
TANDEM_HOST_DEVICE Output reduce_into(Call& call, Input first, Input last, Output out, T init, Op op) {
  return sequential::put(out, reduce(call, first, last, init, op));
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
