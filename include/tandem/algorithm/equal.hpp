#pragma once

#include <tandem/algorithm/find.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// The first two items, one of each range, for which `pred` is false; or the ends.
TANDEM_ALGORITHM(mismatch, (Left, first1, input), (Left, last1), (Right, first2, input), TANDEM_ANSWER,
                 (Predicate, pred, equality(Left, Right), equal_to<>, {}))
    ->pair<Left, Right> {
  Right last2 = first2;
  if constexpr (is_random_access<Left, Right>) last2 += last1 - first1;
  const auto found = tandem::find_if_not(policy, detail::zip(first1, first2), detail::zip(last1, last2),
                                         on_elements<Predicate, 0, 1>{pred});
  return {tandem::get<0>(found.get_iterator_tuple()), tandem::get<1>(found.get_iterator_tuple())};
}

/// The same, as far as the shorter range goes.
TANDEM_ALGORITHM(mismatch, (Left, first1, input), (Left, last1), (Right, first2, second), (Right, last2),
                 TANDEM_NO_ANSWER, (Predicate, pred, equality(Left, Right), equal_to<>, {}))
    ->pair<Left, Right> {
  if constexpr (is_random_access<Left, Right>) {
    const index_t size = tandem::min<index_t>(last1 - first1, detail::checked_size(first2, last2));
    return tandem::mismatch(policy, first1, tandem::next(first1, size), first2, pred);
  } else {
    for (; first1 != last1 && first2 != last2; ++first1, void(++first2)) {
      auto&& left = detail::item(first1);
      auto&& right = detail::item(first2);
      if (!static_cast<bool>(pred(left, right))) break;
    }
    return {first1, first2};
  }
}

/// Whether `pred(first1[i], first2[i])` holds throughout.
TANDEM_ALGORITHM(equal, (Left, first1, input), (Left, last1), (Right, first2, input), TANDEM_ANSWER,
                 (Predicate, pred, equality(Left, Right), equal_to<>, {}))
    ->bool {
  return tandem::mismatch(detail::answering_if_end<true>(policy, first1, last1), first1, last1, first2, pred).first ==
         last1;
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
