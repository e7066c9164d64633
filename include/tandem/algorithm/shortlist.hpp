// Finds the least k of n items with one read of them, under any comparator.
//
// Divide the items into groups of neighbours, and sort the groups by their least items. The least k items all lie in
// the first k groups, so only those need sorting. Both sorts take about sqrt(n * k) items, which the host knows
// beforehand.
#pragma once

#include <tandem/algorithm/gather.hpp>
#include <tandem/algorithm/radix_select.hpp>
#include <tandem/backends/primitives/by_key.hpp>
#include <tandem/backends/primitives/sort.hpp>
#include <tandem/iterator/discard_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class T, class Compare>
struct lesser_of {
  mutable Compare comp;
  template <template <class> class Map>
  using with_parts = lesser_of<T, Map<Compare>>;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE T operator()(T a, T b) const { return comp(b, a) ? b : a; }
};

/// The least of eight neighbours, so that far fewer items go through a reduction by key.
template <class Input, class T, class Compare>
struct least_of_eight {
  static constexpr int shift = 3;
  Input first;
  lesser_of<T, Compare> lesser;
  template <template <class> class Map>
  using with_parts = least_of_eight<Map<Input>, T, Map<Compare>>;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE T operator()(index_t number) const {
    const Input own = first + (number << shift);
    if constexpr (std::is_pointer_v<Input> && std::is_arithmetic_v<T>) {
      struct alignas(sizeof(T) > 1 ? 16 : 8) eight {
        T items[1 << shift];
      };
      // Fewer and wider loads, since neighbouring threads read far apart.
      if (reinterpret_cast<std::uintptr_t>(first) % alignof(eight) == 0) {
        const eight loaded = *reinterpret_cast<const eight*>(own);
        return least_from(loaded.items);
      }
    }
    return least_from(own);
  }

 private:
  TANDEM_ANY_SPACE
  template <class Iterator>
  TANDEM_HOST_DEVICE T least_from(Iterator own) const {
    T least = detail::item_as<T>(own);
    for (int k = 1; k < 1 << shift; ++k) least = lesser(least, detail::item_as<T>(own + k));
    return least;
  }
};

/// The least item of a short group, and the group's number.
template <class Eighth>
struct least_of_group {
  static constexpr int most_shift = 5;  // Neighbouring threads would read too far apart in longer ones.
  Eighth eighth;
  int shift;
  template <template <class> class Map>
  using with_parts = least_of_group<Map<Eighth>>;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE auto operator()(index_t group) const {
    const int eighths = 1 << (shift - Eighth::shift);
    auto least = eighth(group * eighths);
    for (int k = 1; k < eighths; ++k) least = eighth.lesser(least, eighth(group * eighths + k));
    return tuple<decltype(least), index_t>(least, group);
  }
};

/// The candidates for the least `count` of `size` items: `count` groups, and the items after the last full group.
struct shortlist {
  index_t size;
  index_t count;
  int shift = 0;  // A group has 2^shift items.

  /// `count` is positive.
  TANDEM_HOST_DEVICE shortlist(index_t items, index_t wanted) : size(items), count(wanted) {
    while (size / count >> 2 * shift >= 4) ++shift;
  }

  TANDEM_HOST_DEVICE index_t groups() const { return size >> shift; }
  TANDEM_HOST_DEVICE index_t length() const { return size - ((groups() - count) << shift); }

  struct group_of {
    int shift;
    TANDEM_HOST_DEVICE index_t operator()(index_t position) const { return position >> shift; }
  };

  struct position_of {
    const index_t* chosen;
    index_t count, groups;
    int shift;
    TANDEM_HOST_DEVICE index_t operator()(index_t candidate) const {
      const index_t number = candidate >> shift;
      return candidate + (((number < count ? chosen[number] : groups) - number) << shift);
    }
  };

  /// For how many items `fill` needs room.
  TANDEM_HOST_DEVICE index_t room() const { return groups() > length() ? groups() : length(); }

  /// Begins `least` with the least `count` items in order, and `positions` with where they stand. `shift` is at
  /// least 3.
  TANDEM_ANY_SPACE
  template <class Policy, class Input, class T, class Compare>
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE void fill(execution_policy<Policy>& policy, Input first, T* least,
                                                index_t* positions, Compare comp) const {
    const scratch_buffer<index_t, Policy> numbers(policy, groups());
    index_t* const chosen = numbers.data();
    using eighth = least_of_eight<try_unwrap_contiguous_iterator_t<Input>, T, Compare>;
    const eighth of_eight{tandem::try_unwrap_contiguous_iterator(first), {comp}};
    const index_iterator zero(0);
    auto&& meanwhile = detail::without_wait(policy);
    if (shift <= least_of_group<eighth>::most_shift) {
      primitive::transform(meanwhile, zero, zero + groups(), detail::zip(least, chosen),
                           least_of_group<eighth>{of_eight, shift}, always{});
    } else {
      const auto group = detail::transformed<index_t>(zero, group_of{shift - eighth::shift});
      primitive::reduce_by_key_into(meanwhile, group, group + (groups() << (shift - eighth::shift)),
                                    detail::transformed<T>(zero, of_eight), chosen, least, discard_iterator<>(),
                                    equal_to<index_t>{}, of_eight.lesser);
    }
    if (!keep_least(policy, least, chosen, groups(), comp))
      primitive::sort(policy, least, least + groups(), chosen, comp);
    // In their first order, so that a tie goes to the earlier item.
    primitive::sort(meanwhile, chosen, chosen + count, nothing{}, less<index_t>{});
    primitive::transform(meanwhile, zero, zero + length(), positions, position_of{chosen, count, groups(), shift},
                         always{});
    primitive::transform(meanwhile, positions, positions + length(), least, item_at<Input>{first}, always{});
    const index_t left = keep_least(policy, least, positions, length(), comp) ? count : length();
    primitive::sort(policy, least, least + left, positions, comp);
  }

 private:
  /// Begins a list with its least `count` keys and their places, ties in their order, if that is faster than sorting
  /// it.
  TANDEM_ANY_SPACE
  template <class Policy, class T, class Compare>
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE bool keep_least([[maybe_unused]] execution_policy<Policy>& policy,
                                                      [[maybe_unused]] T* keys, [[maybe_unused]] index_t* places,
                                                      [[maybe_unused]] index_t listed, Compare) const {
    if constexpr (sorts_by_radix<T, Compare>) {
      constexpr index_t least_split = detail::limited(1 << 21);  // A split takes a dozen launches.
      if (listed >= least_split) {
        const scratch_buffer<T, Policy> kept_keys(policy, count);
        const scratch_buffer<index_t, Policy> kept_places(policy, count);
        const auto all = detail::zip(keys, places);
        const auto kept = detail::zip(kept_keys.data(), kept_places.data());
        radix_select<T, Compare>::split(policy, keys, listed, count - 1, all, kept, count);
        primitive::transform(policy, kept, kept + count, all, pass_through{}, always{});
        return true;
      }
    }
    return false;
  }
};

}  // namespace detail
TANDEM_NAMESPACE_END
