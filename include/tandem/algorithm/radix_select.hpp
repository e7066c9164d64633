// Finds the n-th of some numbers digit by digit, from the highest. What is known so far stays on the device.
#pragma once

#include <tandem/backends/primitives/scan.hpp>
#include <tandem/backends/primitives/select.hpp>
#include <tandem/backends/primitives/tally.hpp>
#include <tandem/backends/primitives/transform.hpp>
#include <tandem/backends/sequential/bisect.hpp>
#include <tandem/backends/sequential/radix_sort.hpp>
#include <tandem/iterator/discard_iterator.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/utility/operation.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Key, class Compare>
struct TANDEM_PER_BUILD radix_select {
  using rank_type = unsigned_of_size<sizeof(Key)>;
  static constexpr int key_bits = 8 * sizeof(Key);
  static constexpr int digit_bits = 11;
  static constexpr index_t digits = 1 << digit_bits;

  TANDEM_HOST_DEVICE static rank_type rank_of(Key key) { return sequential::radix_order<Key, Compare>::rank(key); }

  /// The n-th key's digits so far, and where the keys with lesser, these and greater digits begin in sorted order.
  struct progress {
    rank_type rank;
    index_t starts[3];
  };

  /// The bits from `low` to `high`, of the keys that agree with the n-th above those.
  struct digit_of {
    progress* known;
    int low, high;
    TANDEM_HOST_DEVICE binned<int> operator()(Key key) const {
      const rank_type rank = high == key_bits ? rank_of(key) : rank_of(key) ^ known->rank;
      return {high == key_bits || rank >> high == 0 ? static_cast<index_t>(rank >> low) : no_bin, 1};
    }
  };

  struct learn_digit {
    digit_of place;
    const index_t* through;  // How many of those keys have each digit or a lesser one.
    TANDEM_HOST_DEVICE void operator()(index_t nth) const {
      const progress old = place.high == key_bits ? progress{} : *place.known;
      index_t wanted = nth - old.starts[1];
      less<index_t> below;
      const index_t digit =
          detail::bisect(through, index_t{digits}, is_not_after<index_t, less<index_t>>{wanted, below});
      *place.known = {static_cast<rank_type>(old.rank | static_cast<rank_type>(digit) << place.low),
                      {0, old.starts[1] + (digit > 0 ? through[digit - 1] : 0), old.starts[1] + through[digit]}};
    }
  };

  struct is_in_part {
    const progress* known;
    int part;
    template <class Item>
    TANDEM_HOST_DEVICE bool operator()(const Item& item) const {
      if constexpr (is_tuple<Item>) {
        return (*this)(tandem::get<0>(item));
      } else {
        const rank_type rank = rank_of(item);
        return int{rank >= known->rank} + int{rank > known->rank} == part;
      }
    }
  };

  template <class Output>
  struct write_part {
    is_in_part of;
    Output out;
    index_t room;
    template <class Item>
    TANDEM_HOST_DEVICE void operator()(index_t i, const Item& item) const {
      const index_t position = of.known->starts[of.part] + i;
      if (position < room) detail::item(out + position) = item;
    }
  };

  /// Copies the `items` whose keys come before the `nth`, then its equals, then the rest, each in their order, until
  /// `out` has no more `room`. An item is its key, or a tuple that begins with it.
  TANDEM_ANY_SPACE
  template <class Policy, class Keys, class Items, class Output>
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE static void split(execution_policy<Policy>& policy, Keys keys, index_t size,
                                                        index_t nth, Items items, Output out, index_t room) {
    const scratch_buffer<progress, Policy> known(policy, 1);
    const scratch_buffer<index_t, Policy> counts(policy, digits);
    index_t* const through = counts.data();
    auto&& meanwhile = detail::without_wait(policy);
    for (int high = key_bits; high > 0; high -= digit_bits) {
      const digit_of place{known.data(), high > digit_bits ? high - digit_bits : 0, high};
      const auto each = detail::transformed<binned<int>>(keys, place);
      primitive::tally_into(meanwhile, each, each + size, through, index_t{digits}, plain_counts{});
      primitive::scan(meanwhile, through, through + digits, through, inclusive<index_t>{}, plus<index_t>{});
      primitive::for_each(meanwhile, index_iterator(nth), index_iterator(nth + 1), learn_digit{place, through});
    }
    for (is_in_part part{known.data(), 0}; part.part < (room > nth + 1 ? 3 : 2); ++part.part) {
      primitive::partition_into(policy, items, items + size, nothing{},
                                tandem::make_tabulate_output_iterator(write_part<Output>{part, out, room}), nothing{},
                                discard_iterator<>(), part, disjoint{});
    }
  }
};

}  // namespace detail
TANDEM_NAMESPACE_END
