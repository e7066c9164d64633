#pragma once

#include <tandem/algorithm/transform.hpp>

TANDEM_NAMESPACE_BEGIN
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
TANDEM_ALGORITHM(gather, (Map, map, map), (Map, map_last), (Source, source, source), (Output, result, output))->Output {
  return tandem::transform(policy, map, map_last, result, item_at<Source>{source});
}

/// The same where `pred(stencil[i])`. Elsewhere `result[i]` stays as it is, and `map[i]` need not be valid.
TANDEM_ALGORITHM(gather_if, (Map, map, map), (Map, map_last), (Stencil, stencil, stencil), (Source, source, source),
                 (Output, result, output), (Predicate, pred, function(Stencil), convert_to<bool>, {}))
    ->Output {
  return tandem::transform_if(policy, map, map_last, stencil, result, item_at<Source>{source}, pred);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
