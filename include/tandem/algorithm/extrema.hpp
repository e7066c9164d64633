#pragma once

#include <tandem/algorithm/loop_or_parallel.hpp>
#include <tandem/backends/primitives/reduce.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/contiguous.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(min_element, 2)
TANDEM_ALGORITHM(max_element, 2)
TANDEM_ALGORITHM(minmax_element, 2)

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
using carried_t =
    std::conditional_t<std::is_trivially_copyable_v<T> && std::is_default_constructible_v<T> && sizeof(T) <= 32, T,
                       any_assign>;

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
    if (a.positions[0] < 0) return b;
    if (b.positions[0] < 0) return a;
    TANDEM_UNROLL
    for (std::size_t order = 0; order < Orders; ++order) {
      auto held_at = place_of(a, order);
      auto rival_at = place_of(b, order);
      auto&& held = detail::item(held_at);
      auto&& rival = detail::item(rival_at);
      const bool rival_is_better = static_cast<bool>(order == 0 ? comp(rival, held) : comp(held, rival));
      const bool held_is_better = static_cast<bool>(order == 0 ? comp(held, rival) : comp(rival, held));
      if (rival_is_better || (!held_is_better && b.positions[order] < a.positions[order])) {
        a.positions[order] = b.positions[order];
        a.items[order] = b.items[order];
      }
    }
    return a;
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

/// The arguments of a reduction that finds the leaders in a random-access range.
template <std::size_t Orders, class Iterator, class Compare>
struct leader_search {
  using items = try_unwrap_contiguous_iterator_t<Iterator>;
  using carried = carried_t<iterator_value_t<Iterator>>;
  using total = leaders<carried, Orders>;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE leader_search(Iterator first, Compare comp)
      : op{tandem::try_unwrap_contiguous_iterator(first), comp} {}

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE auto begin() const {
    return detail::transformed<total>(detail::zip(op.first, index_iterator(0)),
                                      on_elements<sole_leader<carried, Orders>, 0, 1>{});
  }
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE static total none() { return {{-1}, {}}; }

  better_leaders<items, Compare> op;
};

/// The first least item and, if there are two orders, the first greatest.
TANDEM_ANY_SPACE
template <std::size_t Orders, class Policy, class Forward, class Compare>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE pair<Forward, Forward> find_leaders(
    [[maybe_unused]] execution_policy<Policy>& policy, Forward first, Forward last, Compare comp) {
  pair<Forward, Forward> found(first, first);
  if (first == last) return found;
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
    const leader_search<Orders, Forward, Compare> search(first, comp);
    const auto best =
        primitive::reduce(policy, search.begin(), search.begin() + (last - first), search.none(), search.op);
    found.first += best.positions[0];
    found.second += best.positions[Orders - 1];
  }
  return found;
}

}  // namespace detail

namespace detail::generic {

/// The first of the least items, or `last` if there are none.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Compare = less<>>
TANDEM_HOST_DEVICE Forward min_element(execution_policy<Policy>& policy, Forward first, Forward last,
                                       Compare comp = {}) {
  return detail::find_leaders<1>(policy, first, last, comp).first;
}

/// The first of the greatest items, or `last` if there are none.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Compare = less<>>
TANDEM_HOST_DEVICE Forward max_element(execution_policy<Policy>& policy, Forward first, Forward last,
                                       Compare comp = {}) {
  return detail::find_leaders<1>(policy, first, last, flipped<Compare>{comp}).first;
}

/// `min_element` and `max_element` in one pass. Unlike the standard library's, it gives the first of the greatest.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Compare = less<>>
TANDEM_HOST_DEVICE pair<Forward, Forward> minmax_element(execution_policy<Policy>& policy, Forward first, Forward last,
                                                         Compare comp = {}) {
  return detail::find_leaders<2>(policy, first, last, comp);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
