// Thrust's private helpers for those who write algorithms of their own.
#pragma once

#include <tandem/container/temporary_array.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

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

namespace system::detail::internal {

template <class Index>
class index_range {
 public:
  using index_type = Index;
  TANDEM_HOST_DEVICE index_range(Index begin, Index end) : begin_(begin), end_(end) {}
  TANDEM_HOST_DEVICE Index begin() const { return begin_; }
  TANDEM_HOST_DEVICE Index end() const { return end_; }
  TANDEM_HOST_DEVICE Index size() const { return end_ - begin_; }

 private:
  Index begin_;
  Index end_;
};

/// Shares `count` indices among at most `most_ranges` ranges, in whole grains. The first ranges get the odd grains.
template <class Index>
class uniform_decomposition {
 public:
  using index_type = Index;
  using range_type = index_range<Index>;

  TANDEM_HOST_DEVICE uniform_decomposition(Index count, Index grain, Index most_ranges)
      : count_(count),
        grain_(grain),
        grains_(tandem::detail::ceil_div(count, grain)),
        size_(tandem::min(grains_, most_ranges)) {}

  TANDEM_HOST_DEVICE Index size() const { return size_; }
  TANDEM_HOST_DEVICE range_type operator[](Index position) const { return {start(position), start(position + 1)}; }

 private:
  TANDEM_HOST_DEVICE Index start(Index position) const {
    return position == size_ ? count_
                             : grain_ * (grains_ / size_ * position + tandem::min<Index>(position, grains_ % size_));
  }

  Index count_;
  Index grain_;
  Index grains_;
  Index size_;
};

}  // namespace system::detail::internal
TANDEM_NAMESPACE_END
