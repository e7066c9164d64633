// A stable sort of numbers on the host, a byte at a time from the least significant.
#pragma once

#include <tandem/backends/sequential/scratch_items.hpp>
#include <tandem/utility/operation.hpp>

#include <cstring>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// Where it `exists`, gives each item an unsigned rank that orders it as `Compare` does.
template <class Key, class Compare>
struct radix_order {
  static constexpr bool exists = sorts_by_radix<Key, Compare>;
  using rank_type = unsigned_of_size<sizeof(Key)>;

  TANDEM_HOST_DEVICE static rank_type rank(const Key& key) {
    constexpr auto sign = static_cast<rank_type>(rank_type{1} << (8 * sizeof(Key) - 1));
    rank_type bits = 0;
    __builtin_memcpy(&bits, &key, sizeof(Key));
    if constexpr (std::is_floating_point_v<Key>) {
      if (__builtin_isnan(key)) return static_cast<rank_type>(-1);
      // Negation, unlike a complement, gives both zeros one rank.
      bits = static_cast<rank_type>((bits & sign) != 0 ? 0 - bits : bits | sign);
    } else if constexpr (std::is_signed_v<Key>) {
      bits ^= sign;
    }
    return operation_on<Compare, Key> == operation::greater ? static_cast<rank_type>(~std::uint64_t{bits}) : bits;
  }
};

template <class Key, class Value, class Compare>
struct radix_order<tuple<Key, Value>, on_keys<Compare>> : radix_order<Key, Compare> {
  template <class Item>
  static auto rank(const Item& item) {
    return radix_order<Key, Compare>::rank(tandem::get<0>(item));
  }
};

inline constexpr int radix = 256;

constexpr std::size_t digit_of(std::uint64_t rank, std::size_t place) { return (rank >> (8 * place)) % radix; }

/// Moves the items to `out` in the order of one digit, given how many have each value of it.
template <class Order, class Input, class Output>
void distribute(Input items, index_t size, Output out, std::size_t place, const index_t* counts) {
  index_t next[radix] = {};
  for (int digit = 1; digit < radix; ++digit) next[digit] = next[digit - 1] + counts[digit - 1];
  for (index_t i = 0; i < size; ++i) {
    const index_t position = next[sequential::digit_of(Order::rank(detail::item(items + i)), place)]++;
    detail::item(out + position) = sequential::take(items + i);
  }
}

/// `size` is positive, and `spare` has as many items.
template <class Order, class Iterator, class T>
void radix_sort(Iterator items, index_t size, T* spare) {
  constexpr std::size_t places = sizeof(typename Order::rank_type);
  index_t counts[places][radix] = {};
  for (index_t i = 0; i < size; ++i) {
    const auto rank = Order::rank(detail::item(items + i));
    for (std::size_t place = 0; place < places; ++place) ++counts[place][sequential::digit_of(rank, place)];
  }

  const auto any_rank = Order::rank(detail::item(items));
  bool is_in_spare = false;
  for (std::size_t place = 0; place < places; ++place) {
    const bool all_agree = counts[place][sequential::digit_of(any_rank, place)] == size;
    if (all_agree) continue;
    if (is_in_spare) {
      sequential::distribute<Order>(spare, size, items, place, counts[place]);
    } else {
      sequential::distribute<Order>(items, size, spare, place, counts[place]);
    }
    is_in_spare = !is_in_spare;
  }
  if (is_in_spare) sequential::move_items(spare, size, items);
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
