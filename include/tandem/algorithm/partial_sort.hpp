// The least items of a range, just as `stable_sort` would order them: a tie goes to the earlier item, and under `less`
// or `greater` NaN comes last. All scratch is taken before any item is changed.
#pragma once

#include <tandem/algorithm/demand.hpp>
#include <tandem/algorithm/radix_select.hpp>
#include <tandem/algorithm/room_for.hpp>
#include <tandem/algorithm/shortlist.hpp>
#include <tandem/utility/order.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

namespace role {
/// An input with random access, of which the host must know the length.
struct ranked : input, needs_lengths {
  template <class T>
  static constexpr fault check() {
    return is_iterator<T> && !is_random_access<T> ? fault::not_writable : input::check<T>();
  }
};
}  // namespace role

enum class selection { by_sort, by_shortlist, by_digits };

/// Whichever moves the fewest items. `sorted` of them must end up in order.
template <class T, class Compare>
TANDEM_HOST_DEVICE selection selection_for(const shortlist& few, index_t sorted) {
  if (few.size < 4096) return selection::by_sort;
  if (few.shift >= 3) return selection::by_shortlist;
  return sorts_by_radix<T, Compare> && sorted <= few.size / 2 ? selection::by_digits : selection::by_sort;
}

/// Call i fills the place of a chosen item that leaves for the front, with an item that must make way there.
template <class Iterator>
struct make_way {
  Iterator first;
  const index_t* chosen;  // Their positions, ascending.
  index_t count;

  /// Passes the chosen items that stand at the front, after at most `others` items that are not chosen.
  struct stays {
    const make_way& all;
    index_t others;
    TANDEM_HOST_DEVICE bool operator()(index_t i) const {
      return all.chosen[i] < all.count && all.chosen[i] - i <= others;
    }
  };

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE void operator()(index_t i) const {
    if (chosen[i] < count) return;
    const index_t others = i - detail::bisect(index_iterator(0), count, stays{*this, count});
    const index_t leaving = others + detail::bisect(index_iterator(0), count, stays{*this, others});
    detail::item(first + chosen[i]) = detail::value_at(first + leaving);
  }
};

/// Moves the least `count` items to the front, with the greatest of them last, or if `sorts` all in order.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Compare>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void move_least(execution_policy<Policy>& policy, Keys first, index_t size,
                                                    index_t count, [[maybe_unused]] bool sorts, Compare comp) {
  using T = iterator_value_t<Keys>;
  if (count == 0) return;
  if constexpr (std::is_copy_constructible_v<T> && std::is_copy_assignable_v<T>) {
    const shortlist few(size, count);
    const selection method = detail::selection_for<T, Compare>(few, sorts ? count : 0);
    if (method != selection::by_sort) {
      const bool is_listed = method == selection::by_shortlist;
      const auto room = detail::room_for(policy, first, first + (is_listed ? few.room() : size));
      T* const least = room.data().get();
      if (is_listed) {
        const scratch_buffer<index_t, Policy> positions(policy, few.room());
        few.fill(policy, first, least, positions.data(), comp);
        primitive::sort(policy, positions.data(), positions.data() + count, nothing{}, less<index_t>{});
        primitive::for_each(policy, index_iterator(0), index_iterator(count),
                            make_way<Keys>{first, positions.data(), count});
      } else if constexpr (sorts_by_radix<T, Compare>) {
        radix_select<T, Compare>::split(policy, first, size, count - 1, first, least, size);
        if (sorts) primitive::sort(policy, least, least + count, nothing{}, comp);
      }
      primitive::transform(policy, least, least + (is_listed ? count : size), first, pass_through{}, always{});
      return;
    }
  }
  primitive::sort(policy, first, first + size, nothing{}, comp);
}

/// Copies as many of the least keys as fit, and returns their number. `values` and `values_out` may be `nothing`.
TANDEM_ANY_SPACE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Compare>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE index_t copy_least(execution_policy<Policy>& policy, const char* name, Keys keys,
                                                       index_t size, Values values, KeysOut keys_out, index_t fitting,
                                                       ValuesOut values_out, Compare comp) {
  using T = iterator_value_t<Keys>;
  detail::demand(fitting >= 0, name, "the output ends before it begins");
  const index_t count = fitting < size ? fitting : size;
  if (count == 0) return 0;
  TANDEM_HOST_OR_KERNEL(detail::refuse_in_place(values_out, values), void());

  const shortlist few(size, count);
  const selection method = detail::selection_for<T, Compare>(few, count);
  const index_t length = method == selection::by_shortlist ? few.room() : method == selection::by_digits ? count : size;
  const auto room = detail::room_for(policy, keys, keys + length);
  const scratch_buffer<index_t, Policy> positions(policy,
                                                  method == selection::by_shortlist || is_given<Values> ? length : 0);
  T* const least = room.data().get();
  if (method == selection::by_shortlist) {
    few.fill(policy, keys, least, positions.data(), comp);
  } else {
    // Positions travel with the keys only for the sake of values.
    std::conditional_t<is_given<Values>, index_t*, nothing> places{};
    if constexpr (is_given<Values>) places = positions.data();
    const auto from = sequential::items_to_sort(keys, std::conditional_t<is_given<Values>, index_iterator, nothing>{});
    const auto to = sequential::items_to_sort(least, places);
    if (method == selection::by_sort) {
      primitive::transform(policy, from, from + size, to, pass_through{}, always{});
    } else if constexpr (sorts_by_radix<T, Compare>) {
      radix_select<T, Compare>::split(policy, keys, size, count - 1, from, to, count);
    }
    primitive::sort(policy, least, least + length, places, comp);
  }
  if constexpr (is_given<Values>) {
    primitive::transform(policy, positions.data(), positions.data() + count, values_out, item_at<Values>{values},
                         always{});
  }
  primitive::transform(policy, least, least + count, keys_out, pass_through{}, always{});
  return count;
}

}  // namespace detail

namespace detail::generic {

/// Puts at `nth` the item that `stable_sort` would, and before it those that would come before it, in any order. With
/// `nth == last` it does nothing.
TANDEM_QUALIFIED_ALGORITHM(nth_element, (Keys, first, rearranged), (Keys, nth), (Keys, last),
                           (Compare, comp, comparator(Keys), less<iterator_value_t<Keys>>, {}))
    ->void {
  detail::demand(nth - first >= 0 && last - nth >= 0, "nth_element", "`nth` lies outside the range");
  detail::move_least(policy, first, last - first, nth == last ? 0 : nth - first + 1, false,
                     detail::order_of<iterator_value_t<Keys>>(comp));
}

/// Puts before `middle` the items that `stable_sort` would, in its order. The others follow in any order.
TANDEM_QUALIFIED_ALGORITHM(partial_sort, (Keys, first, rearranged), (Keys, middle), (Keys, last),
                           (Compare, comp, comparator(Keys), less<iterator_value_t<Keys>>, {}))
    ->void {
  detail::demand(middle - first >= 0 && last - middle >= 0, "partial_sort", "`middle` lies outside the range");
  detail::move_least(policy, first, last - first, middle - first, true, detail::order_of<iterator_value_t<Keys>>(comp));
}

/// Copies in order as many of the least items as `result` holds, and returns their end. With `greater` it is top-k.
TANDEM_QUALIFIED_ALGORITHM(partial_sort_copy, (Input, first, ranked), (Input, last), (Output, result, own_output),
                           (Output, result_last), (Compare, comp, comparator(Input), less<iterator_value_t<Input>>, {}))
    ->Output {
  return result + detail::copy_least(policy, "partial_sort_copy", first, last - first, nothing{}, result,
                                     result_last - result, nothing{}, detail::order_of<iterator_value_t<Input>>(comp));
}

/// The same, with each key's value. Returns both ends.
TANDEM_ALGORITHM(partial_sort_copy_by_key, (Keys, keys, ranked), (Keys, keys_last), (Values, values, ranked),
                 (KeysOut, keys_out, own_output), (KeysOut, keys_out_last), (ValuesOut, values_out, unsized_output),
                 (Compare, comp, comparator(Keys), less<iterator_value_t<Keys>>, {}))
    ->pair<KeysOut, ValuesOut> {
  const index_t count =
      detail::copy_least(policy, "partial_sort_copy_by_key", keys, keys_last - keys, values, keys_out,
                         keys_out_last - keys_out, values_out, detail::order_of<iterator_value_t<Keys>>(comp));
  return {keys_out + count, values_out + count};
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
