#pragma once

#include <tandem/backends/sequential/pairwise.hpp>
#include <tandem/backends/sequential/transform.hpp>
#include <tandem/iterator/counting_iterator.hpp>
#include <tandem/iterator/transform_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// `function`, for the indices of one segment.
template <class Function, class Result>
struct in_segment {
  mutable Function function;
  index_t segment;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE Result operator()(index_t index) const {
    index_t copy = segment;
    return static_cast<Result>(function(copy, index));
  }
};

/// What each primitive does to one segment, on any call that runs on the CPU.
template <class Function>
struct visit_indices {
  Function function;

  TANDEM_ANY_SPACE
  template <class Call>
  TANDEM_HOST_DEVICE void operator()(Call& call, index_t segment, index_t begin, index_t end) const {
    for_each(call, index_iterator(begin), index_iterator(end), in_segment<Function, void>{function, segment});
  }
};

template <class Output, class Function, class T, class Op>
struct total_indices {
  Output& out;  // If it has random access, the first output, and else the next.
  Function function;
  T init;
  Op op;

  TANDEM_ANY_SPACE
  template <class Call>
  TANDEM_HOST_DEVICE void operator()(Call& call, index_t segment, index_t begin, index_t end) const {
    const auto items = detail::transformed<T>(index_iterator(begin), in_segment<Function, T>{function, segment});
    const T total = sequential::reduce_one(call, items, items + (end - begin), init, op);
    if constexpr (is_random_access<Output>) {
      sequential::put(out + segment, total);
    } else {
      out = sequential::put(out, total);
    }
  }
};

/// Calls `work(call, segment, begin, end)` for each segment, and returns how many there are.
TANDEM_ANY_SPACE
template <class Policy, class Offsets, class Work>
TANDEM_HOST_DEVICE index_t walk_offsets(call<Policy>& call, Offsets first, Offsets last, const Work& work) {
  const index_t count = tandem::distance(first, last) - 1;
  if (count <= 0) return 0;
  index_t begin = detail::item_as<index_t>(first);
  const index_t highest = tandem::max(begin, detail::item_as<index_t>(tandem::next(first, count)));
  for (index_t segment = 0; segment < count; ++segment) {
    const index_t end = detail::clamp(detail::item_as<index_t>(++first), begin, highest);
    work(call, segment, begin, end);
    begin = end;
  }
  return count;
}

TANDEM_ANY_SPACE
template <class Call, class Offsets, class Function>
TANDEM_HOST_DEVICE Offsets for_each_in_segments(Call& call, Offsets first, Offsets last, Function function) {
  walk_offsets(call, first, last, visit_indices<Function>{function});
  return last;
}

TANDEM_ANY_SPACE
template <class Call, class Offsets, class Output, class T, class Function, class Op>
TANDEM_HOST_DEVICE Output transform_reduce_segments(Call& call, Offsets first, Offsets last, Output out, T init,
                                                    Function function, Op op) {
  using work = total_indices<Output, Function, T, Op>;
  if constexpr (is_random_access<Output>) {
    return out + walk_offsets(call, first, last, work{out, function, init, op});
  } else {
    sequential::walk_offsets(call, first, last, work{out, function, init, op});
    return out;
  }
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
