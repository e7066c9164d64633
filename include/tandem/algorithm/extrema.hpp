#pragma once

#include <tandem/backends/primitives/reduce.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/contiguous.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The opposite order: its least item is the greatest.
template <class Compare>
struct flipped {
  Compare comp;
  template <template <class> class Map>
  using with_parts = flipped<Map<Compare>>;

  TANDEM_ANY_SPACE
  template <class A, class B>
  TANDEM_HOST_DEVICE bool operator()(A& a, B& b) {
    return static_cast<bool>(comp(b, a));
  }
};

/// An item that costs no more to carry through a reduction than to read again; otherwise a stand-in.
template <class T>
using carried_t = std::conditional_t<std::is_trivially_copyable_v<T> && std::is_default_constructible_v<T> &&
                                         std::is_copy_assignable_v<T> && sizeof(T) <= 32,
                                     T, any_assign>;

/// The leading item in each of `Orders` orders, of those seen so far. The first position is negative if none were.
template <class Carried, std::size_t Orders>
struct leaders {
  index_t positions[Orders];
  Carried items[Orders];
};

template <class Carried, std::size_t Orders>
struct sole_leader {
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE leaders<Carried, Orders> operator()(Carried item, index_t position) const {
    if constexpr (Orders == 1) {
      return {{position}, {item}};
    } else {
      return {{position, position}, {item, item}};
    }
  }
};

/// Keeps the lesser item, and in a second order the greater. The earlier wins a tie, so the operator commutes.
template <class Iterator, class Compare>
struct better_leaders {
  Iterator first;
  mutable Compare comp;
  template <template <class> class Map>
  using with_parts = better_leaders<Map<Iterator>, Map<Compare>>;

  TANDEM_ANY_SPACE
  template <class Carried, std::size_t Orders>
  TANDEM_HOST_DEVICE leaders<Carried, Orders> operator()(leaders<Carried, Orders> a, leaders<Carried, Orders> b) const {
    if (__builtin_expect(a.positions[0] < 0, false)) return b;
    if (__builtin_expect(b.positions[0] < 0, false)) return a;
    challenge<0>(a, b);
    if constexpr (Orders == 2) challenge<1>(a, b);
    return a;
  }

  TANDEM_ANY_SPACE
  template <std::size_t Order, class Leaders>
  TANDEM_HOST_DEVICE void challenge(Leaders& a, Leaders& b) const {
    auto held_at = place_of(a, Order);
    auto rival_at = place_of(b, Order);
    auto&& held = detail::item(held_at);
    auto&& rival = detail::item(rival_at);
    const bool rival_is_better = static_cast<bool>(Order == 0 ? comp(rival, held) : comp(held, rival));
    const bool held_is_better = static_cast<bool>(Order == 0 ? comp(held, rival) : comp(rival, held));
    // Nearly every rival loses, and a CPU takes twice as long unless that path is straight.
    if (__builtin_expect(!held_is_better, false) && (rival_is_better || b.positions[Order] < a.positions[Order])) {
      a.positions[Order] = b.positions[Order];
      a.items[Order] = b.items[Order];
    }
  }

  TANDEM_ANY_SPACE
  template <class Carried, std::size_t Orders>
  TANDEM_HOST_DEVICE auto place_of(leaders<Carried, Orders>& known, std::size_t order) const {
    if constexpr (std::is_same_v<Carried, any_assign>) {
      return first + known.positions[order];
    } else {
      return known.items + order;
    }
  }
};

/// An empty range has its leaders at position 0.
struct write_positions {
  TANDEM_ANY_SPACE
  template <class Sink, class Carried, std::size_t Orders>
  TANDEM_HOST_DEVICE void operator()(Sink sink, const leaders<Carried, Orders>& best) const {
    for (std::size_t order = 0; order < Orders; ++order) {
      detail::item(sink + static_cast<index_t>(order)) = best.positions[0] < 0 ? 0 : best.positions[order];
    }
  }
};

/// The first least item and, if there are two orders, the first greatest.
TANDEM_ANY_SPACE
template <std::size_t Orders, class Policy, class Forward, class Compare>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE pair<Forward, Forward> find_leaders(
    [[maybe_unused]] execution_policy<Policy>& policy, Forward first, Forward last, Compare comp) {
  pair<Forward, Forward> found(first, first);
  if (!has_sink<Policy> && first == last) return found;
  if constexpr (runs_as_loop<Policy, Forward>) {
    while (++first != last) {
      auto&& item = detail::item(first);
      auto&& least = detail::item(found.first);
      if (comp(item, least)) found.first = first;
      if constexpr (Orders == 2) {
        auto&& greatest = detail::item(found.second);
        if (comp(greatest, item)) found.second = first;
      }
    }
  } else {
    using carried = carried_t<iterator_value_t<Forward>>;
    using total = leaders<carried, Orders>;
    const better_leaders<try_unwrap_contiguous_iterator_t<Forward>, Compare> op{
        tandem::try_unwrap_contiguous_iterator(first), comp};
    const auto sole = detail::transformed<total>(detail::zip(op.first, index_iterator(0)),
                                                 on_elements<sole_leader<carried, Orders>, 0, 1>{});
    auto&& asking = detail::answering(policy, write_positions{});
    const total best = primitive::reduce(asking, sole, sole + (last - first), total{{-1}, {}}, op);
    if (has_sink<Policy>) return found;
    found.first += best.positions[0];
    found.second += best.positions[Orders - 1];
  }
  return found;
}

}  // namespace detail

namespace detail::generic {

/// The first of the least items, or `last` if there are none.
TANDEM_ALGORITHM(min_element, (Forward, first, input), (Forward, last), TANDEM_ANSWER,
                 (Compare, comp, comparator(Forward), less<>, {}))
    ->Forward {
  return detail::find_leaders<1>(policy, first, last, comp).first;
}

/// The first of the greatest items, or `last` if there are none.
TANDEM_ALGORITHM(max_element, (Forward, first, input), (Forward, last), TANDEM_ANSWER,
                 (Compare, comp, comparator(Forward), less<>, {}))
    ->Forward {
  return detail::find_leaders<1>(policy, first, last, flipped<Compare>{comp}).first;
}

/// `min_element` and `max_element` in one pass. Unlike the standard library's, it gives the first of the greatest.
TANDEM_ALGORITHM(minmax_element, (Forward, first, input), (Forward, last), TANDEM_ANSWER,
                 (Compare, comp, comparator(Forward), less<>, {}))
    ->pair<Forward, Forward> {
  return detail::find_leaders<2>(policy, first, last, comp);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
