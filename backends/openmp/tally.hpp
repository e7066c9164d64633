#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/tally.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// Each thread has counters of its own, so there are no more threads than the items repay.
template <class Policy, class Input, class Output, class Sums, if_indexable<Input> = 0>
Output tally_into(call<Policy>& call, Input first, Input last, Output out, index_t bins, Sums sums) {
  using Counter = typename Sums::counter;
  const index_t count = detail::counters_of<Sums>(bins);
  const index_t grain = count / chunks::least_size + 1;
  const chunks parts((last - first) / grain);
  if (parts.is_single()) return sequential::tally_into(call, first, last, out, bins, sums);

  const index_t stride = count + 128 / sizeof(Counter);  // No two threads share a cache line.
  const scratch_buffer<Counter, Policy> room(call.policy, stride * parts.count());
  Counter* const counters = room.data();
  parts.run([&](int chunk, index_t begin, index_t end) {
    const Input stop = end == parts.size() ? last : first + end * grain;
    sequential::fill_counters(first + begin * grain, stop, sums, counters + chunk * stride, count);
  });
  chunks(count).run([&, add = sequential::add_to_counters<Counter>{counters}](int, index_t begin, index_t end) {
    for (int chunk = 1; chunk < parts.count(); ++chunk) {
      for (index_t i = begin; i < end; ++i) add(i, counters[chunk * stride + i]);
    }
  });
  for (index_t bin = 0; bin < bins; ++bin) out = sequential::put(out, Sums::result(counters + bin * Sums::width));
  return out;
}

template <class Policy, class Input, class Sums, if_indexable<Input> = 0>
tally_result_t<Sums> tally(call<Policy>& call, Input first, Input last, Sums sums) {
  tally_result_t<Sums> result{};
  openmp::tally_into(call, first, last, &result, 1, sums);
  return result;
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
