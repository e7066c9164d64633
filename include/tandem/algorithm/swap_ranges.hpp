#pragma once

#include <tandem/algorithm/for_each.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(swap_ranges, 3)

namespace detail {

struct swapper {
  TANDEM_ANY_SPACE
  template <class A, class B>
  TANDEM_HOST_DEVICE void operator()(A& a, B& b) const {
    detail::swap_items(a, b);
  }
};

}  // namespace detail

namespace detail::generic {

/// Swaps `left[i]` with `right[i]`, through the items' own `swap` if they have one. Returns the end of `right`.
TANDEM_ANY_SPACE
template <class Policy, class Left, class Right>
TANDEM_HOST_DEVICE Right swap_ranges(execution_policy<Policy>& policy, Left left, Left left_last, Right right) {
  const Right right_last = tandem::next(right, tandem::distance(left, left_last));
  tandem::for_each(policy, detail::zip(left, right), detail::zip(left_last, right_last), on_elements<swapper, 0, 1>{});
  return right_last;
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
