#pragma once

#include <tandem/backends/openmp/probe.hpp>
#include <tandem/backends/sequential/reduce.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// In groups, because even at -O2 compilers vectorise a loop of fixed length. The items keep their order.
template <class Policy, class Input, class T, class Op>
T reduce_chunk(call<Policy>& call, Input first, index_t size, T total, Op op) {
  index_t done = 0;
  if constexpr (std::is_trivially_copyable_v<T> && sizeof(T) <= 32) {
    constexpr index_t group = 256;
    for (; done + group <= size; done += group) {
      TANDEM_UNROLL_BY_4
      for (index_t k = 0; k < group; ++k) {
        T item = detail::item_as<T>(first + (done + k));
        total = static_cast<T>(op(total, item));
      }
    }
  }
  return sequential::reduce(call, first + done, first + size, total, op);
}

/// Combines the items in their order, whatever the probe finds: threads only work out items that are costly.
template <class Policy, class Input, class T, class Op>
T reduce_short(call<Policy>& call, Input first, Input last, T total, Op op) {
  if constexpr (!is_contiguous_iterator_v<Input>) {
    const probe_result found = openmp::probe(last - first, [&](index_t begin, index_t end) {
      total = sequential::reduce(call, first + begin, first + end, total, op);
    });
    if (found.done == 0) return openmp::reduce_chunk(call, first, last - first, total, op);
    // Not in groups, whose start would depend on the clock: a compiler may fuse a multiplication only outside them.
    const Input rest = first + found.done;
    if (!found.is_rest_costly) return sequential::reduce(call, rest, last, total, op);
    const chunks parts(last - rest, 1);
    const scratch_items<T, Policy> items(call.policy, parts.size());
    parts.run([&](int, index_t begin, index_t end) {
      for (index_t i = begin; i < end; ++i) items.make(i, detail::item_as<T>(rest + i));
    });
    return sequential::reduce(call, items.data(), items.data() + parts.size(), total, op);
  } else {
    return openmp::reduce_chunk(call, first, last - first, total, op);
  }
}

template <class Policy, class Input, class T, class Op, if_indexable<Input> = 0>
T reduce(call<Policy>& call, Input first, Input last, T init, Op op) {
  const chunks parts(last - first);
  if (parts.is_single()) return openmp::reduce_short(call, first, last, init, op);
  const scratch_items<T, Policy> totals(call.policy, parts.count());
  parts.run([&](int chunk, index_t begin, index_t end) {
    totals.make(
        chunk, openmp::reduce_chunk(call, first + (begin + 1), end - begin - 1, detail::item_as<T>(first + begin), op));
  });
  return sequential::reduce(call, totals.data(), totals.data() + parts.count(), init, op);
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
