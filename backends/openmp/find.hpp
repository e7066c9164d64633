#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/find.hpp>

#include <atomic>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// Threads take blocks in order, so all of them work near the front, and stop soon after a match. The blocks grow with
/// the items searched, since a core prefetches well only in a long one.
template <class Policy, class Input, class Predicate, if_indexable<Input> = 0>
Input find(call<Policy>& call, Input first, Input last, Predicate pred) {
  const chunks parts(last - first);
  if (parts.is_single()) return sequential::find(call, first, last, pred);
  std::atomic<index_t> next_block{0};
  std::atomic<index_t> earliest{parts.size()};
  parts.run([&](int, index_t, index_t) {
    for (index_t begin = 0, length = chunks::least_size; (begin = next_block.fetch_add(length)) < earliest;
         length = tandem::max(length, begin / parts.count() / 16)) {
      const index_t end = tandem::min(begin + length, parts.size());
      const index_t found = sequential::find(call, first + begin, first + end, pred) - first;
      if (found == end) continue;
      for (index_t known = earliest; found < known;) earliest.compare_exchange_weak(known, found);
    }
  });
  return first + earliest.load();
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
