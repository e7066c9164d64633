#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/reduce.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/reduce.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/reduce.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// reduce(policy, first, last, init, op) -> total
/// Converts the items to the type of `init`, and combines them with it in any order.
TANDEM_PRIMITIVE(reduce, 3, answers)

/// reduce_into(policy, first, last, out, init, op) -> next(out)
/// The same, written to `*out`, so that the host need not wait.
TANDEM_PRIMITIVE(reduce_into, 4, ends<2, 1>)

TANDEM_ANY_SPACE
template <class Policy, class Sink, class Input, class T, class Op>
TANDEM_HOST_DEVICE auto reduce(execution_policy<with_sink<Policy, Sink>>& base, Input first, Input last, T init,
                               Op op) {
  auto& [policy, sink] = detail::derived_cast(base);
  primitive::reduce_into(*policy, first, last, sink, init, op);
  return init;
}

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
