#pragma once

#include <tandem/backends/openmp/select.hpp>
#include <tandem/backends/sequential/unique.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Overlap,
          if_indexable<Keys, Values, KeysOut, ValuesOut> = 0>
pair<KeysOut, ValuesOut> unique(call<Policy>& call, Keys keys, Keys last, Values values, KeysOut keys_out,
                                ValuesOut values_out, Equal equal, Overlap overlap) {
  const chunks parts(last - keys);
  if (parts.is_single() || (std::is_same_v<Overlap, disjoint> && (detail::writes_over(keys_out, keys, values) ||
                                                                  detail::writes_over(values_out, keys, values)))) {
    return sequential::unique(call, keys, last, values, keys_out, values_out, equal, overlap);
  }
  const auto heads = openmp::mark_heads(call.policy, parts, keys, equal);
  if constexpr (is_given<Values>) {
    const index_t runs = openmp::split(call, parts, heads, detail::zip(keys, values), detail::zip(keys_out, values_out),
                                       nothing{}, overlap);
    return {keys_out + runs, values_out + runs};
  } else {
    return {keys_out + openmp::split(call, parts, heads, keys, keys_out, nothing{}, overlap), values_out};
  }
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
