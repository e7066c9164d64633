#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/combine_sets.hpp>
#include <tandem/backends/sequential/sorted_pair.hpp>
#include <tandem/iterator/discard_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// How many of `size` items are not after the last of the other range. The rest match nothing.
template <class Input, class Other, class Compare>
index_t items_in_reach(Input first, index_t size, Other other, index_t other_size, Compare& comp) {
  if (other_size == 0) return 0;
  Other position = other + (other_size - 1);
  auto&& greatest = detail::item(position);
  return detail::bisect(first, size,
                        is_not_after<std::remove_reference_t<decltype(greatest)>, Compare>{greatest, comp});
}

/// The first piece is written at once, while those between it and the last are counted. A comparator that answers
/// differently when they are written cannot make one write into the next one's share.
template <class Policy, class Left, class Right, class Output, class Compare, class Keeps,
          if_indexable<Left, Right, Output> = 0>
Output combine_sets(call<Policy>& call, Left left, Left left_last, Right right, Right right_last, Output out,
                    Compare comp, Keeps keeps) {
  sorted_pair<Left, Right, Compare> both{left, left_last - left, right, right_last - right, comp};
  if (!chunks(both.left_size + both.right_size).is_single()) {
    // A thread that got only items which are dropped would have nothing to do.
    if (!Keeps::left_only) both.left_size = openmp::items_in_reach(left, both.left_size, right, both.right_size, comp);
    if (!Keeps::right_only)
      both.right_size = openmp::items_in_reach(right, both.right_size, left, both.left_size, comp);
  }
  const chunks parts(both.left_size + both.right_size);
  if (parts.is_single() || detail::writes_over(out, left, right)) {
    return sequential::combine_sets(call, left, left_last, right, right_last, out, comp, keeps);
  }

  const chunks pieces = parts.with_one_more();
  const int last_piece = parts.count();
  cut<> cuts[chunks::most + 2] = {};
  for (int piece = 1; piece <= pieces.count(); ++piece) {
    // Ranges that are not sorted could give cuts that cross.
    const cut<> at = both.set_cut(pieces.begin(piece));
    cuts[piece] = {tandem::max(at.left, cuts[piece - 1].left), tandem::max(at.right, cuts[piece - 1].right)};
  }
  const auto walk = [&](int piece, auto to, auto to_last) -> index_t {
    return sequential::combine_sets(call, left + cuts[piece].left, left + cuts[piece + 1].left,
                                    right + cuts[piece].right, right + cuts[piece + 1].right, to, comp, keeps,
                                    to_last) -
           to;
  };
  index_t ends[chunks::most + 1] = {};
  parts.run([&](int piece, index_t, index_t) {
    ends[piece] = piece == 0 ? walk(piece, out, nothing{}) : walk(piece, discard_iterator<>(), nothing{});
  });
  for (int piece = 1; piece < last_piece; ++piece) ends[piece] += ends[piece - 1];
  parts.run([&](int before, index_t, index_t) {
    if (before + 1 < last_piece) {
      walk(before + 1, out + ends[before], out + ends[before + 1]);
    } else {
      ends[last_piece] = ends[before] + walk(last_piece, out + ends[before], nothing{});
    }
  });
  return out + ends[last_piece];
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
