#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/find.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/find.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/find.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// find(policy, first, last, pred) -> the first item for which `pred` holds, or last
TANDEM_PRIMITIVE(find, 2, answers)

/// find_into(policy, first, last, position, pred) -> next(position)
/// The same, with that item's position written to `*position`, so that the host need not wait.
TANDEM_PRIMITIVE(find_into, 3, ends<2, 1>)

TANDEM_ANY_SPACE
template <class Policy, class Sink, class Input, class Predicate>
TANDEM_HOST_DEVICE auto find(execution_policy<with_sink<Policy, Sink>>& base, Input first, Input last, Predicate pred) {
  auto& [policy, sink] = detail::derived_cast(base);
  primitive::find_into(*policy, first, last, sink, pred);
  return first;
}

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
