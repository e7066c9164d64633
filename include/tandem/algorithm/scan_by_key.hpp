// Prefix sums that start afresh at each run of equal keys. `result` may be the keys or the values.
#pragma once

#include <tandem/backends/primitives/by_key.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(inclusive_scan_by_key, 4)
TANDEM_ALGORITHM(exclusive_scan_by_key, 4)

namespace detail::generic {

/// Writes its run's total up to and including each value, in the values' own type. Returns the end of `result`.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class Output, class Equal = equal_to<>, class Op = plus<>>
TANDEM_HOST_DEVICE Output inclusive_scan_by_key(execution_policy<Policy>& policy, Keys keys, Keys keys_last,
                                                Values values, Output result, Equal equal = {}, Op op = {}) {
  return primitive::scan_by_key(policy, keys, keys_last, values, result, inclusive<iterator_value_t<Values>>{}, equal,
                                op);
}

/// Writes the total of `init` and its run's values before each one, in the type of `init`. Returns the end of `result`.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class Output, class T = iterator_value_t<Values>,
          class Equal = equal_to<>, class Op = plus<>>
TANDEM_HOST_DEVICE Output exclusive_scan_by_key(execution_policy<Policy>& policy, Keys keys, Keys keys_last,
                                                Values values, Output result, T init = T(), Equal equal = {},
                                                Op op = {}) {
  return primitive::scan_by_key(policy, keys, keys_last, values, result, exclusive_from<T>{init}, equal, op);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
