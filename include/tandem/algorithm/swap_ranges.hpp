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
  using T = iterator_value_t<Left>;
  const auto first = detail::zip(left, right);
  const auto last = detail::zip(left_last, right_last);
  if constexpr (is_gpu_system<Policy> && std::is_arithmetic_v<T> && std::is_same_v<item_t<Left>, item_t<Right>>) {
    // A transform loads several items before it stores any, which keeps the memory bus busier.
    primitive::transform(policy, first, last, detail::zip(right, left), convert_to<tuple<T, T>>{}, always{});
  } else {
    tandem::for_each(policy, first, last, on_elements<swapper, 0, 1>{});
  }
  return right_last;
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
