// How the primitives are told where segments lie.
#pragma once

#include <tandem/backends/common/options.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Segment i is the items from `begins[i]` up to `ends[i]`. No two overlap. If they `AreAdjacent`, each begins where
/// the one before it ends.
template <class Begins, class Ends, bool AreAdjacent>
struct listed_segments {
  Begins begins;
  Ends ends;
  index_t count;
  bool is_empty() const { return count == 0; }
  template <template <class> class Map>
  using with_parts = listed_segments<Map<Begins>, Map<Ends>, AreAdjacent>;
};

/// A segment begins at the first item, and at each item whose flag is not zero.
template <class Flags>
struct flagged_segments {
  Flags flags;
  static bool is_empty() { return false; }
  template <template <class> class Map>
  using with_parts = flagged_segments<Map<Flags>>;
};

template <class Segments>
inline constexpr bool is_flagged = false;
template <class Flags>
inline constexpr bool is_flagged<flagged_segments<Flags>> = true;

}  // namespace detail
TANDEM_NAMESPACE_END
