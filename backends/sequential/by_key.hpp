#pragma once

#include <tandem/backends/sequential/pairwise.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// Steps through keys, and tells whether each continues the run. It keeps a copy, as outputs may overwrite the keys.
template <class Keys, class Equal>
struct run_of_keys {
  Keys& keys;
  const Keys& last;
  Equal& equal;
  iterator_value_t<Keys> previous;

  TANDEM_ANY_SPACE
  template <class... Ignored>
  TANDEM_HOST_DEVICE bool operator()(const Ignored&...) {
    if (++keys == last) return false;
    iterator_value_t<Keys> key = detail::value_at(keys);
    if (!equal(previous, key)) return false;
    previous = std::move(key);
    return true;
  }
};

/// Scans the first run, which has an item, as `first_kind` says. It is one flat loop, so that a cheap operator needs no
/// branch: the end of a short run cannot be predicted.
TANDEM_ANY_SPACE
template <class Keys, class Values, class Output, class FirstKind, class Kind, class Equal, class Op>
TANDEM_HOST_DEVICE Output scan_runs(Keys keys, Keys last, Values values, Output out, FirstKind first_kind, Kind kind,
                                    Equal equal, Op op) {
  using T = typename Kind::value_type;
  iterator_value_t<Keys> previous = detail::value_at(keys);
  T total = sequential::open_segment(values, out, first_kind, op);
  for (; ++keys != last; ++values, void(++out)) {
    iterator_value_t<Keys> key = detail::value_at(keys);
    T item = detail::item_as<T>(values);
    const bool goes_on = static_cast<bool>(equal(previous, key));
    if constexpr (Kind::is_exclusive) detail::item(out) = goes_on ? total : kind.init;
    total = goes_on ? static_cast<T>(op(total, item)) : kind.open(op, item);
    if constexpr (!Kind::is_exclusive) detail::item(out) = total;
    previous = std::move(key);
  }
  return out;
}

TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class Output, class Kind, class Equal, class Op>
TANDEM_HOST_DEVICE Output scan_by_key(call<Policy>&, Keys keys, Keys last, Values values, Output out, Kind kind,
                                      Equal equal, Op op) {
  if constexpr (is_in_pairs<Op>) {
    while (keys != last) {
      sequential::scan_segment(values, out, kind, op,
                               run_of_keys<Keys, Equal>{keys, last, equal, detail::value_at(keys)});
    }
    return out;
  } else {
    return keys == last ? out : sequential::scan_runs(keys, last, values, out, kind, kind, equal, op);
  }
}

TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op>
TANDEM_HOST_DEVICE pair<KeysOut, ValuesOut> reduce_by_key(call<Policy>&, Keys keys, Keys last, Values values,
                                                          KeysOut keys_out, ValuesOut values_out, Equal equal, Op op) {
  using T = iterator_value_t<Values>;
  for (; keys != last; ++keys_out, void(++values_out)) {
    run_of_keys<Keys, Equal> goes_on{keys, last, equal, detail::value_at(keys)};
    if constexpr (is_in_pairs<Op>) {
      const inclusive<T> kind{};
      pairwise_total<inclusive<T>, decltype(op.op)> total(kind, op.op);
      total.add(values);
      detail::item(keys_out) = goes_on.previous;
      for (++values; goes_on(); ++values) total.add(values);
      detail::item(values_out) = total.get();
    } else {
      T total = detail::value_at(values);
      detail::item(keys_out) = goes_on.previous;
      for (++values; goes_on(); ++values) {
        T item = detail::value_at(values);
        total = static_cast<T>(op(total, item));
      }
      detail::item(values_out) = total;
    }
  }
  return {keys_out, values_out};
}

TANDEM_ANY_SPACE
template <class Call, class Keys, class Values, class KeysOut, class ValuesOut, class Count, class Equal, class Op>
TANDEM_HOST_DEVICE Count reduce_by_key_into(Call& call, Keys keys, Keys last, Values values, KeysOut keys_out,
                                            ValuesOut values_out, Count count, Equal equal, Op op) {
  return sequential::put(count,
                         reduce_by_key(call, keys, last, values, keys_out, values_out, equal, op).first - keys_out);
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
