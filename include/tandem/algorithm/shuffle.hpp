#pragma once

#include <tandem/algorithm/copy.hpp>
#include <tandem/container/temporary_array.hpp>
#include <tandem/iterator/permutation_iterator.hpp>
#include <tandem/iterator/shuffle_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Copies the items in random order. The order depends on `engine` and the size alone, not on the backend.
TANDEM_ALGORITHM(shuffle_copy, (Input, first, input), (Input, last), (Output, result, separate),
                 (Engine, &&, engine, value))
    ->void {
  const index_t size = last - first;
  if (size > 0) TANDEM_HOST_OR_KERNEL(detail::refuse_in_place(result, first), void());
  const auto shuffled = tandem::make_permutation_iterator(first, tandem::make_shuffle_iterator(size, engine));
  tandem::copy(policy, shuffled, shuffled + size, result);
}

/// Puts the items in the order that `shuffle_copy` would.
TANDEM_ALGORITHM(shuffle, (Iterator, first, rearranged), (Iterator, last), (Engine, &&, engine, value))->void {
  temporary_array<iterator_value_t<Iterator>, Policy> items(policy, first, last);
  tandem::shuffle_copy(policy, items.begin(), items.end(), first, engine);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
