// What a scenario passes to its algorithm, for any kind of item.
#pragma once

#include "problem.hpp"

#include <tandem/algorithm/segments.hpp>
#include <tandem/enqueue.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/utility/functional.hpp>

namespace stress {

/// Converts between items and the numbers that they stand for.
template <class Item>
struct coding {
  TANDEM_HOST_DEVICE static Item encode(number value) { return Item(value); }
  TANDEM_HOST_DEVICE static number decode(const Item& item) { return static_cast<number>(item) & number_mask; }
};

/// Functors that do to an item what they do to its number.
template <class Item>
struct functors : coding<Item> {
  using coding<Item>::decode;
  using coding<Item>::encode;

  struct is_odd {
    TANDEM_HOST_DEVICE bool operator()(const Item& item) const { return decode(item) % 2 != 0; }
  };
  /// The two coarse relations ignore two bits, which then show whether an order was kept.
  struct coarse_less {
    TANDEM_HOST_DEVICE bool operator()(const Item& a, const Item& b) const { return decode(a) / 4 < decode(b) / 4; }
  };
  struct coarse_equal {
    TANDEM_HOST_DEVICE bool operator()(const Item& a, const Item& b) const { return decode(a) / 4 == decode(b) / 4; }
  };
  struct scrambled {
    TANDEM_HOST_DEVICE Item operator()(const Item& item) const { return encode(decode(item) * 5 + 1); }
  };
  struct scramble {
    template <class Reference>
    TANDEM_HOST_DEVICE void operator()(Reference&& item) const {
      item = scrambled{}(item);
    }
  };
  struct made {
    TANDEM_HOST_DEVICE Item operator()(std::int64_t position = 9) const { return encode(position * 3); }
  };
  struct sum {
    TANDEM_HOST_DEVICE Item operator()(const Item& a, const Item& b) const { return encode(decode(a) + decode(b)); }
  };
  /// Keeps the high bits of the first and adds the low bits: associative, but it does not commute.
  struct ordered_sum {
    TANDEM_HOST_DEVICE Item operator()(const Item& a, const Item& b) const {
      return encode((decode(a) & 0xFF'0000) | ((decode(a) + decode(b)) & 0xFFFF));
    }
  };
};

/// Functions of a segment and an index: one gives the item there plus the segment's number, and one stores that.
template <class Iterator, class Code = coding<tandem::iterator_value_t<Iterator>>>
struct with_segment {
  Iterator first;
  TANDEM_HOST_DEVICE auto operator()(std::int64_t segment, std::int64_t index) const {
    return Code::encode(Code::decode(first[index]) + static_cast<number>(segment));
  }
};
template <class Iterator>
struct add_segment {
  with_segment<Iterator> sum;
  TANDEM_HOST_DEVICE void operator()(std::int64_t segment, std::int64_t index) const {
    sum.first[index] = sum(segment, index);
  }
};

struct to_quarters {
  TANDEM_HOST_DEVICE float operator()(int index) const { return static_cast<float>(index % 16) / 4; }
};

/// The ranges of a problem whose arrays begin at `items` and `indices`.
template <class Iterator, class Item = tandem::iterator_value_t<Iterator>>
struct operands {
  operands(const problem& posed, Iterator items, int* indices)
      : n(posed.size),
        a(items + posed.a),
        a_end(a + n),
        b(items + posed.b),
        b_end(b + posed.second_size),
        c(items + posed.c),
        d(items + posed.d),
        x(items + posed.x),
        y(items + posed.y),
        a_or_x(posed.is_in_place ? a : x),
        c_or_x(posed.is_in_place ? c : x),
        map(indices + posed.map),
        offsets(indices + posed.offsets),
        offsets_end(offsets + posed.segment_count + 1),
        flags(indices + posed.flags),
        begins(indices + posed.begins),
        begins_end(begins + posed.bounds_count),
        ends(indices + posed.ends),
        found(indices + posed.found),
        value(coding<Item>::encode(posed.value)),
        seven(coding<Item>::encode(7)) {}

  /// The end of the first two thirds of `a`, as `up_to` and as a plain iterator.
  auto a_counted() const { return tandem::up_to(a_end, tandem::counting_iterator<int>(n - n / 3)); }
  Iterator a_cut() const { return a + (n - n / 3); }

  auto quarters() const { return tandem::make_transform_iterator(map, to_quarters{}); }

  auto a_with_segment() const {
    return with_segment<tandem::try_unwrap_contiguous_iterator_t<Iterator>>{tandem::try_unwrap_contiguous_iterator(a)};
  }
  auto adding_segment() const {
    return add_segment<tandem::try_unwrap_contiguous_iterator_t<Iterator>>{a_with_segment()};
  }

  auto by_offsets() const { return tandem::by_offsets(offsets, offsets_end); }
  auto by_bounds() const { return tandem::by_bounds(begins, begins_end, ends); }
  auto by_head_flags() const { return tandem::by_head_flags(flags); }

  int n;
  Iterator a, a_end, b, b_end, c, d, x, y, a_or_x, c_or_x;
  int *map, *offsets, *offsets_end, *flags, *begins, *begins_end, *ends, *found;
  Item value, seven;

  typename functors<Item>::is_odd is_odd;
  typename functors<Item>::coarse_less coarse_less;
  typename functors<Item>::coarse_equal coarse_equal;
  typename functors<Item>::scrambled scrambled;
  typename functors<Item>::scramble scramble;
  typename functors<Item>::made made;
  std::conditional_t<std::is_same_v<Item, number>, tandem::plus<>, typename functors<Item>::sum> sum;
  typename functors<Item>::ordered_sum ordered_sum;
};

}  // namespace stress
