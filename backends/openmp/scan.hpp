// Scans take two passes: the first finds the total that each chunk carries into the next, and only the second writes.
#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/reduce.hpp>
#include <tandem/backends/sequential/scan.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// For each chunk, the total of the segment that is open at its end. `heads[i]` tells where segments begin.
template <class Policy, class Kind, class T = typename Kind::value_type>
class carries {
 public:
  template <class Input, class Heads, class Op>
  carries(call<Policy>& call, const chunks& parts, Input first, Heads heads, const Kind& kind, Op op)
      : totals_(call.policy, parts.count()) {
    bool has_head[chunks::most] = {};
    parts.run([&](int chunk, index_t begin, index_t end) {
      index_t start = end - 1;
      while (start > begin && !heads[start]) --start;
      has_head[chunk] = heads[start];
      Op own_op = op;
      T total = detail::item_as<T>(first + start);
      if (heads[start]) total = kind.open(own_op, total);
      totals_.make(chunk, sequential::reduce(call, first + (start + 1), first + end, total, op));
    });
    for (int chunk = 1; chunk < parts.count(); ++chunk) {
      if (has_head[chunk]) continue;
      T before = totals_[chunk - 1];
      totals_[chunk] = static_cast<T>(op(before, totals_[chunk]));
    }
  }

  /// The total so far where a chunk begins. That of the first means nothing, as a segment begins there.
  const T& into(int chunk) const { return totals_[chunk > 0 ? chunk - 1 : 0]; }

 private:
  scratch_items<T, Policy> totals_;
};

template <class Policy, class Input, class Heads, class Output, class Kind, class Op>
Output scan_runs(call<Policy>& call, const chunks& parts, Input first, Heads heads, Output out, Kind kind, Op op) {
  using T = typename Kind::value_type;
  const carries<Policy, Kind> carried(call, parts, first, heads, kind, op);
  parts.run([&](int chunk, index_t begin, index_t end) {
    Op own_op = op;
    T total = carried.into(chunk);
    for (index_t i = begin; i < end; ++i) {
      T item = detail::item_as<T>(first + i);
      if constexpr (Kind::is_exclusive) detail::item(out + i) = heads[i] ? kind.init : total;
      total = heads[i] ? kind.open(own_op, item) : static_cast<T>(own_op(total, item));
      if constexpr (!Kind::is_exclusive) detail::item(out + i) = total;
    }
  });
  return out + parts.size();
}

struct one_segment {
  bool operator[](index_t position) const { return position == 0; }
};

template <class Policy, class Input, class Output, class Kind, class Op, if_indexable<Input, Output> = 0>
Output scan(call<Policy>& call, Input first, Input last, Output out, Kind kind, Op op) {
  const chunks parts(last - first);
  if (parts.is_single()) return sequential::scan(call, first, last, out, kind, op);
  return openmp::scan_runs(call, parts, first, one_segment{}, out, kind, op);
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
