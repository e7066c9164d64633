#pragma once

#include <tandem/backends/openmp/segmented.hpp>
#include <tandem/backends/sequential/by_key.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

template <class Policy, class Keys, class Values, class Output, class Kind, class Equal, class Op,
          if_indexable<Keys, Values, Output> = 0>
Output scan_by_key(call<Policy>& call, Keys keys, Keys last, Values values, Output out, Kind kind, Equal equal, Op op) {
  const chunks parts(last - keys);
  if (parts.is_single()) return sequential::scan_by_key(call, keys, last, values, out, kind, equal, op);
  const auto heads = openmp::mark_heads(call.policy, parts, keys, equal);
  if constexpr (is_in_pairs<Op>) {
    return openmp::scan_segments(call, values, values + parts.size(), flagged_segments<const bool*>{heads.flags()}, out,
                                 kind, op);
  } else {
    return openmp::scan_runs(call, parts, values, heads.flags(), out, kind, op);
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
    const carries<Policy, inclusive<T>> carried(call, parts, values, heads, inclusive<T>{}, op);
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
