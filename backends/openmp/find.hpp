#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/find.hpp>

#include <atomic>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// Threads take short blocks in order, so all of them work near the front, and stop soon after a match.
template <class Policy, class Input, class Predicate, if_indexable<Input> = 0>
Input find(call<Policy>& call, Input first, Input last, Predicate pred) {
  const chunks parts(last - first);
  if (parts.is_single()) return sequential::find(call, first, last, pred);
  std::atomic<index_t> next_block{0};
  std::atomic<index_t> earliest{parts.size()};
  parts.run([&](int, index_t, index_t) {
    for (index_t begin = 0; (begin = next_block.fetch_add(chunks::least_size)) < earliest;) {
      const index_t end = tandem::min(begin + chunks::least_size, parts.size());
      const index_t found = sequential::find(call, first + begin, first + end, pred) - first;
      if (found == end) continue;
      for (index_t known = earliest; found < known;) earliest.compare_exchange_weak(known, found);
    }
  });
  return first + earliest.load();
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
