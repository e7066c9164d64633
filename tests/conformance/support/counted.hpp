// Checks calls with `up_to` by recording them once, and running them for many counts.
#pragma once

#include "replay.hpp"

#include <tandem/enqueue.hpp>

namespace test {

/// Checks that `steps(policy, bench, end)` does in a graph, where `end(range)` is `up_to`, what it does under `seq` on
/// ranges of that length. Items past the count must stay as they are.
template <class Steps, class Policy = decltype(tandem::device)>
void check_counted(Steps steps, const Policy& policy = tandem::device, int capacity = 21'011) {
  workbench bench(capacity);
  tandem::device_vector<long> count(1);
  const auto replay = test::record([&](tandem::native_stream stream) {
    steps(policy.on(stream), bench, [&](auto& range) { return tandem::up_to(range.end(), count.begin()); });
  });
  unsigned seed = 0;
  for (const int length : {capacity * 2 / 3, -5, 0, 1, 2, 1'025, capacity + 9}) {
    CAPTURE(length);
    bench.load(1 + seed++ % 2);
    count[0] = length;
    host_workbench expected(bench);
    steps(tandem::seq, expected, [&](auto& range) { return range.begin() + std::clamp(length, 0, capacity); });
    replay();
    const host_workbench found(bench);
    CHECK(found.results == expected.results);
    CHECK(same_items(found.items, expected.items));
    CHECK(same_items(found.others, expected.others));
    CHECK(same_items(found.out, expected.out));
    CHECK(same_items(found.other_out, expected.other_out));
  }
}

}  // namespace test
