#pragma once

#include <tandem/backends/common/in_pairs.hpp>
#include <tandem/backends/primitives/by_key.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// For each run of equal keys, writes its first key and its values' total. Values are combined in order, in their own
/// type. Returns the ends of both outputs.
TANDEM_ALGORITHM(reduce_by_key, (Keys, keys, input), (Keys, keys_last), (Values, values, values),
                 (KeysOut, keys_result, selected), (ValuesOut, values_result, selected_values), TANDEM_ANSWER,
                 (Equal, equal, equality(Keys), equal_to<>, {}), (Op, op, combiner(Values), plus<>, {}))
    ->pair<KeysOut, ValuesOut> {
  return primitive::reduce_by_key(policy, keys, keys_last, values, keys_result, values_result, equal,
                                  detail::ordered<iterator_value_t<Values>>(policy, op));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
