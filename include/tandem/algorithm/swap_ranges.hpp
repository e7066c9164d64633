#pragma once

#include <tandem/algorithm/for_each.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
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

/// Swaps `first1[i]` with `first2[i]`, through the items' own `swap` if they have one. Returns the end of `first2`.
TANDEM_ALGORITHM(swap_ranges, (Left, first1, updated), (Left, last1), (Right, first2, updated))->Right {
  const Right last2 = tandem::next(first2, tandem::distance(first1, last1));
  using T = iterator_value_t<Left>;
  const auto first = detail::zip(first1, first2);
  const auto last = detail::zip(last1, last2);
  if constexpr (is_gpu_system<Policy> && std::is_arithmetic_v<T> && std::is_same_v<item_t<Left>, item_t<Right>>) {
    // A transform loads several items before it stores any, which keeps the memory bus busier.
    primitive::transform(policy, first, last, detail::zip(first2, first1), convert_to<tuple<T, T>>{}, always{});
  } else {
    tandem::for_each(policy, first, last, on_elements<swapper, 0, 1>{});
  }
  return last2;
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
