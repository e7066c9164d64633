#pragma once

#include <tandem/algorithm/find.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Whether `pred` holds for every item, as it does in an empty range.
TANDEM_ALGORITHM(all_of, (Input, first, input), (Input, last), TANDEM_ANSWER, (Predicate, pred, function(Input)))
    ->bool {
  return tandem::find_if_not(detail::answering_if_end<true>(policy, first, last), first, last, pred) == last;
}

/// Whether `pred` holds for some item.
TANDEM_ALGORITHM(any_of, (Input, first, input), (Input, last), TANDEM_ANSWER, (Predicate, pred, function(Input)))
    ->bool {
  return tandem::find_if(detail::answering_if_end<false>(policy, first, last), first, last, pred) != last;
}

/// Whether `pred` holds for no item.
TANDEM_ALGORITHM(none_of, (Input, first, input), (Input, last), TANDEM_ANSWER, (Predicate, pred, function(Input)))
    ->bool {
  return tandem::find_if(detail::answering_if_end<true>(policy, first, last), first, last, pred) == last;
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
