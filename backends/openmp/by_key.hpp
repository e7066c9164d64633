#pragma once

#include <tandem/backends/openmp/scan.hpp>
#include <tandem/backends/sequential/by_key.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

template <class Policy, class Keys, class Values, class Output, class Kind, class Equal, class Op,
          if_indexable<Keys, Values, Output> = 0>
Output scan_by_key(call<Policy>& call, Keys keys, Keys last, Values values, Output out, Kind kind, Equal equal, Op op) {
  const chunks parts(last - keys);
  if (parts.is_single()) return sequential::scan_by_key(call, keys, last, values, out, kind, equal, op);
  const auto heads = openmp::mark_heads(call.policy, parts, keys, equal);
  return openmp::scan_runs(call, parts, values, heads.flags(), out, kind, op);
}

template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op,
          if_indexable<Keys, Values, KeysOut, ValuesOut> = 0>
pair<KeysOut, ValuesOut> reduce_by_key(call<Policy>& call, Keys keys, Keys last, Values values, KeysOut keys_out,
                                       ValuesOut values_out, Equal equal, Op op) {
  using T = iterator_value_t<Values>;
  const chunks parts(last - keys);
  if (parts.is_single() || detail::writes_over(keys_out, keys, values) ||
      detail::writes_over(values_out, keys, values)) {
    return sequential::reduce_by_key(call, keys, last, values, keys_out, values_out, equal, op);
  }
  const auto marked = openmp::mark_heads(call.policy, parts, keys, equal);
  const bool* heads = marked.flags();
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
  const index_t runs = marked.before(parts.count());
  return {keys_out + runs, values_out + runs};
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
