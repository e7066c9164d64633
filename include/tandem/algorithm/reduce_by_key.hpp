#pragma once

#include <tandem/backends/primitives/by_key.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(reduce_by_key, 5)

namespace detail::generic {

/// For each run of equal keys, writes its first key and its values' total. Values are combined in order, in their own
/// type. Returns the ends of both outputs.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal = equal_to<>,
          class Op = plus<>>
TANDEM_HOST_DEVICE pair<KeysOut, ValuesOut> reduce_by_key(execution_policy<Policy>& policy, Keys keys, Keys keys_last,
                                                          Values values, KeysOut keys_result, ValuesOut values_result,
                                                          Equal equal = {}, Op op = {}) {
  return primitive::reduce_by_key(policy, keys, keys_last, values, keys_result, values_result, equal, op);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
