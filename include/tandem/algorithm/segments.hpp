// The three ways to say where segments lie.
#pragma once

#include <tandem/backends/common/segment_forms.hpp>
#include <tandem/entry/declare.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Offsets>
struct offset_segments {
  Offsets first;
  Offsets last;
};

template <class Begins, class Ends>
struct bounded_segments {
  Begins begins;
  Begins begins_last;
  Ends ends;
};

template <class Offsets>
inline constexpr bool are_offsets<offset_segments<Offsets>> = true;

// Without a policy, segments help to pick the system as their iterators would.
template <class Offsets>
struct segments_system<offset_segments<Offsets>> : iterator_system<Offsets> {};
template <class Begins, class Ends>
struct segments_system<bounded_segments<Begins, Ends>>
    : common_system<iterator_system_t<Begins>, iterator_system_t<Ends>> {};
template <class Flags>
struct segments_system<flagged_segments<Flags>> : iterator_system<Flags> {};

/// Segments as the primitives take them.
TANDEM_ANY_SPACE
template <class Offsets>
TANDEM_HOST_DEVICE listed_segments<Offsets, Offsets, true> primitive_form(offset_segments<Offsets> segments) {
  const index_t offsets = detail::checked_size(segments.first, segments.last);
  if (offsets == 0) return {segments.first, segments.first, 0};
  return {segments.first, tandem::next(segments.first), offsets - 1};
}

TANDEM_ANY_SPACE
template <class Begins, class Ends>
TANDEM_HOST_DEVICE listed_segments<Begins, Ends, false> primitive_form(bounded_segments<Begins, Ends> segments) {
  return {segments.begins, segments.ends, detail::checked_size(segments.begins, segments.begins_last)};
}

TANDEM_ANY_SPACE
template <class Flags>
TANDEM_HOST_DEVICE flagged_segments<Flags> primitive_form(flagged_segments<Flags> segments) {
  return segments;
}

}  // namespace detail

/// n segments from n + 1 offsets: segment i holds the items from `first[i]` up to `first[i + 1]`, and may be empty.
/// Offsets never descend, and lie between 0 and the number of items. Items outside every segment are skipped.
TANDEM_ANY_SPACE
template <class Offsets>
TANDEM_HOST_DEVICE detail::offset_segments<Offsets> by_offsets(Offsets first, Offsets last) {
  return {first, last};
}

/// The same with as many offsets as `up_to` counts, for `enqueue::for_each_in_segments`.
template <class Offsets, class Count>
detail::with_count<detail::offset_segments<Offsets>, Count> by_offsets(Offsets first,
                                                                       detail::with_count<Offsets, Count> last) {
  return {{first, last.whole}, last.count};
}

/// Segment i holds the items from `begins[i]` up to `ends[i]`, and may be empty. Segments may leave gaps and come in
/// any order, but never overlap. Items outside every segment are skipped.
TANDEM_ANY_SPACE
template <class Begins, class Ends>
TANDEM_HOST_DEVICE detail::bounded_segments<Begins, Ends> by_bounds(Begins begins, Begins begins_last, Ends ends) {
  return {begins, begins_last, ends};
}

/// Segments from one flag per item. One begins at the first item, and at each item whose flag is not zero.
TANDEM_ANY_SPACE
template <class Flags>
TANDEM_HOST_DEVICE detail::flagged_segments<Flags> by_head_flags(Flags flags) {
  return {flags};
}

TANDEM_NAMESPACE_END
