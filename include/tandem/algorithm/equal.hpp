#pragma once

#include <tandem/algorithm/find.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(mismatch, 3)
TANDEM_ALGORITHM(equal, 3)

namespace detail::generic {

/// The first two items, one of each range, for which `pred` is false; or the ends.
TANDEM_ANY_SPACE
template <class Policy, class Left, class Right, class Predicate = equal_to<>>
TANDEM_HOST_DEVICE pair<Left, Right> mismatch(execution_policy<Policy>& policy, Left left, Left left_last, Right right,
                                              Predicate pred = {}) {
  Right right_last = right;
  if constexpr (is_random_access<Left, Right>) right_last += left_last - left;
  const auto found = tandem::find_if_not(policy, detail::zip(left, right), detail::zip(left_last, right_last),
                                         on_elements<Predicate, 0, 1>{pred});
  return {tandem::get<0>(found.get_iterator_tuple()), tandem::get<1>(found.get_iterator_tuple())};
}

/// Whether `pred(left[i], right[i])` holds throughout.
TANDEM_ANY_SPACE
template <class Policy, class Left, class Right, class Predicate = equal_to<>>
TANDEM_HOST_DEVICE bool equal(execution_policy<Policy>& policy, Left left, Left left_last, Right right,
                              Predicate pred = {}) {
  return tandem::mismatch(policy, left, left_last, right, pred).first == left_last;
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
