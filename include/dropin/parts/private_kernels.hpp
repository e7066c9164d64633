// Thrust's private helpers for code that runs in each thread.
#pragma once

#include <tandem/algorithm/binary_search.hpp>
#include <tandem/utility/slot.hpp>

TANDEM_NAMESPACE_BEGIN
namespace system::detail::generic::scalar {

/// The searches for one value, in the calling thread.
#define TANDEM_SCALAR(name)                                                                                     \
  template <class Iterator, class T, class Compare>                                                             \
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE auto name(Iterator first, Iterator last, const T& value, Compare comp) {  \
    return tandem::name(tandem::seq, first, last, value, comp);                                                 \
  }                                                                                                             \
  template <class Iterator, class Size, class T, class Compare>                                                 \
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE auto name##_n(Iterator first, Size count, const T& value, Compare comp) { \
    return tandem::name(tandem::seq, first, first + count, value, comp);                                        \
  }
TANDEM_SCALAR(lower_bound)
TANDEM_SCALAR(upper_bound)
TANDEM_SCALAR(equal_range)
TANDEM_SCALAR(binary_search)
#undef TANDEM_SCALAR

}  // namespace system::detail::generic::scalar

namespace cuda_cub::core {
namespace detail {

/// Items that no constructor has run on, as shared memory needs.
template <class T, std::size_t Size>
struct uninitialized_array {
  using value_type = T;
  TANDEM_HOST_DEVICE T* data() { return &items[0].get(); }
  TANDEM_HOST_DEVICE T& operator[](std::size_t position) { return items[position].get(); }
  TANDEM_HOST_DEVICE static constexpr std::size_t size() { return Size; }
  tandem::detail::slot<T> items[Size];
};

}  // namespace detail
using detail::uninitialized_array;
}  // namespace cuda_cub::core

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
