#pragma once

#include <tandem/algorithm/binary_search.hpp>
#include <tandem/algorithm/copy.hpp>
#include <tandem/algorithm/is_sorted.hpp>
#include <tandem/algorithm/logical.hpp>
#include <tandem/algorithm/room_for.hpp>
#include <tandem/backends/primitives/select.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Call i moves a rejected item to position i, if that is past the kept ones. The last call reports their number.
template <class Iterator, class Size, class Count>
struct append_rejected {
  Iterator first;
  Size size;
  iterator_value_t<Iterator>* rejected;
  const index_t* kept;
  Count count;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE void operator()(index_t i) const {
    if (i == static_cast<index_t>(size)) {
      detail::item(count) = *kept;
    } else if (i >= *kept) {
      detail::item(first + i) = rejected[i - *kept];
    }
  }
};

/// Selects in place while the other items wait in scratch, so that only those are copied twice.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Stencil, class Predicate>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE Forward partition_in_order(execution_policy<Policy>& policy, Forward first,
                                                               Forward last, Stencil stencil, Predicate pred) {
  if constexpr (has_sink<Policy>) {
    // The host does not learn how many to copy back.
    auto& [inner, sink] = detail::derived_cast(policy);
    const auto rejected = detail::room_for(*inner, first, last);
    const scratch_buffer<index_t, std::remove_pointer_t<decltype(inner)>> kept(*inner, 1);
    primitive::partition_into(*inner, first, last, stencil, first, rejected.begin(), kept.data(), pred, in_place{});
    auto size = detail::length_of(*inner, last - first);
    primitive::for_each(*inner, index_iterator(0), index_iterator(last - first + 1),
                        append_rejected<Forward, decltype(size), decltype(sink)>{first, size, rejected.data().get(),
                                                                                 kept.data(), sink});
    return first;
  } else {
    const auto rejected = detail::room_for(policy, first, last);
    const auto ends = primitive::partition(policy, first, last, stencil, first, rejected.begin(), pred, in_place{});
    tandem::copy(policy, rejected.begin(), ends.second, ends.first);
    return ends.first;
  }
}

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
TANDEM_ALGORITHM(stable_partition_copy, (Input, first, input), (Input, last), (Kept, kept, selected),
                 (Rejected, rejected, selected), TANDEM_ANSWER, (Predicate, pred, selector(Input)))
    ->pair<Kept, Rejected> {
  return primitive::partition(policy, first, last, nothing{}, kept, rejected, pred, disjoint{});
}

/// The same, asking `pred(stencil[i])`.
TANDEM_ALGORITHM(stable_partition_copy, (Input, first, input), (Input, last), (Stencil, stencil, stencil),
                 (Kept, kept, selected), (Rejected, rejected, selected), TANDEM_ANSWER,
                 (Predicate, pred, selector(Stencil)))
    ->pair<Kept, Rejected> {
  return primitive::partition(policy, first, last, stencil, kept, rejected, pred, disjoint{});
}

/// The same as `stable_partition_copy`.
TANDEM_ALGORITHM(partition_copy, (Input, first, input), (Input, last), (Kept, kept, selected),
                 (Rejected, rejected, selected), TANDEM_ANSWER, (Predicate, pred, selector(Input)))
    ->pair<Kept, Rejected> {
  return tandem::stable_partition_copy(policy, first, last, kept, rejected, pred);
}

TANDEM_ALGORITHM(partition_copy, (Input, first, input), (Input, last), (Stencil, stencil, stencil),
                 (Kept, kept, selected), (Rejected, rejected, selected), TANDEM_ANSWER,
                 (Predicate, pred, selector(Stencil)))
    ->pair<Kept, Rejected> {
  return tandem::stable_partition_copy(policy, first, last, stencil, kept, rejected, pred);
}

/// Puts the items for which `pred` holds before the others, and returns their end. Both groups keep their order.
TANDEM_ALGORITHM(stable_partition, (Forward, first, updated), (Forward, last), TANDEM_ANSWER,
                 (Predicate, pred, function(Forward)))
    ->Forward {
  return detail::partition_in_order(policy, first, last, nothing{}, pred);
}

/// The same, asking `pred(stencil[i])`.
TANDEM_ALGORITHM(stable_partition, (Forward, first, updated), (Forward, last), (Stencil, stencil, stencil),
                 TANDEM_ANSWER, (Predicate, pred, function(Stencil)))
    ->Forward {
  return detail::partition_in_order(policy, first, last, stencil, pred);
}

struct TANDEM_PER_BUILD partition_forms {
  TANDEM_ANY_SPACE
  template <class Policy, class Forward, class Stencil, class Predicate>
  TANDEM_HOST_DEVICE static Forward in_kernel(Policy&, Forward first, Forward last, Stencil stencil, Predicate pred) {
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
  template <class Policy, class Forward, class Predicate>
  TANDEM_HOST_DEVICE static Forward in_kernel(Policy& policy, Forward first, Forward last, Predicate pred) {
    return in_kernel(policy, first, last, first, pred);
  }

  template <class Policy, class... Args>
  static auto on_host(execution_policy<Policy>& policy, Args... args) {
    return tandem::stable_partition(policy, args...);
  }
};

/// As `stable_partition`, with no promise of order. In one thread it swaps, and needs no scratch.
TANDEM_ALGORITHM(partition, (Forward, first, updated), (Forward, last), TANDEM_ANSWER,
                 (Predicate, pred, function(Forward)))
    ->Forward {
  return detail::loop_or_parallel<partition_forms>(policy, first, last, pred);
}

TANDEM_ALGORITHM(partition, (Forward, first, updated), (Forward, last), (Stencil, stencil, stencil), TANDEM_ANSWER,
                 (Predicate, pred, function(Stencil)))
    ->Forward {
  return detail::loop_or_parallel<partition_forms>(policy, first, last, stencil, pred);
}

/// The end of the items for which `pred` holds, in a range that has them first.
TANDEM_ALGORITHM(partition_point, (Forward, first, input), (Forward, last), TANDEM_ANSWER,
                 (Predicate, pred, bisector(Forward)))
    ->Forward {
  return tandem::lower_bound(policy, first, last, nothing{}, holds_for_first<Predicate>{pred});
}

/// Whether the items for which `pred` holds come before the others.
TANDEM_ALGORITHM(is_partitioned, (Input, first, input), (Input, last), TANDEM_ANSWER,
                 (Predicate, pred, function(Input)))
    ->bool {
  if constexpr (has_sink<Policy>) {
    // Only the device would know where a second search begins.
    return tandem::is_sorted(policy, first, last, chosen_first<Predicate>{pred});
  } else {
    Input rejected = tandem::find_if_not(policy, first, last, pred);
    return rejected == last || tandem::none_of(policy, ++rejected, last, pred);
  }
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
