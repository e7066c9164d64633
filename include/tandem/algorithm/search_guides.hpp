// Two ways to guess where each of many searches will end, from `hints` that one launch finds beforehand. A search
// checks the guess with its own comparator, so a wrong one costs only time.
#pragma once

#include <tandem/algorithm/search_index.hpp>
#include <tandem/backends/common/length.hpp>
#include <tandem/iterator/deferred_iterator.hpp>
#include <tandem/utility/operation.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

inline constexpr index_t least_guided_searches = detail::limited(1 << 21);  // Repays one more launch.
inline constexpr index_t least_guided_items = 1 << 12;

/// For numbers: cuts the span from the first item to the last into equal parts, and notes where each begins.
template <class Searcher>
struct guide_by_value {
  Searcher search;
  index_t hint_count = 0;
  index_t* hints = nullptr;

  template <class Values>
  guide_by_value(Searcher plain, const Values&, index_t searches) : search(plain) {
    if (searches < least_guided_searches || search.range.size < least_guided_items) return;
    hint_count = tandem::min<index_t>(tandem::min(search.range.size, searches) / 8, 1 << 30) + 1;
  }

  template <class Values>
  static Values inputs(Values values) {
    return values;
  }

  /// Says whether an item lies before the part numbered `part`, or in which it lies.
  struct parts {
    double origin, per_unit, last;
    int part;

    TANDEM_HOST_DEVICE int of(double number) const {
      const double position = (number - origin) * per_unit;
      return static_cast<int>(position > 0 ? (position < last ? position : last) : 0);
    }
    template <class Item>
    TANDEM_HOST_DEVICE bool operator()(Item item) const {
      return of(static_cast<double>(item)) < part;
    }
  };

  /// The first two hints hold the origin and the scale, which only the device can work out.
  static constexpr index_t header = 2;

  TANDEM_HOST_DEVICE index_t hint(index_t number) const {
    const auto origin = static_cast<double>(search.range.first[0]);
    const double span = static_cast<double>(search.range.first[search.range.size - 1]) - origin;
    const double scale[] = {origin, span != 0 ? (last_part() + 1) / span : 0};
    if (number >= header) {
      return search.range.count(parts{scale[0], scale[1], last_part(), static_cast<int>(number - header)});
    }
    return bit_cast<index_t>(number == 0 ? scale[0] : scale[1]);
  }

  TANDEM_ANY_SPACE
  template <class Value>
  TANDEM_HOST_DEVICE typename Searcher::answer operator()(Value&& value) const {
    const parts scale{bit_cast<double>(hints[0]), bit_cast<double>(hints[1]), last_part(), 0};
    const index_t* const own = hints + header + scale.of(static_cast<double>(value));
    const likely_answers likely{own[0], own[1]};
    // In a crowded part, the index misses the cache less often.
    return search(value,
                  likely.end - likely.begin <= (search.range.levels > 0 ? 256 : 1 << 29) ? likely : likely_answers{});
  }

 private:
  TANDEM_HOST_DEVICE double last_part() const { return static_cast<double>(hint_count - header - 2); }
};

/// For anything else: sorted values lie between their neighbours' answers, as in a merge, so every 64th is sought
/// first. No two values are compared.
template <class Searcher, class Values>
struct guide_by_neighbours {
  static constexpr int stride_bits = 6;
  Searcher search;
  try_unwrap_contiguous_iterator_t<Values> values;
  index_t count;
  index_t hint_count = 0;
  index_t* hints = nullptr;

  /// Unsorted values gain nothing, so it takes more of them for the launch not to matter.
  guide_by_neighbours(Searcher plain, Values first, index_t searches)
      : search(plain), values(tandem::try_unwrap_contiguous_iterator(first)), count(searches) {
    if (count >= 2 * least_guided_searches && search.range.size >= least_guided_items)
      hint_count = (count >> stride_bits) + 2;
  }

  static index_iterator inputs(const Values&) { return index_iterator(0); }

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE index_t hint(index_t number) const {
    const auto position = values + tandem::min(number << stride_bits, count - 1);
    return typename Searcher::for_hints{search.range, search.comp}(detail::item(position));
  }

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE typename Searcher::answer operator()(index_t i) const {
    const index_t before = hints[i >> stride_bits];
    const index_t after = hints[(i >> stride_bits) + 1];
    const likely_answers likely{tandem::min(before, after), tandem::max(before, after)};
    // Unsorted neighbours are seldom this close.
    const bool are_close = likely.end - likely.begin <= tandem::min<index_t>(search.range.size >> 10, 1 << 29);
    const auto position = values + i;
    return search(detail::item(position), are_close ? likely : likely_answers{});
  }
};

template <class Guide>
struct find_hint {
  Guide guide;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE index_t operator()(index_t number) const { return guide.hint(number); }
};

template <class Values>
inline constexpr bool may_be_unsorted_numbers = std::is_arithmetic_v<iterator_value_t<Values>>;
template <class... Params>
inline constexpr bool may_be_unsorted_numbers<counting_iterator<Params...>> = false;

/// The guide for these searches, or `nothing`.
template <class Searcher, class Values, class Items = decltype(std::declval<Searcher>().range.first),
          class Item = iterator_value_t<Items>>
using guide_t = std::conditional_t<
    !std::is_pointer_v<Items>, nothing,
    std::conditional_t<
        sorts_by_radix<Item, decltype(Searcher::comp)> && may_be_unsorted_numbers<Values>, guide_by_value<Searcher>,
        std::conditional_t<is_harmless_to_read<Values>, guide_by_neighbours<Searcher, Values>, nothing>>>;

}  // namespace detail
TANDEM_NAMESPACE_END
