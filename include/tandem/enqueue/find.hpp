// Searches and tests that never wait.
#pragma once

#include <tandem/backends/primitives/find.hpp>
#include <tandem/enqueue/entry.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

struct moved_by {
  index_t steps;
  TANDEM_HOST_DEVICE index_t operator()(index_t position) const { return position + steps; }
};

}  // namespace detail

namespace detail::enqueued {

/// Writes the position of the first item for which `pred` holds, or the number of items.
template <class Policy, class Input, class Output, class Predicate>
void find_if(Policy& policy, Input first, Input last, Output result, Predicate pred) {
  primitive::find_into(policy, first, last, result, pred);
}

/// The same for the first item for which `pred` is false.
template <class Policy, class Input, class Output, class Predicate>
void find_if_not(Policy& policy, Input first, Input last, Output result, Predicate pred) {
  enqueued::find_if(policy, first, last, result, tandem::not_fn(pred));
}

/// The same for the first item that equals `value`.
template <class Policy, class Input, class Output, class T>
void find(Policy& policy, Input first, Input last, Output result, T value) {
  enqueued::find_if(policy, first, last, result, equals<T>{value});
}

/// The same for the first i for which `pred(left[i], right[i])` is false.
template <class Policy, class Left, class Right, class Output, class Predicate = equal_to<>>
void mismatch(Policy& policy, Left left, Left left_last, Right right, Output result, Predicate pred = {}) {
  enqueued::find_if_not(policy, detail::zip(left, right), detail::zip(left_last, right), result,
                        on_elements<Predicate, 0, 1>{pred});
}

/// The same for the first item that is ordered before its predecessor.
template <class Policy, class Input, class Output, class Compare = less<>>
void is_sorted_until(Policy& policy, Input first, Input last, Output result, Compare comp = {}) {
  const index_t skipped = first != last ? 1 : 0;
  enqueued::find_if(policy, detail::zip(first + skipped, first), detail::zip(last, last),
                    detail::through(moved_by{skipped}, result), on_elements<Compare, 0, 1>{comp});
}

/// Writes whether `pred` holds for some item.
template <class Policy, class Input, class Output, class Predicate>
void any_of(Policy& policy, Input first, Input last, Output result, Predicate pred) {
  enqueued::find_if(policy, first, last, detail::through(tandem::not_fn(equals<index_t>{last - first}), result), pred);
}

/// Writes whether `pred` holds for no item.
template <class Policy, class Input, class Output, class Predicate>
void none_of(Policy& policy, Input first, Input last, Output result, Predicate pred) {
  enqueued::find_if(policy, first, last, detail::through(equals<index_t>{last - first}, result), pred);
}

/// Writes whether `pred` holds for every item.
template <class Policy, class Input, class Output, class Predicate>
void all_of(Policy& policy, Input first, Input last, Output result, Predicate pred) {
  enqueued::none_of(policy, first, last, result, tandem::not_fn(pred));
}

/// Writes whether `pred(left[i], right[i])` holds throughout.
template <class Policy, class Left, class Right, class Output, class Predicate = equal_to<>>
void equal(Policy& policy, Left left, Left left_last, Right right, Output result, Predicate pred = {}) {
  enqueued::mismatch(policy, left, left_last, right, detail::through(equals<index_t>{left_last - left}, result), pred);
}

/// Writes whether no item is ordered before its predecessor.
template <class Policy, class Input, class Output, class Compare = less<>>
void is_sorted(Policy& policy, Input first, Input last, Output result, Compare comp = {}) {
  enqueued::is_sorted_until(policy, first, last, detail::through(equals<index_t>{last - first}, result), comp);
}

}  // namespace detail::enqueued

TANDEM_ENQUEUE(find_if, 3)
TANDEM_ENQUEUE(find_if_not, 3)
TANDEM_ENQUEUE(find, 3)
TANDEM_ENQUEUE(mismatch, 4)
TANDEM_ENQUEUE(is_sorted_until, 3)
TANDEM_ENQUEUE(any_of, 3)
TANDEM_ENQUEUE(none_of, 3)
TANDEM_ENQUEUE(all_of, 3)
TANDEM_ENQUEUE(equal, 4)
TANDEM_ENQUEUE(is_sorted, 3)

TANDEM_NAMESPACE_END
