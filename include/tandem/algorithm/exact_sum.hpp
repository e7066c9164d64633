#pragma once

#include <tandem/backends/common/exact_total.hpp>
#include <tandem/backends/primitives/tally.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/transform_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class T>
struct in_one_bin {
  TANDEM_HOST_DEVICE binned<T> operator()(T item) const { return {0, item}; }
};

/// A range's `exact_total`, or if `Result` is T that total rounded.
TANDEM_ANY_SPACE
template <class T, class Result = exact_total<T>, class Policy, class Input>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE Result exact_total_of(execution_policy<Policy>& policy, Input first, Input last) {
  return primitive::tally(policy, detail::transformed<binned<T>>(first, in_one_bin<T>{}),
                          detail::transformed<binned<T>>(last, in_one_bin<T>{}), exact_sums<T, Result>{});
}

}  // namespace detail

namespace detail::generic {

/// The true sum of floats or doubles, rounded once to nearest, and so the same in any order and on every backend.
/// Infinities and NaN give what adding them gives, and a sum of zero is +0.0.
TANDEM_ALGORITHM(exact_sum, (Input, first, input), (Input, last), TANDEM_ANSWER)->iterator_value_t<Input> {
  using T = iterator_value_t<Input>;
  constexpr bool suits = std::is_same_v<T, float> || std::is_same_v<T, double>;
  static_assert(suits, "tandem::exact_sum: the items must be floats or doubles");
  if constexpr (suits) return detail::exact_total_of<T, T>(policy, first, last);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
