#pragma once

#include <tandem/algorithm/binary_search.hpp>
#include <tandem/algorithm/copy.hpp>
#include <tandem/algorithm/logical.hpp>
#include <tandem/algorithm/loop_or_parallel.hpp>
#include <tandem/algorithm/room_for.hpp>
#include <tandem/backends/primitives/select.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(stable_partition_copy, 5)
TANDEM_ALGORITHM(partition_copy, 5)
TANDEM_ALGORITHM(stable_partition, 3)
TANDEM_ALGORITHM(partition, 3)
TANDEM_ALGORITHM(partition_point, 2)
TANDEM_ALGORITHM(is_partitioned, 2)

namespace detail {

/// Selects in place while the other items wait in scratch, so that only those are copied twice.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Stencil, class Predicate>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE Forward partition_in_order(execution_policy<Policy>& policy, Forward first,
                                                               Forward last, Stencil stencil, Predicate pred) {
  const auto rejected = detail::room_for(policy, first, last);
  const auto ends = primitive::partition(policy, first, last, stencil, first, rejected.begin(), pred, in_place{});
  tandem::copy(policy, rejected.begin(), ends.second, ends.first);
  return ends.first;
}

struct TANDEM_PER_BUILD partition_forms {
  TANDEM_ANY_SPACE
  template <class Forward, class Stencil, class Predicate>
  TANDEM_HOST_DEVICE static Forward loop(Forward first, Forward last, Stencil stencil, Predicate pred) {
    Forward middle = first;
    for (; first != last; ++first, void(++stencil)) {
      auto&& mark = detail::item(stencil);
      if (!pred(mark)) continue;
      if (middle != first) detail::swap_items(detail::item(middle), detail::item(first));
      ++middle;
    }
    return middle;
  }

  TANDEM_ANY_SPACE
  template <class Forward, class Predicate>
  TANDEM_HOST_DEVICE static Forward loop(Forward first, Forward last, Predicate pred) {
    return loop(first, last, first, pred);
  }

  template <class Policy, class... Args>
  static auto parallel(execution_policy<Policy>& policy, Args... args) {
    return tandem::stable_partition(policy, args...);
  }
};

/// Orders the items for which `pred` holds before any value.
template <class Predicate>
struct holds_for_first {
  Predicate pred;
  template <template <class> class Map>
  using with_parts = holds_for_first<Map<Predicate>>;

  TANDEM_ANY_SPACE
  template <class Item>
  TANDEM_HOST_DEVICE bool operator()(Item& item, nothing) {
    return static_cast<bool>(pred(item));
  }
};

}  // namespace detail

namespace detail::generic {

/// Copies in order the items for which `pred` holds to `kept`, and the others to `rejected`. Returns both ends.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Kept, class Rejected, class Predicate>
TANDEM_HOST_DEVICE pair<Kept, Rejected> stable_partition_copy(execution_policy<Policy>& policy, Input first, Input last,
                                                              Kept kept, Rejected rejected, Predicate pred) {
  return primitive::partition(policy, first, last, nothing{}, kept, rejected, pred, disjoint{});
}

/// The same, asking `pred(stencil[i])`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Stencil, class Kept, class Rejected, class Predicate>
TANDEM_HOST_DEVICE pair<Kept, Rejected> stable_partition_copy(execution_policy<Policy>& policy, Input first, Input last,
                                                              Stencil stencil, Kept kept, Rejected rejected,
                                                              Predicate pred) {
  return primitive::partition(policy, first, last, stencil, kept, rejected, pred, disjoint{});
}

/// Either form of `stable_partition_copy`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class... Rest>
TANDEM_HOST_DEVICE auto partition_copy(execution_policy<Policy>& policy, Input first, Input last, Rest... rest) {
  return tandem::stable_partition_copy(policy, first, last, rest...);
}

/// Puts the items for which `pred` holds before the others, and returns their end. Both groups keep their order.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Predicate>
TANDEM_HOST_DEVICE Forward stable_partition(execution_policy<Policy>& policy, Forward first, Forward last,
                                            Predicate pred) {
  return detail::partition_in_order(policy, first, last, nothing{}, pred);
}

/// The same, asking `pred(stencil[i])`.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Stencil, class Predicate>
TANDEM_HOST_DEVICE Forward stable_partition(execution_policy<Policy>& policy, Forward first, Forward last,
                                            Stencil stencil, Predicate pred) {
  return detail::partition_in_order(policy, first, last, stencil, pred);
}

/// Either form of `stable_partition`, with no promise of order. In one thread it swaps, and needs no scratch.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class... Rest>
TANDEM_HOST_DEVICE Forward partition(execution_policy<Policy>& policy, Forward first, Forward last, Rest... rest) {
  return detail::loop_or_parallel<partition_forms>(policy, first, last, rest...);
}

/// The end of the items for which `pred` holds, in a range that has them first.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Predicate>
TANDEM_HOST_DEVICE Forward partition_point(execution_policy<Policy>& policy, Forward first, Forward last,
                                           Predicate pred) {
  return tandem::lower_bound(policy, first, last, nothing{}, holds_for_first<Predicate>{pred});
}

/// Whether the items for which `pred` holds come before the others.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Predicate>
TANDEM_HOST_DEVICE bool is_partitioned(execution_policy<Policy>& policy, Input first, Input last, Predicate pred) {
  Input rejected = tandem::find_if_not(policy, first, last, pred);
  return rejected == last || tandem::none_of(policy, ++rejected, last, pred);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
