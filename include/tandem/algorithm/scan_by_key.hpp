// Prefix sums that start afresh at each run of equal keys. `result` may be the keys or the values.
#pragma once

#include <tandem/backends/common/in_pairs.hpp>
#include <tandem/backends/primitives/by_key.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Writes its run's total up to and including each value, in the values' own type. Returns the end of `result`.
TANDEM_ALGORITHM(inclusive_scan_by_key, (Keys, keys, input), (Keys, keys_last), (Values, values, values),
                 (Output, result, output), (Equal, equal, equality(Keys), equal_to<>, {}),
                 (Op, op, combiner(Values), plus<>, {}))
    ->Output {
  using T = iterator_value_t<Values>;
  return primitive::scan_by_key(policy, keys, keys_last, values, result, inclusive<T>{}, equal,
                                detail::ordered<T>(policy, op));
}

/// Writes the total of `init` and its run's values before each one, in the type of `init`. Returns the end of `result`.
TANDEM_ALGORITHM(exclusive_scan_by_key, (Keys, keys, input), (Keys, keys_last), (Values, values, values),
                 (Output, result, output), (T, init, initial, iterator_value_t<Values>, T()),
                 (Equal, equal, equality(Keys), equal_to<>, {}), (Op, op, combiner(Values, T), plus<>, {}))
    ->Output {
  return primitive::scan_by_key(policy, keys, keys_last, values, result, exclusive_from<T>{init}, equal,
                                detail::ordered<T>(policy, op));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
