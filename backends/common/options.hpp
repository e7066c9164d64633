// The arguments by which an algorithm tells a primitive what it wants.
#pragma once

#include <tandem/iterator/reference.hpp>
#include <tandem/utility/adaptors.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Whether an output is the input itself, or shares no item with it.
struct in_place {};
struct disjoint {};

/// What a set operation copies: the unmatched items of either range, and the left one of each matched pair.
template <bool LeftOnly, bool Matched, bool RightOnly>
struct set_keeps {
  static constexpr bool left_only = LeftOnly;
  static constexpr bool matched = Matched;
  static constexpr bool right_only = RightOnly;
  template <template <class> class>
  using with_parts = set_keeps;
};

/// The kinds of scan. Each converts items to its `value_type`, and `open` gives the total after a segment's first.
template <class T>
struct inclusive {
  using value_type = T;
  static constexpr bool is_exclusive = false;

  TANDEM_ANY_SPACE
  template <class Op>
  TANDEM_HOST_DEVICE T open(Op&, T first) const {
    return first;
  }

  TANDEM_HOST_DEVICE inclusive inclusively() const { return {}; }
};

template <class T, bool IsExclusive>
struct scan_from {
  using value_type = T;
  static constexpr bool is_exclusive = IsExclusive;
  T init;

  TANDEM_ANY_SPACE
  template <class Op>
  TANDEM_HOST_DEVICE T open(Op& op, T first) const {
    T before = init;
    return static_cast<T>(op(before, first));
  }

  /// The inclusive scan of the same totals.
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE scan_from<T, false> inclusively() const { return {init}; }
};

template <class T>
using inclusive_from = scan_from<T, false>;
template <class T>
using exclusive_from = scan_from<T, true>;

/// Whether a function of indices is known to read no memory by them, but for what its neighbours' items bring along.
template <class Function>
inline constexpr bool reads_no_other_items = false;
template <class T>
inline constexpr bool reads_no_other_items<constant<T>> = true;

/// The item at `iterator`, converted to T.
TANDEM_ANY_SPACE
template <class T, class Iterator>
TANDEM_HOST_DEVICE T item_as(Iterator&& iterator) {
  return static_cast<T>(detail::item(iterator));
}

/// A copy of the item at `iterator`.
TANDEM_ANY_SPACE
template <class Iterator>
TANDEM_HOST_DEVICE iterator_value_t<remove_cvref_t<Iterator>> value_at(Iterator&& iterator) {
  return detail::item(iterator);
}

/// Whether an optional range, such as a stencil, was given rather than `nothing`.
template <class Iterator>
inline constexpr bool is_given = !std::is_same_v<Iterator, nothing>;

/// `iterator + steps`, for a range that may be `nothing`.
template <class Iterator>
Iterator advanced(Iterator iterator, [[maybe_unused]] index_t steps) {
  if constexpr (is_given<Iterator>) {
    return iterator + steps;
  } else {
    return iterator;
  }
}

/// Whether a tuned kernel cannot hold items of type T: it makes them by default, and moves them as bytes through
/// shared memory.
template <class T>
inline constexpr bool is_awkward = !std::is_default_constructible_v<T> || !std::is_trivially_copy_constructible_v<T> ||
                                   !std::is_copy_assignable_v<T> || sizeof(T) > 64 || alignof(T) > 16;

/// Whether a merge can hold items of type T. It calls their copy constructor, but destroys no copy.
template <class T>
inline constexpr bool is_held_in_merges =
    std::is_copy_constructible_v<T>&& std::is_copy_assignable_v<T>&& std::is_trivially_destructible_v<T> &&
    sizeof(T) <= 64 && alignof(T) <= 16;
template <>
inline constexpr bool is_held_in_merges<void> = false;

}  // namespace detail
TANDEM_NAMESPACE_END
