#pragma once

#include <tandem/backends/openmp/segmented.hpp>
#include <tandem/backends/sequential/by_key.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// For each chunk, the total of the run that is open where it begins. It writes nothing, so outputs may lie on inputs.
template <class Policy, class Kind, class T = typename Kind::value_type>
class carries {
 public:
  template <class Input, class HeadTest, class Op>
  carries(call<Policy>& call, const chunks& parts, Input first, const HeadTest& test, const Kind& kind, Op op)
      : totals_(call.policy, parts.count()) {
    bool has_head[chunks::most] = {};
    parts.run([&](int chunk, index_t begin, index_t end) {
      HeadTest is_head = test;
      is_open_[chunk] = !is_head(begin);
      index_t start = end - 1;
      while (start > begin && !is_head(start)) --start;
      has_head[chunk] = start > begin || !is_open_[chunk];
      Op own_op = op;
      T total = detail::item_as<T>(first + start);
      if (has_head[chunk]) total = kind.open(own_op, total);
      totals_.make(chunk, sequential::reduce(call, first + (start + 1), first + end, total, op));
    });
    for (int chunk = 1; chunk < parts.count(); ++chunk) {
      if (has_head[chunk]) continue;
      T before = totals_[chunk - 1];
      totals_[chunk] = static_cast<T>(op(before, totals_[chunk]));
    }
  }

  bool is_open(int chunk) const { return is_open_[chunk]; }

  /// It means nothing unless a run is open.
  const T& into(int chunk) const { return totals_[chunk > 0 ? chunk - 1 : 0]; }

 private:
  scratch_items<T, Policy> totals_;
  bool is_open_[chunks::most] = {};
};

template <class Policy, class Keys, class Values, class Output, class Kind, class Equal, class Op,
          if_indexable<Keys, Values, Output> = 0>
Output scan_by_key(call<Policy>& call, Keys keys, Keys last, Values values, Output out, Kind kind, Equal equal, Op op) {
  const chunks parts(last - keys);
  if (parts.is_single()) return sequential::scan_by_key(call, keys, last, values, out, kind, equal, op);
  if constexpr (is_in_pairs<Op>) {
    const auto heads = openmp::mark_heads(call.policy, parts, keys, equal);
    return openmp::scan_segments(call, values, values + parts.size(), flagged_segments<const bool*>{heads.flags()}, out,
                                 kind, op);
  } else {
    const carries<Policy, Kind> carried(call, parts, values, openmp::head_test(keys, equal), kind, op);
    parts.run([&](int chunk, index_t begin, index_t end) {
      const auto scan_chunk = [&](const auto& first_kind) {
        sequential::scan_runs(keys + begin, keys + end, values + begin, out + begin, first_kind, kind, equal, op);
      };
      carried.is_open(chunk) ? scan_chunk(resumed<Kind>{carried.into(chunk)}) : scan_chunk(kind);
    });
    return out + parts.size();
  }
}

/// Writes the first key and the total of each run that `marked` begins.
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Op>
void total_runs(call<Policy>& call, const chunks& parts, const marks<Policy>& marked, Keys keys, Values values,
                KeysOut keys_out, ValuesOut values_out, Op op) {
  using T = iterator_value_t<Values>;
  const bool* heads = marked.flags();
  if constexpr (is_in_pairs<Op>) {
    openmp::for_each_segment(
        call, parts, flagged_segments<const bool*>{heads}, [&](auto& runner, index_t run, index_t begin, index_t end) {
          detail::item(keys_out + run) = detail::value_at(keys + begin);
          detail::item(values_out + run) = total_in_pairs(runner, values + begin, values + end, inclusive<T>{}, op.op);
        });
  } else {
    const auto is_head = [heads](index_t i) { return heads[i]; };
    const carries<Policy, inclusive<T>> carried(call, parts, values, is_head, inclusive<T>{}, op);
    parts.run([&](int chunk, index_t begin, index_t end) {
      Op own_op = op;
      T total = carried.into(chunk);
      for (index_t i = begin, run = marked.before(chunk) - 1; i < end; ++i) {
        T item = detail::value_at(values + i);
        if (heads[i]) detail::item(keys_out + ++run) = detail::value_at(keys + i);
        total = heads[i] ? item : static_cast<T>(own_op(total, item));
        if (i + 1 == parts.size() || heads[i + 1]) detail::item(values_out + run) = total;
      }
    });
  }
}

template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op,
          if_indexable<Keys, Values, KeysOut, ValuesOut> = 0>
pair<KeysOut, ValuesOut> reduce_by_key(call<Policy>& call, Keys keys, Keys last, Values values, KeysOut keys_out,
                                       ValuesOut values_out, Equal equal, Op op) {
  const chunks parts(last - keys);
  if (parts.is_single() || detail::writes_over(keys_out, keys, values) ||
      detail::writes_over(values_out, keys, values)) {
    return sequential::reduce_by_key(call, keys, last, values, keys_out, values_out, equal, op);
  }
  const auto marked = openmp::mark_heads(call.policy, parts, keys, equal);
  openmp::total_runs(call, parts, marked, keys, values, keys_out, values_out, op);
  const index_t runs = marked.before(parts.count());
  return {keys_out + runs, values_out + runs};
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
