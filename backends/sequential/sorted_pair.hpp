// Finds where a walk along two sorted ranges stands after some number of items, so that threads can share the walk.
#pragma once

#include <tandem/backends/sequential/bisect.hpp>
#include <tandem/iterator/counting_iterator.hpp>
#include <tandem/utility/functional.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// How many items of each range a walk has passed.
template <class Index = index_t>
struct cut {
  Index left;
  Index right;
};

/// Passes a number of steps if the item so far before `end` fails `test`. A reverse iterator would not do, as an item
/// may live in the iterator that it reads through.
template <class Iterator, class Test>
struct fails_back_from {
  Iterator end;
  Test test;
  TANDEM_ANY_SPACE
  template <class Index>
  TANDEM_HOST_DEVICE bool operator()(Index steps) const {
    Iterator position = end + -steps;
    auto&& item = detail::item(position);
    return !test(item);
  }
};

/// Whatever `comp` says, a cut lies inside both ranges.
template <class Left, class Right, class Compare, class Index = index_t>
struct sorted_pair {
  Left left;
  Index left_size;
  Right right;
  Index right_size;
  Compare comp;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE bool is_right_first(cut<Index> at) {
    Left on_left = left + at.left;
    Right on_right = right + at.right;
    auto&& a = detail::item(on_left);
    auto&& b = detail::item(on_right);
    return static_cast<bool>(comp(b, a));
  }

  /// The first `count` items of a merge, which takes equivalent items from the left first.
  TANDEM_HOST_DEVICE cut<Index> merge_cut(Index count) {
    Index low = count > right_size ? count - right_size : 0;
    for (Index high = count < left_size ? count : left_size; low < high;) {
      const Index middle = low + (high - low) / 2;
      if (is_right_first({middle, count - 1 - middle})) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return {low, count - low};
  }

  /// The first `count` items of a set operation, which takes equivalent items in pairs while both ranges have them; or
  /// one fewer, where that would part a pair. This is the balanced path of moderngpu.
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE cut<Index> set_cut(Index count) {
    const cut<Index> at = merge_cut(count);
    if (at.right == right_size) return at;
    Right on_right = right + at.right;
    auto&& next = detail::item(on_right);
    using Item = std::remove_reference_t<decltype(next)>;
    using before_next = is_before<Item, Compare>;
    const counting_iterator<Index> steps(1);
    const Index lefts =
        detail::gallop(steps, at.left, fails_back_from<Left, before_next>{left + at.left, {next, comp}});
    if (lefts == 0) return at;

    // This item is equivalent to `next`, and stands in for it: `comp` need not take two items of one range.
    Left on_left = left + (at.left - 1);
    auto&& equivalent = detail::item(on_left);
    using Equivalent = std::remove_reference_t<decltype(equivalent)>;
    const Index unpaired =
        lefts - detail::gallop(steps, at.right,
                               fails_back_from<Right, is_before<Equivalent, Compare>>{on_right, {equivalent, comp}});
    if (unpaired <= 0) return at;

    // Trade half of those for their partners, as far as the right has them.
    const Index half = unpaired / 2;
    const Index partners = detail::bisect(on_right, tandem::min<Index>(half + 1, right_size - at.right),
                                          is_not_after<Equivalent, Compare>{equivalent, comp});
    if (partners <= half) return {at.left - partners, at.right + partners};
    return {at.left - (unpaired - half), at.right + half};
  }
};

}  // namespace detail
TANDEM_NAMESPACE_END
