// Ordinary algorithms in a graph: under `device_nosync` they replay, and one that has to wait says what to use.
#include <tandem/tandem.hpp>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "../support/replay.hpp"

namespace {

/// Checks that `steps(policy, bench)` does in a graph what it does under `seq`.
template <class Steps>
void check_captured(Steps steps) {
  test::check_replays(
      [&](test::workbench& b, tandem::native_stream stream) { steps(tandem::device_nosync.on(stream), b); },
      [&](test::host_workbench& b) { steps(tandem::seq, b); }, {12'001});
}

}  // namespace

TEST_CASE("elementwise algorithms replay on new data", "[primitive]") {
  check_captured([](auto on, auto& b) {
    tandem::fill(on, b.results.begin(), b.results.end(), 3);
    tandem::copy(on, b.items.begin(), b.items.end(), b.out.begin());
    tandem::gather(on, b.others.begin(), b.others.end(), b.items.begin(), b.other_out.begin());
    tandem::replace(on, b.out.begin(), b.out.end(), 7, -7);
    tandem::reverse(on, b.out.begin(), b.out.end());
    tandem::adjacent_difference(on, b.items.begin(), b.items.end(), b.items.begin());
    tandem::shuffle(on, b.others.begin(), b.others.end(), tandem::default_random_engine(5));
  });
}

TEST_CASE("scans and reductions into memory replay on new data", "[primitive]") {
  check_captured([](auto on, auto& b) {
    tandem::exclusive_scan(on, b.items.begin(), b.items.end(), b.out.begin());
    tandem::inclusive_scan_by_key(on, b.others.begin(), b.others.end(), b.items.begin(), b.other_out.begin());
    tandem::reduce_into(on, b.items.begin(), b.items.end(), b.results.begin());
  });
}

TEST_CASE("sorts, merges and searches replay on new data", "[primitive]") {
  check_captured([](auto on, auto& b) {
    const auto middle = b.items.begin() + 5'000;
    tandem::sort(on, b.items.begin(), middle);
    tandem::stable_sort(on, middle, b.items.end(), test::by_tens{});
    tandem::merge(on, b.items.begin(), middle, middle, b.items.end(), b.out.begin(), test::by_tens{});
    tandem::lower_bound(on, b.items.begin(), middle, b.others.begin(), b.others.end(), b.other_out.begin());
  });
}

TEST_CASE("segmented algorithms replay on new segments", "[primitive]") {
  check_captured([](auto on, auto& b) {
    tandem::exclusive_scan(on, b.others.begin(), b.others.begin() + 4'000, b.others.begin());
    const auto segments = tandem::by_offsets(b.others.begin(), b.others.begin() + 4'000);
    tandem::segmented_inclusive_scan(on, b.items.begin(), b.items.end(), segments, b.out.begin());
    tandem::segmented_reduce(on, b.items.begin(), b.items.end(), segments, b.other_out.begin(), 1);
    tandem::segmented_sort(on, b.items.begin(), b.items.end(), segments);
  });
}

TEST_CASE("a call that has to wait throws during a capture, and leaves the graph whole") {
  tandem::device_vector<int> items(1'000, 1);
  const auto first = items.begin(), last = items.end();
  std::vector<std::string> messages;
  const auto replay = test::record([&](tandem::native_stream stream) {
    const auto blocking = tandem::device.on(stream);
    const auto nosync = tandem::device_nosync.on(stream);
    const std::vector<std::function<void()>> calls{
        [&] { tandem::fill(blocking, first, last, 9); },
        [&] { tandem::copy(blocking, first, first + 1, first + 1); },
        [&] { tandem::adjacent_difference(blocking, first, last, first); },
        [&] { tandem::reduce(nosync, first, last); },
        [&] { tandem::stable_partition(nosync, first, last, test::is_odd{}); },
        [&] { tandem::lower_bound(nosync, first, last, 1); }};
    for (const auto& call : calls) {
      try {
        call();
      } catch (const tandem::system_error& error) {
        messages.emplace_back(error.what());
      }
    }
    tandem::exclusive_scan(nosync, first, last, first);
  });
  REQUIRE(messages.size() == 6);
  CHECK(messages[3].find("tandem::reduce: cannot wait") == 0);
  for (const std::string& message : messages)
    CHECK(message.find("device_nosync, or tandem::enqueue") != std::string::npos);
  replay();
  CHECK(items.back() == 999);
}

TEST_CASE("set operations and the other calls have enqueue forms, which wait under no policy") {
  test::check_replays(
      [](test::workbench& b, tandem::native_stream stream) {
        const auto on = tandem::device.on(stream);
        const auto first = b.items.begin(), middle = first + b.items.size() / 3, last = b.items.end();
        const auto values = b.others.begin(), count = b.results.begin();
        tandem::enqueue::sort(on, first, middle);
        tandem::enqueue::sort(on, middle, last);
        tandem::enqueue::set_union_by_key(on, first, middle, middle, last, values, values, b.out.begin(),
                                          b.other_out.begin(), count);
        tandem::enqueue::set_difference(on, middle, last, first, middle, values, count + 1);
        tandem::enqueue::reverse(on, first, last);
      },
      [](test::host_workbench& b) {
        const auto first = b.items.begin(), middle = first + b.items.size() / 3, last = b.items.end();
        const auto values = b.others.begin(), out = b.out.begin();
        std::sort(first, middle);
        std::sort(middle, last);
        b.results[0] =
            tandem::set_union_by_key(first, middle, middle, last, values, values, out, b.other_out.begin()).first - out;
        b.results[1] = std::set_difference(middle, last, first, middle, values) - values;
        std::reverse(first, last);
      },
      {0, 1, 12'001});
}

TEST_CASE("copies of pinned memory are captured and enqueued") {
  using pinned = tandem::universal_host_pinned_vector<int>;
  pinned input(1'000, 3), output(1'000);
  const auto on_host = [](pinned& items) { return tandem::pointer<int, tandem::host_system_tag>(items.data().get()); };
  tandem::device_vector<int> items(1'000);
  const auto replay = test::record([&](tandem::native_stream stream) {
    tandem::copy_n(tandem::device_nosync.on(stream), on_host(input), 1'000, items.begin());
    tandem::enqueue::copy(tandem::device.on(stream), items.begin(), items.end(), on_host(output));
  });
  input.back() = 7;
  replay();
  CHECK(output.front() == 3);
  CHECK(output.back() == 7);
}

#if TANDEM_HAS_GPU
TEST_CASE("a copy of pageable memory throws where it cannot wait, and waits elsewhere") {
  tandem::device_vector<int> items(1'000, 1);
  std::vector<int> pageable(1'000);
  const auto says_pageable = Catch::Matchers::ContainsSubstring("cannot copy pageable memory");
  CHECK_THROWS_WITH(tandem::enqueue::copy(items.begin(), items.end(), pageable.begin()), says_pageable);
  CHECK_THROWS_WITH(tandem::enqueue::copy(tandem::device, pageable.begin(), pageable.end(), items.begin()),
                    says_pageable);
  test::record([&](tandem::native_stream stream) {
    CHECK_THROWS_WITH(tandem::copy(tandem::device_nosync.on(stream), items.begin(), items.end(), pageable.begin()),
                      says_pageable);
  })();
  CHECK(pageable.back() == 0);
  tandem::copy(tandem::device_nosync, items.begin(), items.end(), pageable.begin());
  CHECK(pageable.back() == 1);
}
#endif
