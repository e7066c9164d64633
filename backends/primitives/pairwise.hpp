// Totals in an order that the items' positions alone decide, and so with the same bits on every backend.
//
// A block is 2^k items that start at a multiple of 2^k, and its total combines those of its two halves. The total of
// the first n items combines, from left to right, the initial value and one block for each bit that is set in n.
#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/pairwise.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/pairwise.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/pairwise.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

/// As `reduce`, `reduce_into` and `scan`, in that order.
TANDEM_PRIMITIVE(pairwise_reduce, 3, answers)
TANDEM_PRIMITIVE(pairwise_reduce_into, 4, ends<2, 1>)
TANDEM_PRIMITIVE(pairwise_scan, 4, ends<2>)

TANDEM_ANY_SPACE
template <class Policy, class Sink, class Input, class T, class Op>
TANDEM_HOST_DEVICE auto pairwise_reduce(execution_policy<with_sink<Policy, Sink>>& base, Input first, Input last,
                                        T init, Op op) {
  auto& [policy, sink] = detail::derived_cast(base);
  primitive::pairwise_reduce_into(*policy, first, last, sink, init, op);
  return init;
}

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
