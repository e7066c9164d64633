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
  const Output start = out;
  TANDEM_TRY {
    for (; first != last; ++out, void(++first)) {
      auto&& item = detail::item(first);
      if (keep(item)) sequential::assign_at(out, op(item));
    }
  }
  TANDEM_CATCH_ALL {
    sequential::abandon(start, out);
    TANDEM_RETHROW;
  }
  return out;
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
