#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/reduce.hpp>
#include <tandem/backends/sequential/scan.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// The kind of scan that goes on from a total.
template <class Kind>
using resumed = scan_from<typename Kind::value_type, Kind::is_exclusive>;

/// Two passes over one piece more than there are threads. The first scans piece 0, and totals all others but the last.
/// The second scans each of those from the total before it.
template <class Policy, class Input, class Output, class Kind, class Op, if_indexable<Input, Output> = 0>
Output scan(call<Policy>& call, Input first, Input last, Output out, Kind kind, Op op) {
  using T = typename Kind::value_type;
  const chunks parts(last - first);
  if (parts.is_single()) return sequential::scan(call, first, last, out, kind, op);
  const chunks pieces = parts.with_one_more();
  const scratch_items<T, Policy> totals(call.policy, parts.count());
  parts.run([&](int piece, index_t, index_t) {
    Input from = first + pieces.begin(piece);
    const Input end = first + pieces.begin(piece + 1);
    if (piece > 0) return totals.make(piece, sequential::reduce(call, from + 1, end, detail::item_as<T>(from), op));
    Output to = out;
    Op own_op = op;
    totals.make(0, sequential::scan_segment(from, to, kind, own_op, sequential::until<Input>{end}));
  });
  for (int piece = 1; piece < parts.count(); ++piece) {
    T before = totals[piece - 1];
    totals[piece] = static_cast<T>(op(before, totals[piece]));
  }
  parts.run([&](int before, index_t, index_t) {
    const index_t begin = pieces.begin(before + 1);
    sequential::scan(call, first + begin, first + pieces.begin(before + 2), out + begin, resumed<Kind>{totals[before]},
                     op);
  });
  return out + parts.size();
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
