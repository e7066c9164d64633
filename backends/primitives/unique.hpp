#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/unique.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/unique.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/unique.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// unique(policy, keys, keys_last, values, keys_out, values_out, equal, overlap) -> pair of ends
/// Copies the first key and value of each run in which `equal(previous, next)` holds. Both `values` and `values_out`
/// may be `nothing`. `overlap` is `in_place` if the outputs are the inputs, else `disjoint`.
TANDEM_PRIMITIVE(unique, 5, answers)

/// unique_into(policy, keys, keys_last, values, keys_out, values_out, count, equal, overlap) -> next(count)
/// The same, with the number of runs written to `*count`.
TANDEM_PRIMITIVE(unique_into, 6, ends<5, 1>)

TANDEM_ANY_SPACE
template <class Policy, class Sink, class Keys, class Values, class KeysOut, class ValuesOut, class... Rest>
TANDEM_HOST_DEVICE auto unique(execution_policy<with_sink<Policy, Sink>>& base, Keys keys, Keys last, Values values,
                               KeysOut keys_out, ValuesOut values_out, Rest... rest) {
  auto& [policy, sink] = detail::derived_cast(base);
  primitive::unique_into(*policy, keys, last, values, keys_out, values_out, sink, rest...);
  return tandem::make_pair(keys_out, values_out);
}

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
