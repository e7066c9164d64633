#pragma once

#include <tandem/algorithm/copy.hpp>
#include <tandem/container/temporary_array.hpp>
#include <tandem/iterator/permutation_iterator.hpp>
#include <tandem/iterator/shuffle_iterator.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_RANDOM_ALGORITHM(shuffle, 2)
TANDEM_RANDOM_ALGORITHM(shuffle_copy, 3)

namespace detail::generic {

/// Copies the items in random order. The order depends on `engine` and the size alone, not on the backend.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Engine>
TANDEM_HOST_DEVICE void shuffle_copy(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                     Engine&& engine) {
  const index_t size = last - first;
  if (size > 0) TANDEM_HOST_OR_KERNEL(detail::refuse_in_place(result, first), void());
  const auto shuffled = tandem::make_permutation_iterator(first, tandem::make_shuffle_iterator(size, engine));
  tandem::copy(policy, shuffled, shuffled + size, result);
}

/// Puts the items in the order that `shuffle_copy` would.
TANDEM_ANY_SPACE
template <class Policy, class Iterator, class Engine>
TANDEM_HOST_DEVICE void shuffle(execution_policy<Policy>& policy, Iterator first, Iterator last, Engine&& engine) {
  temporary_array<iterator_value_t<Iterator>, Policy> items(policy, first, last);
  tandem::shuffle_copy(policy, items.begin(), items.end(), first, engine);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
