// A stable sort by comparison. No loop relies on the comparator to end, so any comparator gives a permutation,
// even one that throws.
#pragma once

#include <tandem/backends/sequential/scratch_items.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// Up to this many items sort by insertion alone, without scratch.
inline constexpr index_t insertion_sort_limit = 32;

TANDEM_ANY_SPACE
template <class Iterator, class Compare>
TANDEM_HOST_DEVICE void insertion_sort(Iterator items, index_t size, Compare& comp) {
  for (index_t i = 1; i < size; ++i) {
    iterator_value_t<Iterator> held = sequential::take(items + i);
    index_t hole = i;
    TANDEM_TRY {
      for (; hole > 0; --hole) {
        Iterator previous = items + (hole - 1);
        auto&& before = detail::item(previous);
        if (!comp(held, before)) break;
        detail::item(items + hole) = sequential::take(previous);
      }
    }
    TANDEM_CATCH_ALL {
      detail::item(items + hole) = std::move(held);
      TANDEM_RETHROW;
    }
    detail::item(items + hole) = std::move(held);
  }
}

/// Merges the sorted items before `middle` with those from there to `size`. `spare` has `middle` items.
TANDEM_ANY_SPACE
template <class Iterator, class T, class Compare>
TANDEM_HOST_DEVICE void merge_neighbours(Iterator items, index_t middle, index_t size, T* spare, Compare& comp) {
  Iterator left_back = items + (middle - 1);
  Iterator right_front = items + middle;
  auto&& left_greatest = detail::item(left_back);
  auto&& right_least = detail::item(right_front);
  if (!comp(right_least, left_greatest)) return;

  sequential::move_items(items, middle, spare);
  index_t left = 0;
  index_t out = 0;
  TANDEM_TRY {
    index_t right = middle;
    Iterator right_back = items + (size - 1);
    auto&& right_greatest = detail::item(right_back);
    // In descending input the two parts only change places.
    if (comp(right_greatest, spare[0])) {
      for (; right < size; ++right, ++out) detail::item(items + out) = sequential::take(items + right);
    }
    for (; left < middle && right < size; ++out) {
      Iterator next = items + right;
      auto&& candidate = detail::item(next);
      const bool is_right = static_cast<bool>(comp(candidate, spare[left]));
      if constexpr (std::is_same_v<Iterator, T*>) {
        // Choosing an address needs no branch, which random keys would mispredict.
        items[out] = std::move(*(is_right ? next : spare + left));
      } else if (is_right) {
        detail::item(items + out) = sequential::take(next);
      } else {
        detail::item(items + out) = std::move(spare[left]);
      }
      right += static_cast<index_t>(is_right);
      left += static_cast<index_t>(!is_right);
    }
  }
  TANDEM_CATCH_ALL {
    sequential::move_items(spare + left, middle - left, items + out);
    TANDEM_RETHROW;
  }
  sequential::move_items(spare + left, middle - left, items + out);
}

/// The runs that a merge sort starts from: so long that each round of merges is balanced.
struct merge_plan {
  TANDEM_HOST_DEVICE explicit merge_plan(index_t size) : run(size) {
    int rounds = 0;
    for (; run > insertion_sort_limit; ++rounds) run = (run + 1) / 2;
    spare_items = rounds > 0 ? run << (rounds - 1) : 0;
  }

  index_t run;
  index_t spare_items;
};

/// `spare` has `merge_plan(size).spare_items` items, which is about half of `size`.
TANDEM_ANY_SPACE
template <class Iterator, class T, class Compare>
TANDEM_HOST_DEVICE void merge_sort(Iterator items, index_t size, T* spare, Compare comp) {
  index_t run = merge_plan(size).run;
  for (index_t begin = 0; begin < size; begin += run) {
    sequential::insertion_sort(items + begin, tandem::min(run, size - begin), comp);
  }
  for (; run < size; run *= 2) {
    for (index_t begin = 0; begin + run < size; begin += 2 * run) {
      sequential::merge_neighbours(items + begin, run, tandem::min(2 * run, size - begin), spare, comp);
    }
  }
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
