// The length of a range, which the host may not know.
#pragma once

#include <tandem/iterator/traits.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

#ifndef TANDEM_SPLIT_SIZE
/// The most items that one vendor's call, or one turn of a grid, may take, and the size from which the paths for long
/// ranges apply at the latest. Tests lower it, to cross the seams cheaply.
#define TANDEM_SPLIT_SIZE INT64_MAX
#endif

TANDEM_HOST_DEVICE constexpr index_t limited(index_t items) {
  return items < TANDEM_SPLIT_SIZE ? items : TANDEM_SPLIT_SIZE;
}

/// A length that only the device can read: `*missing` less than `whole`, and then halved `halvings` times. Counting
/// from the end lets one number in memory cut a range, and the ranges that a body derives from it.
struct device_size {
  index_t whole;
  const index_t* missing = nullptr;
  int halvings = 0;

  TANDEM_HOST_DEVICE explicit operator index_t() const {
    const index_t left = whole - (missing != nullptr ? *missing : 0);
    return left > 0 ? left >> halvings : 0;
  }
  device_size operator>>(int bits) const { return {whole, missing, halvings + bits}; }
};

template <class Size>
inline constexpr bool is_on_device = std::is_same_v<Size, device_size>;

/// The end of a range that lacks its last `*missing` items.
template <class Iterator>
struct cut_end {
  Iterator whole;
  const index_t* missing;
};

/// The most that a length can be.
inline index_t capacity_of(index_t size) { return size; }
inline index_t capacity_of(const device_size& size) { return size.whole >> size.halvings; }

template <class Iterator>
index_t size_of(const Iterator& first, const Iterator& last) {
  return last - first;
}
template <class Iterator>
device_size size_of(const Iterator& first, const cut_end<Iterator>& last) {
  return {last.whole - first, last.missing};
}

/// The inverse of `size_of`.
template <class Iterator>
Iterator end_of(const Iterator& first, index_t size) {
  return first + size;
}
template <class Iterator>
cut_end<Iterator> end_of(const Iterator& first, const device_size& size) {
  return {first + size.whole, size.missing};
}

namespace gpu {
using detail::capacity_of, detail::end_of, detail::limited, detail::size_of;
}  // namespace gpu

}  // namespace detail
TANDEM_NAMESPACE_END
