#pragma once

#include <tandem/algorithm/transform.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(gather, 4)
TANDEM_ALGORITHM(gather_if, 5)

namespace detail {

template <class Source>
struct item_at {
  Source source;
  template <template <class> class Map>
  using with_parts = item_at<Map<Source>>;

  TANDEM_ANY_SPACE
  template <class Position>
  TANDEM_HOST_DEVICE iterator_value_t<Source> operator()(const Position& position) const {
    return detail::value_at(source + static_cast<index_t>(position));
  }
};

template <class Source>
inline constexpr bool ignores_addresses<item_at<Source>> = true;

}  // namespace detail

namespace detail::generic {

/// Sets `result[i] = source[map[i]]`, and returns the end of `result`.
TANDEM_ANY_SPACE
template <class Policy, class Map, class Source, class Output>
TANDEM_HOST_DEVICE Output gather(execution_policy<Policy>& policy, Map map, Map map_last, Source source,
                                 Output result) {
  return tandem::transform(policy, map, map_last, result, item_at<Source>{source});
}

/// The same where `pred(stencil[i])`. Elsewhere `result[i]` stays as it is, and `map[i]` need not be valid.
TANDEM_ANY_SPACE
template <class Policy, class Map, class Stencil, class Source, class Output, class Predicate = convert_to<bool>>
TANDEM_HOST_DEVICE Output gather_if(execution_policy<Policy>& policy, Map map, Map map_last, Stencil stencil,
                                    Source source, Output result, Predicate pred = {}) {
  return tandem::transform_if(policy, map, map_last, stencil, result, item_at<Source>{source}, pred);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
