#pragma once

#include <tandem/backends/sequential/by_key.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Overlap>
TANDEM_HOST_DEVICE pair<KeysOut, ValuesOut> unique(call<Policy>&, Keys keys, Keys last, Values values, KeysOut keys_out,
                                                   ValuesOut values_out, Equal equal, Overlap) {
  for (; keys != last; ++keys_out) {
    run_of_keys<Keys, Equal> goes_on{keys, last, equal, detail::value_at(keys)};
    // The value goes first, as the key's output may lie on it.
    if constexpr (is_given<Values>) {
      sequential::assign_at(values_out, detail::item(values));
      ++values_out;
    }
    if constexpr (std::is_same_v<Overlap, in_place>) {
      sequential::assign_at(keys_out, detail::item(keys));
    } else {
      detail::item(keys_out) = goes_on.previous;
    }
    do {
      if constexpr (is_given<Values>) ++values;
    } while (goes_on());
  }
  return {keys_out, values_out};
}

TANDEM_ANY_SPACE
template <class Call, class Keys, class Values, class KeysOut, class ValuesOut, class Count, class Equal, class Overlap>
TANDEM_HOST_DEVICE Count unique_into(Call& call, Keys keys, Keys last, Values values, KeysOut keys_out,
                                     ValuesOut values_out, Count count, Equal equal, Overlap overlap) {
  return sequential::put(count,
                         unique(call, keys, last, values, keys_out, values_out, equal, overlap).first - keys_out);
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
