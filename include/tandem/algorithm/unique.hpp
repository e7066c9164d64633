// The first of each run. A run goes on for as long as `equal(previous, next)` holds.
#pragma once

#include <tandem/algorithm/count.hpp>
#include <tandem/backends/primitives/unique.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Moves the first item of each run to the front, and returns their end.
TANDEM_ALGORITHM(unique, (Iterator, first, updated), (Iterator, last), TANDEM_ANSWER,
                 (Equal, equal, equality(Iterator), equal_to<>, {}))
    ->Iterator {
  return primitive::unique(policy, first, last, nothing{}, first, nothing{}, equal, in_place{}).first;
}

/// Copies the first item of each run, and returns the end of `result`, which does not overlap the input.
TANDEM_ALGORITHM(unique_copy, (Input, first, input), (Input, last), (Output, result, selected), TANDEM_ANSWER,
                 (Equal, equal, equality(Input), equal_to<>, {}))
    ->Output {
  return primitive::unique(policy, first, last, nothing{}, result, nothing{}, equal, disjoint{}).first;
}

/// Moves the first key and value of each run of keys to the front, and returns their ends.
TANDEM_ALGORITHM(unique_by_key, (Keys, keys, updated), (Keys, keys_last), (Values, values, updated), TANDEM_ANSWER,
                 (Equal, equal, equality(Keys), equal_to<>, {}))
    ->pair<Keys, Values> {
  return primitive::unique(policy, keys, keys_last, values, keys, values, equal, in_place{});
}

/// Copies the first key and value of each run of keys, and returns the ends of the outputs, which overlap no input.
TANDEM_ALGORITHM(unique_by_key_copy, (Keys, keys, input), (Keys, keys_last), (Values, values, values),
                 (KeysOut, keys_result, selected), (ValuesOut, values_result, selected_values), TANDEM_ANSWER,
                 (Equal, equal, equality(Keys), equal_to<>, {}))
    ->pair<KeysOut, ValuesOut> {
  return primitive::unique(policy, keys, keys_last, values, keys_result, values_result, equal, disjoint{});
}

/// The number of runs.
TANDEM_ALGORITHM(unique_count, (Iterator, first, input), (Iterator, last), TANDEM_ANSWER,
                 (Equal, equal, equality(Iterator), equal_to<>, {}))
    ->iterator_difference_t<Iterator> {
  const index_t first_run = first != last ? 1 : 0;
  // The later neighbour leads, as only a zip's first iterator is compared with the end.
  const on_elements<negation<Equal>, 1, 0> starts_run{{equal}};
  return static_cast<iterator_difference_t<Iterator>>(
      first_run + tandem::count_if(detail::answering_past_first(policy, first, last),
                                   detail::zip(tandem::next(first, first_run), first), detail::zip(last, first),
                                   starts_run));
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
