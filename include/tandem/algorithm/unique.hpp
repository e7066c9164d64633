// The first of each run. A run goes on for as long as `equal(previous, next)` holds.
#pragma once

#include <tandem/algorithm/count.hpp>
#include <tandem/backends/primitives/unique.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(unique, 2)
TANDEM_ALGORITHM(unique_copy, 3)
TANDEM_ALGORITHM(unique_by_key, 3)
TANDEM_ALGORITHM(unique_by_key_copy, 5)
TANDEM_ALGORITHM(unique_count, 2)

namespace detail::generic {

/// Moves the first item of each run to the front, and returns their end.
TANDEM_ANY_SPACE
template <class Policy, class Iterator, class Equal = equal_to<>>
TANDEM_HOST_DEVICE Iterator unique(execution_policy<Policy>& policy, Iterator first, Iterator last, Equal equal = {}) {
  return primitive::unique(policy, first, last, nothing{}, first, nothing{}, equal, in_place{}).first;
}

/// Copies the first item of each run, and returns the end of `result`, which does not overlap the input.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Equal = equal_to<>>
TANDEM_HOST_DEVICE Output unique_copy(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                      Equal equal = {}) {
  return primitive::unique(policy, first, last, nothing{}, result, nothing{}, equal, disjoint{}).first;
}

/// Moves the first key and value of each run of keys to the front, and returns their ends.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class Equal = equal_to<>>
TANDEM_HOST_DEVICE pair<Keys, Values> unique_by_key(execution_policy<Policy>& policy, Keys keys, Keys keys_last,
                                                    Values values, Equal equal = {}) {
  return primitive::unique(policy, keys, keys_last, values, keys, values, equal, in_place{});
}

/// Copies the first key and value of each run of keys, and returns the ends of the outputs, which overlap no input.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal = equal_to<>>
TANDEM_HOST_DEVICE pair<KeysOut, ValuesOut> unique_by_key_copy(execution_policy<Policy>& policy, Keys keys,
                                                               Keys keys_last, Values values, KeysOut keys_result,
                                                               ValuesOut values_result, Equal equal = {}) {
  return primitive::unique(policy, keys, keys_last, values, keys_result, values_result, equal, disjoint{});
}

/// The number of runs.
TANDEM_ANY_SPACE
template <class Policy, class Iterator, class Equal = equal_to<>>
TANDEM_HOST_DEVICE iterator_difference_t<Iterator> unique_count(execution_policy<Policy>& policy, Iterator first,
                                                                Iterator last, Equal equal = {}) {
  if (first == last) return 0;
  // The later neighbour leads, as only a zip's first iterator is compared with the end.
  const on_elements<negation<Equal>, 1, 0> starts_run{{equal}};
  return static_cast<iterator_difference_t<Iterator>>(
      1 + tandem::count_if(policy, detail::zip(tandem::next(first), first), detail::zip(last, first), starts_run));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
