#pragma once

#include <tandem/backends/sequential/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

TANDEM_ANY_SPACE
template <class Policy, class Left, class Right, class Output, class Compare>
TANDEM_HOST_DEVICE Output merge(call<Policy>&, Left left, Left left_last, Right right, Right right_last, Output out,
                                Compare comp) {
  for (; left != left_last && right != right_last; ++out) {
    auto&& a = detail::item(left);
    auto&& b = detail::item(right);
    if (comp(b, a)) {
      detail::item(out) = std::forward<decltype(b)>(b);
      ++right;
    } else {
      detail::item(out) = std::forward<decltype(a)>(a);
      ++left;
    }
  }
  for (; left != left_last; ++left, void(++out)) detail::item(out) = detail::item(left);
  for (; right != right_last; ++right, void(++out)) detail::item(out) = detail::item(right);
  return out;
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
