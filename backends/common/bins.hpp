// What the primitive `tally` takes: amounts that know their bins, and a way to add them up.
#pragma once

#include <tandem/backends/common/options.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

inline constexpr index_t no_bin = -1;

template <class Amount>
struct binned {
  index_t bin;
  Amount amount;
};

/// Adds each amount to its bin's counter. Every way of summing has these members, and each thread makes its own.
template <class Counter, class Partial = Counter>
struct plain_sums {
  using counter = Counter;
  using partial = Partial;         // Holds what 2^32 - 1 items add to a counter.
  static constexpr int width = 1;  // Counters for each bin.

  /// Calls `add(counter's number, value)`, now or at the latest in `flush`.
  template <class Amount, class Add>
  TANDEM_HOST_DEVICE void take(binned<Amount> item, Add& add) {
    add(item.bin, static_cast<Partial>(item.amount));
  }
  template <class Add>
  TANDEM_HOST_DEVICE void flush(Add&) {}

  TANDEM_HOST_DEVICE static Counter result(const Counter* of_bin) { return *of_bin; }
};

using plain_counts = plain_sums<index_t, std::uint32_t>;

/// Integers wrap, as they do in atomic operations, so the order of the additions does not matter.
template <class T>
TANDEM_HOST_DEVICE T wrapped_sum(T a, T b) {
  using wrapping = std::conditional_t<std::is_integral_v<T>, unsigned_of_size<sizeof(T)>, T>;
  return static_cast<T>(static_cast<wrapping>(a) + static_cast<wrapping>(b));
}

/// How many counters the bins have. It saturates, so that the allocation fails.
template <class Sums>
TANDEM_HOST_DEVICE index_t counters_of(index_t bins) {
  return detail::clamp<index_t>(bins, 0, INT64_MAX / 2 / Sums::width) * Sums::width;
}

template <class Sums>
using tally_result_t = decltype(Sums::result(nullptr));

}  // namespace detail
TANDEM_NAMESPACE_END
