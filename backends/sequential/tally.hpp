#pragma once

#include <tandem/backends/common/bins.hpp>
#include <tandem/backends/sequential/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

template <class Counter>
struct add_to_counters {
  Counter* counters;
  TANDEM_HOST_DEVICE void operator()(index_t number, Counter value) const {
    counters[number] = detail::wrapped_sum(counters[number], value);
  }
};

/// Overwrites `count` counters with the range's sums.
TANDEM_ANY_SPACE
template <class Input, class Sums, class Counter>
TANDEM_HOST_DEVICE void fill_counters(Input first, Input last, Sums sums, Counter* counters, index_t count) {
  for (index_t i = 0; i < count; ++i) counters[i] = 0;
  add_to_counters<Counter> add{counters};
  for (; first != last; ++first) {
    const auto item = detail::value_at(first);
    if (item.bin != no_bin) sums.take(item, add);
  }
  sums.flush(add);
}

TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Sums>
TANDEM_HOST_DEVICE Output tally_into(call<Policy>& call, Input first, Input last, Output out, index_t bins, Sums sums) {
  const scratch_buffer<typename Sums::counter, Policy> counters(call.policy, detail::counters_of<Sums>(bins));
  sequential::fill_counters(first, last, sums, counters.data(), bins * Sums::width);
  for (index_t bin = 0; bin < bins; ++bin)
    out = sequential::put(out, Sums::result(counters.data() + bin * Sums::width));
  return out;
}

TANDEM_ANY_SPACE
template <class Policy, class Input, class Sums>
TANDEM_HOST_DEVICE tally_result_t<Sums> tally(call<Policy>&, Input first, Input last, Sums sums) {
  typename Sums::counter counters[Sums::width];
  sequential::fill_counters(first, last, sums, counters, Sums::width);
  return Sums::result(counters);
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
