#pragma once

#include <tandem/algorithm/find.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// The first item that is ordered before its predecessor, or `last`.
TANDEM_ALGORITHM(is_sorted_until, (Forward, first, input), (Forward, last), TANDEM_ANSWER,
                 (Compare, comp, comparator(Forward), less<>, {}))
    ->Forward {
  const index_t skipped = first != last ? 1 : 0;
  const auto found = tandem::find_if(detail::answering_past_first(policy, first, last),
                                     detail::zip(tandem::next(first, skipped), first), detail::zip(last, last),
                                     on_elements<Compare, 0, 1>{comp});
  return tandem::get<0>(found.get_iterator_tuple());
}

/// Whether no item is ordered before its predecessor.
TANDEM_ALGORITHM(is_sorted, (Forward, first, input), (Forward, last), TANDEM_ANSWER,
                 (Compare, comp, comparator(Forward), less<>, {}))
    ->bool {
  return tandem::is_sorted_until(detail::answering_if_end<true>(policy, first, last), first, last, comp) == last;
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
