// Threads total whole blocks. Those totals combine as items do, which gives the total where each block begins.
#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/pairwise.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

inline constexpr index_t pairwise_block = 1024;

/// For each whole block, the total of all items through its end.
template <class Policy, class T>
class block_totals {
 public:
  template <class Input, class Kind, class Op>
  block_totals(call<Policy>& call, const chunks& parts, Input first, const Kind& kind, Op op)
      : count_(parts.size() / pairwise_block), totals_(call.policy, count_) {
    parts.run([&](int, index_t begin, index_t end) {
      for (index_t block = begin / pairwise_block; block < end / pairwise_block; ++block) {
        const Input start = first + block * pairwise_block;
        totals_.make(block, sequential::total_in_pairs(call, start, start + pairwise_block, inclusive<T>{}, op));
      }
    });
    sequential::pairwise_scan(call, totals_.data(), totals_.data() + count_, totals_.data(), kind.inclusively(), op);
  }

  index_t count() const { return count_; }
  const T& through(index_t block) const { return totals_[block]; }

 private:
  index_t count_;
  scratch_items<T, Policy> totals_;
};

template <class Policy, class Input, class Kind, class Op, if_indexable<Input> = 0>
typename Kind::value_type total_in_pairs(call<Policy>& call, Input first, Input last, const Kind& kind, Op op) {
  const chunks parts(last - first);
  if (parts.is_single()) return sequential::total_in_pairs(call, first, last, kind, op);
  const block_totals<Policy, typename Kind::value_type> blocks(call, parts, first, kind, op);
  return sequential::pairwise_reduce(call, first + blocks.count() * pairwise_block, last,
                                     blocks.through(blocks.count() - 1), op);
}

template <class Policy, class Input, class Output, class Kind, class Op, if_indexable<Input, Output> = 0>
Output pairwise_scan(call<Policy>& call, Input first, Input last, Output out, Kind kind, Op op) {
  using T = typename Kind::value_type;
  const chunks parts(last - first);
  if (parts.is_single()) return sequential::pairwise_scan(call, first, last, out, kind, op);
  const block_totals<Policy, T> blocks(call, parts, first, kind, op);
  parts.run([&](int, index_t begin, index_t end) {
    for (index_t block = detail::ceil_div(begin, pairwise_block); block * pairwise_block < end; ++block) {
      const index_t start = block * pairwise_block;
      // A whole block is part of larger ones, so the total through its last item is not that of a scan from its start.
      const bool ends_known = !Kind::is_exclusive && block < blocks.count();
      const index_t stop = tandem::min(start + pairwise_block - (ends_known ? 1 : 0), parts.size());
      if (block == 0) {
        sequential::pairwise_scan(call, first, first + stop, out, kind, op);
      } else {
        sequential::pairwise_scan(call, first + start, first + stop, out + start,
                                  scan_from<T, Kind::is_exclusive>{blocks.through(block - 1)}, op);
      }
      if (ends_known) detail::item(out + stop) = blocks.through(block);
    }
  });
  return out + parts.size();
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
