// What the set operations share. Of a run of equivalent items in two sorted ranges, the n-th of one matches the n-th of
// the other; an operation is a choice among the unmatched items of either range and the matched items of the left.
#pragma once

#include <tandem/algorithm/bisect.hpp>
#include <tandem/algorithm/loop_or_parallel.hpp>
#include <tandem/algorithm/merge.hpp>
#include <tandem/algorithm/room_for.hpp>
#include <tandem/backends/primitives/select.hpp>
#include <tandem/backends/primitives/transform.hpp>
#include <tandem/iterator/contiguous.hpp>
#include <tandem/iterator/reverse_iterator.hpp>
#include <tandem/iterator/transform_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// A bit for each item of a group, set if it has a match.
using match_mask = std::uint16_t;
inline constexpr int match_group = 8 * sizeof(match_mask);

/// Bisects `others` once for a group of `items`, and from there walks along both.
template <class Items, class Others, class Compare>
struct group_matcher {
  Items items;
  index_t size;
  Others others;
  index_t others_size;
  Compare comp;
  match_mask* masks;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE void operator()(index_t group) {
    using Item = std::remove_reference_t<item_t<Items>>;
    const index_t begin = group * match_group;
    auto&& opener = detail::item(items + begin);
    const is_before<Item, Compare> is_lesser{opener, comp};
    index_t next = detail::bisect(others, others_size, is_lesser);
    // Each equivalent item in earlier groups has taken one of the others, while they lasted.
    const index_t rank = detail::gallop(tandem::make_reverse_iterator(items + begin), begin, tandem::not_fn(is_lesser));
    next +=
        detail::bisect(others + next, tandem::min(rank, others_size - next), is_not_after<Item, Compare>{opener, comp});

    unsigned mask = 0;
    for (int i = 0; i < match_group && begin + i < size; ++i) {
      auto&& item = detail::item(items + (begin + i));
      next += detail::gallop(others + next, others_size - next, is_before<Item, Compare>{item, comp});
      if (next == others_size) break;
      auto&& other = detail::item(others + next);
      if (comp(item, other)) continue;
      mask |= 1U << i;
      ++next;
    }
    masks[group] = static_cast<match_mask>(mask);
  }
};

struct match_flag {
  const match_mask* masks;
  bool wanted;
  TANDEM_HOST_DEVICE bool operator()(index_t position) const {
    const auto at = static_cast<std::uint64_t>(position);
    return ((masks[at / match_group] >> at % match_group & 1) != 0) == wanted;
  }
};

/// Copies the items that have a match among the others if `matched`, and else those that have none.
template <class Policy, class Items, class Others, class Output, class Compare>
Output select_by_match(execution_policy<Policy>& policy, Items first, Items last, Others others, Others others_last,
                       Output result, Compare comp, bool matched) {
  const index_t size = last - first;
  const index_t groups = detail::ceil_div(size, match_group);
  const scratch_buffer<match_mask, Policy> masks(policy, groups);
  const group_matcher<try_unwrap_contiguous_iterator_t<Items>, try_unwrap_contiguous_iterator_t<Others>, Compare>
      matcher{tandem::try_unwrap_contiguous_iterator(first),
              size,
              tandem::try_unwrap_contiguous_iterator(others),
              others_last - others,
              comp,
              masks.data()};
  primitive::for_each(policy, index_iterator(0), index_iterator(groups), matcher);
  const auto stencil = detail::transformed<bool>(index_iterator(0), match_flag{masks.data(), matched});
  return primitive::select(policy, first, last, stencil, result, convert_to<bool>{}, disjoint{});
}

template <bool KeepsLeftOnly, bool KeepsMatched, bool KeepsRightOnly>
struct set_forms {
  TANDEM_ANY_SPACE
  template <class Left, class Right, class Output, class Compare>
  TANDEM_HOST_DEVICE static Output loop(Left left, Left left_last, Right right, Right right_last, Output result,
                                        Compare comp) {
    while (left != left_last && right != right_last) {
      auto&& a = detail::item(left);
      auto&& b = detail::item(right);
      if (comp(a, b)) {
        pass<KeepsLeftOnly>(left, result);
      } else if (comp(b, a)) {
        pass<KeepsRightOnly>(right, result);
      } else {
        pass<KeepsMatched>(left, result);
        ++right;
      }
    }
    while (KeepsLeftOnly && left != left_last) pass<KeepsLeftOnly>(left, result);
    while (KeepsRightOnly && right != right_last) pass<KeepsRightOnly>(right, result);
    return result;
  }

  template <class Policy, class Left, class Right, class Output, class Compare>
  static auto parallel(execution_policy<Policy>& policy, Left left, Left left_last, Right right, Right right_last,
                       Output result, Compare comp) {
    if constexpr (!KeepsRightOnly) {
      return detail::select_by_match(policy, left, left_last, right, right_last, result, comp, KeepsMatched);
    } else {
      const auto rights = detail::room_for(policy, right, right_last);
      const auto rights_last =
          detail::select_by_match(policy, right, right_last, left, left_last, rights.begin(), comp, false);
      if constexpr (KeepsMatched) {
        return tandem::merge(policy, left, left_last, rights.begin(), rights_last, result, comp);
      } else {
        const auto lefts = detail::room_for(policy, left, left_last);
        const auto lefts_last =
            detail::select_by_match(policy, left, left_last, right, right_last, lefts.begin(), comp, false);
        return tandem::merge(policy, lefts.begin(), lefts_last, rights.begin(), rights_last, result, comp);
      }
    }
  }

  TANDEM_ANY_SPACE
  template <class Policy, class Left, class Right, class Output, class Compare>
  TANDEM_HOST_DEVICE static Output run(execution_policy<Policy>& policy, Left left, Left left_last, Right right,
                                       Right right_last, Output result, Compare comp) {
    if constexpr (is_random_access<Right>) detail::checked_size(right, right_last);
    return detail::loop_or_parallel<set_forms>(policy, left, left_last, right, right_last, result, comp);
  }

 private:
  TANDEM_ANY_SPACE
  template <bool Keeps, class Input, class Output>
  TANDEM_HOST_DEVICE static void pass(Input& input, [[maybe_unused]] Output& result) {
    if constexpr (Keeps) {
      detail::item(result) = detail::item(input);
      ++result;
    }
    ++input;
  }
};

}  // namespace detail
TANDEM_NAMESPACE_END
