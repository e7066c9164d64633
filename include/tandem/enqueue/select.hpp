// Selections that never wait. Each writes to `*count` the number of items that it keeps.
#pragma once

#include <tandem/algorithm/room_for.hpp>
#include <tandem/algorithm/stored_type.hpp>
#include <tandem/backends/primitives/select.hpp>
#include <tandem/backends/primitives/unique.hpp>
#include <tandem/enqueue/entry.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Call i moves a rejected item to position i, if that is past the kept ones. The last call reports their number.
template <class Iterator, class Count>
struct append_rejected {
  Iterator first;
  index_t size;
  iterator_value_t<Iterator>* rejected;
  const index_t* kept;
  Count count;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE void operator()(index_t i) const {
    if (i == size) {
      detail::item(count) = *kept;
    } else if (i >= *kept) {
      detail::item(first + i) = rejected[i - *kept];
    }
  }
};

}  // namespace detail

namespace detail::enqueued {

/// Copies in order each `first[i]` for which `pred(stencil[i])`.
template <class Policy, class Input, class Stencil, class Output, class Count, class Predicate>
void copy_if(Policy& policy, Input first, Input last, Stencil stencil, Output result, Count count, Predicate pred) {
  primitive::partition_into(policy, first, last, stencil, result, nothing{}, count, pred, disjoint{});
}

/// Copies in order the items for which `pred` holds.
template <class Policy, class Input, class Output, class Count, class Predicate>
void copy_if(Policy& policy, Input first, Input last, Output result, Count count, Predicate pred) {
  enqueued::copy_if(policy, first, last, nothing{}, result, count, pred);
}

/// Copies in order each `first[i]` for which `pred(stencil[i])` is false.
template <class Policy, class Input, class Stencil, class Output, class Count, class Predicate>
void remove_copy_if(Policy& policy, Input first, Input last, Stencil stencil, Output result, Count count,
                    Predicate pred) {
  enqueued::copy_if(policy, first, last, stencil, result, count, tandem::not_fn(pred));
}

/// Copies in order the items for which `pred` is false.
template <class Policy, class Input, class Output, class Count, class Predicate>
void remove_copy_if(Policy& policy, Input first, Input last, Output result, Count count, Predicate pred) {
  enqueued::remove_copy_if(policy, first, last, nothing{}, result, count, pred);
}

/// Copies in order the items that differ from `value`.
template <class Policy, class Input, class Output, class Count, class T>
void remove_copy(Policy& policy, Input first, Input last, Output result, Count count, T value) {
  enqueued::remove_copy_if(policy, first, last, result, count, equals<held_t<T>>{value});
}

/// Moves to the front, in order, each `first[i]` for which `pred(stencil[i])` is false.
template <class Policy, class Iterator, class Stencil, class Count, class Predicate>
void remove_if(Policy& policy, Iterator first, Iterator last, Stencil stencil, Count count, Predicate pred) {
  primitive::partition_into(policy, first, last, stencil, first, nothing{}, count, tandem::not_fn(pred), in_place{});
}

/// Moves to the front, in order, the items for which `pred` is false.
template <class Policy, class Iterator, class Count, class Predicate>
void remove_if(Policy& policy, Iterator first, Iterator last, Count count, Predicate pred) {
  enqueued::remove_if(policy, first, last, nothing{}, count, pred);
}

/// Moves to the front, in order, the items that differ from `value`.
template <class Policy, class Iterator, class Count, class T>
void remove(Policy& policy, Iterator first, Iterator last, Count count, T value) {
  enqueued::remove_if(policy, first, last, count, equals<held_t<T>>{value});
}

/// Copies in order each `first[i]` for which `pred(stencil[i])` to `kept`, and the others to `rejected`.
template <class Policy, class Input, class Stencil, class Kept, class Rejected, class Count, class Predicate>
void stable_partition_copy(Policy& policy, Input first, Input last, Stencil stencil, Kept kept, Rejected rejected,
                           Count count, Predicate pred) {
  primitive::partition_into(policy, first, last, stencil, kept, rejected, count, pred, disjoint{});
}

/// The same, asking `pred(first[i])`.
template <class Policy, class Input, class Kept, class Rejected, class Count, class Predicate>
void stable_partition_copy(Policy& policy, Input first, Input last, Kept kept, Rejected rejected, Count count,
                           Predicate pred) {
  enqueued::stable_partition_copy(policy, first, last, nothing{}, kept, rejected, count, pred);
}

/// Either form of `stable_partition_copy`.
template <class Policy, class... Args>
void partition_copy(Policy& policy, Args... args) {
  enqueued::stable_partition_copy(policy, args...);
}

/// Puts each `first[i]` for which `pred(stencil[i])` before the others. Both groups keep their order.
template <class Policy, class Iterator, class Stencil, class Count, class Predicate>
void stable_partition(Policy& policy, Iterator first, Iterator last, Stencil stencil, Count count, Predicate pred) {
  const auto rejected = detail::room_for(policy, first, last);
  const scratch_buffer<index_t, Policy> kept(policy, 1);
  primitive::partition_into(policy, first, last, stencil, first, rejected.begin(), kept.data(), pred, in_place{});
  primitive::for_each(policy, index_iterator(0), index_iterator(last - first + 1),
                      append_rejected<Iterator, Count>{first, last - first, rejected.data().get(), kept.data(), count});
}

/// The same, asking `pred(first[i])`.
template <class Policy, class Iterator, class Count, class Predicate>
void stable_partition(Policy& policy, Iterator first, Iterator last, Count count, Predicate pred) {
  enqueued::stable_partition(policy, first, last, nothing{}, count, pred);
}

/// Either form of `stable_partition`, with no promise of order.
template <class Policy, class... Args>
void partition(Policy& policy, Args... args) {
  enqueued::stable_partition(policy, args...);
}

/// Moves the first key and value of each run of keys to the front.
template <class Policy, class Keys, class Values, class Count, class Equal = equal_to<>>
void unique_by_key(Policy& policy, Keys keys, Keys keys_last, Values values, Count count, Equal equal = {}) {
  primitive::unique_into(policy, keys, keys_last, values, keys, values, count, equal, in_place{});
}

/// Copies the first key and value of each run of keys.
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Count, class Equal = equal_to<>>
void unique_by_key_copy(Policy& policy, Keys keys, Keys keys_last, Values values, KeysOut keys_result,
                        ValuesOut values_result, Count count, Equal equal = {}) {
  primitive::unique_into(policy, keys, keys_last, values, keys_result, values_result, count, equal, disjoint{});
}

/// Moves the first item of each run to the front.
template <class Policy, class Iterator, class Count, class Equal = equal_to<>>
void unique(Policy& policy, Iterator first, Iterator last, Count count, Equal equal = {}) {
  enqueued::unique_by_key(policy, first, last, nothing{}, count, equal);
}

/// Copies the first item of each run.
template <class Policy, class Input, class Output, class Count, class Equal = equal_to<>>
void unique_copy(Policy& policy, Input first, Input last, Output result, Count count, Equal equal = {}) {
  enqueued::unique_by_key_copy(policy, first, last, nothing{}, result, nothing{}, count, equal);
}

}  // namespace detail::enqueued

TANDEM_ENQUEUE(copy_if, 5)
TANDEM_ENQUEUE(remove_copy_if, 5)
TANDEM_ENQUEUE(remove_copy, 4)
TANDEM_ENQUEUE(remove_if, 4)
TANDEM_ENQUEUE(remove, 3)
TANDEM_ENQUEUE(stable_partition_copy, 6)
TANDEM_ENQUEUE(partition_copy, 6)
TANDEM_ENQUEUE(stable_partition, 4)
TANDEM_ENQUEUE(partition, 4)
TANDEM_ENQUEUE(unique_by_key, 4)
TANDEM_ENQUEUE(unique_by_key_copy, 6)
TANDEM_ENQUEUE(unique, 3)
TANDEM_ENQUEUE(unique_copy, 4)

TANDEM_NAMESPACE_END
