// Checks calls that never wait by recording them on one set of data, and running them on others.
#pragma once

#include "graph.hpp"
#include "probes.hpp"

namespace test {

/// What a recorded call works on: it may change all of these, and `results` takes its counts and positions.
struct workbench {
  explicit workbench(std::size_t size) : items(size), others(size), out(size), other_out(size) {}

  void load(unsigned seed) {
    // Assigning a vector could move it, and a graph keeps addresses.
    const auto copy = [&](const std::vector<int>& from, auto& to) {
      tandem::copy(from.begin(), from.end(), to.begin());
    };
    std::vector<int> drawn = test::random_items(items.size(), 0, seed == 3 ? 0 : 40, seed);
    if (seed == 2) std::sort(drawn.begin(), drawn.end());
    copy(drawn, items);
    copy(test::random_items(items.size(), 0, seed == 3 ? 0 : 3, seed + 10), others);
    for (auto* output : {&out, &other_out, &results}) copy(std::vector<int>(output->size(), -1), *output);
  }

  tandem::device_vector<int> items;
  tandem::device_vector<int> others;
  tandem::device_vector<int> out;
  tandem::device_vector<int> other_out;
  tandem::device_vector<int> results = tandem::device_vector<int>(32);
};

/// The same on the host, where `seq` gives what to expect.
struct host_workbench {
  explicit host_workbench(const workbench& from)
      : items(to_host(from.items)),
        others(to_host(from.others)),
        out(to_host(from.out)),
        other_out(to_host(from.other_out)),
        results(to_host(from.results)) {}

  std::vector<int> items;
  std::vector<int> others;
  std::vector<int> out;
  std::vector<int> other_out;
  std::vector<int> results;
};

/// Records `enqueue(bench, stream)`, and checks on random, sorted and constant items that it does what `expect` does.
inline void check_replays(const std::function<void(workbench&, tandem::native_stream)>& enqueue,
                          const std::function<void(host_workbench&)>& expect,
                          const std::vector<std::size_t>& sizes = {0, 1, 30'011}) {
  for (const std::size_t size : sizes) {
    workbench bench(size);
    const auto replay = test::record([&](tandem::native_stream stream) { enqueue(bench, stream); });
    for (const unsigned seed : {1, 2, 3}) {
      CAPTURE(size, seed);
      bench.load(seed);
      host_workbench expected(bench);
      expect(expected);
      replay();
      const host_workbench found(bench);
      CHECK(found.results == expected.results);
      CHECK(same_items(found.items, expected.items));
      CHECK(same_items(found.others, expected.others));
      CHECK(same_items(found.out, expected.out));
      CHECK(same_items(found.other_out, expected.other_out));
    }
  }
}

}  // namespace test
