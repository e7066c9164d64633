// Speeds up many searches of one long range. Bisection fetches a new piece of memory at nearly every step; an index
// holds every eighth item, every eighth of those, and so on, so that three steps share one piece.
#pragma once

#include <tandem/backends/sequential/bisect.hpp>
#include <tandem/utility/functional.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// A guess that a search ends from `begin` to `end`, both included and less than 2^30 apart. By default there is none.
struct likely_answers {
  index_t begin = 1;
  index_t end = 0;
};

/// A sorted range, with an index if it has `levels`. Those lie in `samples`, the shortest first.
template <class Iterator>
struct searched_range {
  static constexpr int fan_bits = 3;
  static constexpr index_t fan = index_t{1} << fan_bits;
  static constexpr bool can_be_indexed =
      std::is_pointer_v<Iterator> && std::is_trivially_copyable_v<iterator_value_t<Iterator>> &&
      std::is_copy_assignable_v<iterator_value_t<Iterator>> && sizeof(iterator_value_t<Iterator>) <= 16;
  Iterator first;
  index_t size;
  iterator_value_t<Iterator>* samples = nullptr;
  int levels = 0;

  /// How many items pass `test`, given that those which do come first.
  TANDEM_ANY_SPACE
  template <class Test>
  TANDEM_HOST_DEVICE index_t count(const Test& test) const {
    // A GPU takes two instructions for each step of 64-bit arithmetic.
    if (TANDEM_IN_KERNEL() && levels == 0 && size <= INT32_MAX)
      return detail::bisect(first, static_cast<int>(size), test);
    return count_anywhere(test);
  }

  /// The same, from a guess. It seldom fails, and a third loop for that case would slow the kernel by a tenth.
  TANDEM_ANY_SPACE
  template <class Test>
  TANDEM_HOST_DEVICE index_t count(const Test& test, likely_answers likely) const {
    if (likely.begin <= likely.end) {
      // One more item on each side shows whether the guess was right.
      const index_t begin = tandem::max<index_t>(likely.begin - 1, 0);
      const index_t end = tandem::min(likely.end + 1, size);
      const index_t passed = begin + detail::bisect(tandem::next(first, begin), static_cast<int>(end - begin), test);
      if ((passed > begin || begin == 0) && (passed < end || end == size)) return passed;
    }
    return count_anywhere(test);
  }

  /// Whether an index repays its cost over this many searches. A short range stays in the caches anyway.
  bool deserves_index(index_t searches) const { return size >= 1 << 18 && searches >= 1 << 22 && searches >= size / 4; }

  /// Sets `levels`, and returns how many samples they need.
  index_t plan_index() {
    index_t total = 0;
    while (length_of(levels) >= fan) total += room_for(++levels);
    return total;
  }

  /// The item that belongs at `samples[i]`. The padding after a level repeats an item.
  TANDEM_HOST_DEVICE iterator_value_t<Iterator> operator()(index_t i) const {
    int level = levels;
    for (; i >= room_for(level); --level) i -= room_for(level);
    return first[tandem::min((i + 1) << (fan_bits * level), size) - 1];
  }

 private:
  TANDEM_HOST_DEVICE index_t length_of(int level) const { return size >> (fan_bits * level); }
  TANDEM_HOST_DEVICE index_t room_for(int level) const { return (length_of(level) + fan - 1) & -fan; }

  TANDEM_ANY_SPACE
  template <class Test>
  TANDEM_HOST_DEVICE index_t count_anywhere(const Test& test) const {
    if constexpr (can_be_indexed) {
      if (levels > 0) return count_by_index(test);
    }
    return detail::bisect(first, size, test);
  }

  /// Scattered loads bound a search on a GPU, so it takes the last three candidates in one where it can.
  TANDEM_ANY_SPACE
  template <class Test>
  TANDEM_HOST_DEVICE static int count_of_seven(Iterator group, bool has_eighth, const Test& test) {
    using T = iterator_value_t<Iterator>;
    const int half = test(group[3]) ? 4 : 0;
    if constexpr (std::is_arithmetic_v<T> && sizeof(T) <= 4) {
      struct alignas(4 * sizeof(T)) four {
        T items[4];
      };
      if (has_eighth && reinterpret_cast<std::uintptr_t>(group) % sizeof(four) == 0) {
        four loaded = *reinterpret_cast<const four*>(group + half);
        const bool is_upper = test(loaded.items[1]);
        T last = is_upper ? loaded.items[2] : loaded.items[0];
        return half + (is_upper ? 2 : 0) + (test(last) ? 1 : 0);
      }
    }
    const int quarter = half + (test(group[half + 1]) ? 2 : 0);
    return quarter + (test(group[quarter]) ? 1 : 0);
  }

  TANDEM_ANY_SPACE
  template <class Test>
  TANDEM_HOST_DEVICE index_t count_by_index(const Test& test) const {
    index_t passed = 0;
    Iterator next_level = samples;
    for (int level = levels; level >= 0; --level) {
      // The last of these eight items failed in the level above.
      passed *= fan;
      const Iterator group = (level > 0 ? next_level : first) + passed;
      if (const index_t candidates = length_of(level) - passed; candidates >= fan - 1) {
        passed += count_of_seven(group, candidates >= fan, test);
      } else {
        passed += detail::bisect(group, static_cast<int>(candidates), test);
      }
      if (level > 0) next_level += room_for(level);
    }
    return passed;
  }
};

}  // namespace detail
TANDEM_NAMESPACE_END
