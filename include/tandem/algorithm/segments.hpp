// The ways to tell a segmented algorithm where its segments lie.
#pragma once

#include <tandem/execution/algorithm.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Offsets>
struct offset_segments {
  Offsets first;
  Offsets last;
};

template <class Flags>
struct flagged_segments {
  Flags flags;
};

// Without a policy, segments help to pick the system as their iterators would.
template <class Offsets>
struct system_of_argument<offset_segments<Offsets>, false> : iterator_system<Offsets> {};
template <class Flags>
struct system_of_argument<flagged_segments<Flags>, false> : iterator_system<Flags> {};

}  // namespace detail

/// n segments from n + 1 offsets: segment i holds the items from `first[i]` up to `first[i + 1]`, and may be empty.
/// Offsets never descend, and lie between 0 and the number of items. Items outside every segment are skipped.
TANDEM_ANY_SPACE
template <class Offsets>
TANDEM_HOST_DEVICE detail::offset_segments<Offsets> by_offsets(Offsets first, Offsets last) {
  return {first, last};
}

/// Segments from one flag per item. One begins at the first item, and at each item whose flag is not zero.
TANDEM_ANY_SPACE
template <class Flags>
TANDEM_HOST_DEVICE detail::flagged_segments<Flags> by_head_flags(Flags flags) {
  return {flags};
}

TANDEM_NAMESPACE_END
