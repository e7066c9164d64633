#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/reduce.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

template <class Policy, class Input, class T, class Op, if_indexable<Input> = 0>
T reduce(call<Policy>& call, Input first, Input last, T init, Op op) {
  const chunks parts(last - first);
  if (parts.is_single()) return sequential::reduce(call, first, last, init, op);
  const scratch_items<T, Policy> totals(call.policy, parts.count());
  parts.run([&](int chunk, index_t begin, index_t end) {
    totals.make(chunk,
                sequential::reduce(call, first + (begin + 1), first + end, detail::item_as<T>(first + begin), op));
  });
  return sequential::reduce(call, totals.data(), totals.data() + parts.count(), init, op);
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
