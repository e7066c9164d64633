// Thrust's private helpers for those who write containers and algorithms of their own.
#pragma once

#include <tandem/algorithm/equal.hpp>
#include <tandem/container/host_vector.hpp>
#include <tandem/container/temporary_array.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// As `equal`, for ranges on either side.
template <class Left, class Right>
TANDEM_PER_BUILD bool vector_equal(Left first1, Left last1, Right first2) {
  if constexpr (is_cross_system<common_system_t<iterator_system_t<Left>, iterator_system_t<Right>>>) {
    return host_vector<iterator_value_t<Left>>(first1, last1) ==
           host_vector<iterator_value_t<Right>>(first2, tandem::next(first2, tandem::distance(first1, last1)));
  } else {
    return tandem::equal(first1, last1, first2);
  }
}

/// A range in consecutive memory: the one given if it is so, or else a copy in scratch.
template <class Iterator, class Policy, bool IsContiguous = is_contiguous_iterator_v<Iterator>>
struct trivial_sequence : temporary_array<iterator_value_t<Iterator>, Policy> {
  using iterator_type = pointer<iterator_value_t<Iterator>, Policy>;
  using trivial_sequence::temporary_array::temporary_array;
};
template <class Iterator, class Policy>
struct trivial_sequence<Iterator, Policy, true> {
  using iterator_type = Iterator;
  TANDEM_HOST_DEVICE trivial_sequence(execution_policy<Policy>&, Iterator from, Iterator to) : first(from), last(to) {}
  TANDEM_HOST_DEVICE Iterator begin() const { return first; }
  TANDEM_HOST_DEVICE Iterator end() const { return last; }
  Iterator first;
  Iterator last;
};

}  // namespace detail

TANDEM_NAMESPACE_END
