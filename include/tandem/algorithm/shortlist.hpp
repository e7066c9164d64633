// Finds the least k of n items with one read of them, under any comparator.
//
// Divide the items into groups of neighbours, and sort the groups by their least items. The least k items all lie in
// the first k groups, so only those need sorting. Both sorts take about sqrt(n * k) items, which the host knows
// beforehand.
#pragma once

#include <tandem/algorithm/gather.hpp>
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

  /// Begins `least` with the least `count` items in order, and `positions` with where they stand.
  TANDEM_ANY_SPACE
  template <class Policy, class Input, class T, class Compare>
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE void fill(execution_policy<Policy>& policy, Input first, T* least,
                                                index_t* positions, Compare comp) const {
    const scratch_buffer<index_t, Policy> numbers(policy, groups());
    index_t* const chosen = numbers.data();
    const auto group = detail::transformed<index_t>(index_iterator(0), group_of{shift});
    primitive::reduce_by_key_into(policy, group, group + (groups() << shift), first, chosen, least,
                                  discard_iterator<>(), equal_to<index_t>{}, lesser_of<T, Compare>{comp});
    primitive::sort(policy, least, least + groups(), chosen, comp);
    // In their first order, so that a tie goes to the earlier item.
    primitive::sort(policy, chosen, chosen + count, nothing{}, less<index_t>{});
    primitive::transform(policy, index_iterator(0), index_iterator(length()), positions,
                         position_of{chosen, count, groups(), shift}, always{});
    primitive::transform(policy, positions, positions + length(), least, item_at<Input>{first}, always{});
    primitive::sort(policy, least, least + length(), positions, comp);
  }
};

}  // namespace detail
TANDEM_NAMESPACE_END
