// Stands in for two ranges whose items a kernel cannot hold, by positions: those of the right follow those of the left.
#pragma once

#include <tandem/backends/common/options.hpp>
#include <tandem/iterator/tabulate_output_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Whether the item at `a` is ordered before that at `b`. Each may lie within its iterator.
template <class A, class B, class Compare>
__device__ bool is_ordered(A a, B b, Compare& comp) {
  auto&& first = detail::item(a);
  auto&& second = detail::item(b);
  return static_cast<bool>(comp(first, second));
}

template <class Left, class Right>
struct positions {
  Left left;
  index_t left_size;
  Right right;

  __device__ Right in_right(index_t position) const { return right + (position - left_size); }
};

template <class Positions, class Output, bool TakesRight>
struct copy_from_position {
  Positions items;
  Output out;

  __device__ void operator()(index_t rank, index_t position) const {
    if (position < items.left_size) {
      detail::item(out + rank) = detail::item(items.left + position);
    } else if constexpr (TakesRight) {
      detail::item(out + rank) = detail::item(items.in_right(position));
    }
  }
};

/// An output that takes positions, and copies the items at them to `out`.
template <bool TakesRight, class Positions, class Output>
auto copy_by_position(Positions items, Output out) {
  return tandem::make_tabulate_output_iterator(copy_from_position<Positions, Output, TakesRight>{items, out});
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
