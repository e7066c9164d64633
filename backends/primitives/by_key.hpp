#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/by_key.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/by_key.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/by_key.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// scan_by_key(policy, keys, keys_last, values, out, kind, equal, op) -> end of out
/// Scans each run of keys in which `equal(previous, next)` holds. `out` may be `keys` or `values`.
TANDEM_PRIMITIVE(scan_by_key, 5, ends<3>)

/// reduce_by_key(policy, keys, keys_last, values, keys_out, values_out, equal, op) -> pair of ends
/// Writes each run's first key, and the total of its values, combined in order in their own type.
TANDEM_PRIMITIVE(reduce_by_key, 5, answers)

/// reduce_by_key_into(policy, keys, keys_last, values, keys_out, values_out, count, equal, op) -> next(count)
/// The same, with the number of runs written to `*count`.
TANDEM_PRIMITIVE(reduce_by_key_into, 6, ends<5, 1>)

TANDEM_ANY_SPACE
template <class Policy, class Sink, class Keys, class Values, class KeysOut, class ValuesOut, class... Rest>
TANDEM_HOST_DEVICE auto reduce_by_key(execution_policy<with_sink<Policy, Sink>>& base, Keys keys, Keys last,
                                      Values values, KeysOut keys_out, ValuesOut values_out, Rest... rest) {
  auto& [policy, sink] = detail::derived_cast(base);
  primitive::reduce_by_key_into(*policy, keys, last, values, keys_out, values_out, sink, rest...);
  return tandem::make_pair(keys_out, values_out);
}

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
