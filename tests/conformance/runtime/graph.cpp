#include <tandem/container/device_vector.hpp>
#include <tandem/execution/event.hpp>
#include <tandem/execution/graph.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "../support/graph.hpp"

namespace {

namespace device = tandem::detail::device;
using Catch::Matchers::ContainsSubstring;

/// Moves each item one place towards the front, by way of the policy's scratch, whose address it returns.
template <class Policy>
const void* rotate(Policy policy, tandem::device_vector<int>& items) {
  const std::size_t rest = items.size() - 1;
  const tandem::detail::scratch_buffer<int, Policy> scratch(policy, static_cast<std::ptrdiff_t>(items.size()));
  const tandem::native_stream stream = tandem::detail::stream_of(policy);
  device::copy_bytes(scratch.data(), items.data().get(), items.size() * sizeof(int), stream);
  device::copy_bytes(items.data().get(), scratch.data() + 1, rest * sizeof(int), stream);
  device::copy_bytes(items.data().get() + rest, scratch.data(), sizeof(int), stream);
  return scratch.data();
}

struct recording {
  tandem::device_vector<int> items{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  tandem::stream stream;

  const void* step() { return rotate(tandem::device_nosync.on(stream), items); }

  int steps_done() {
    stream.synchronize();
    return items[0];
  }
};

}  // namespace

TEST_CASE_METHOD(recording, "a graph records its calls once, and runs them at each launch") {
  int recordings = 0;
  const tandem::graph graph(stream, [&] {
    ++recordings;
    step();
    step();
  });
  CHECK(steps_done() == 0);
  graph.launch(stream);
  CHECK(steps_done() == 2);
  // Other calls come and go, and leave the graph's scratch alone.
  step();
  tandem::release_scratch();
  graph.launch(stream);
  CHECK(steps_done() == 5);
  CHECK(recordings == 1);
}

TEST_CASE_METHOD(recording, "launches on other streams take turns, and outlast those streams and the graph") {
  {
    tandem::graph graph;
    graph = tandem::graph(stream, [&] { step(); });
    for (int launch = 0; launch < 6; ++launch) graph.launch(tandem::stream());
    graph.launch({});
  }
  CHECK(items == std::vector<int>{7, 8, 9, 0, 1, 2, 3, 4, 5, 6});
}

TEST_CASE_METHOD(recording, "calls on other streams run at once, and may be another graph's") {
  const tandem::stream other;
  tandem::graph inner;
  const tandem::graph outer(stream, [&] {
    step();
    rotate(tandem::device.on(other), items);
    other.synchronize();
    CHECK(items[0] == 1);
    inner = tandem::graph(other, [&] {
      rotate(tandem::device_nosync.on(other), items);
      rotate(tandem::device_nosync.on(other), items);
      step();
    });
  });
  outer.launch(stream);
  CHECK(steps_done() == 3);
  inner.launch(stream);
  CHECK(steps_done() == 5);
}

TEST_CASE_METHOD(recording, "what no graph can hold throws, and the recording goes on") {
  const tandem::graph empty(stream, [] {});
  tandem::event event;
  event.record(stream);
  const tandem::graph graph(stream, [&] {
    CHECK_THROWS_WITH(stream.synchronize(), ContainsSubstring("cannot wait for a stream that is being captured"));
    CHECK_THROWS_WITH(event.record(stream), ContainsSubstring("cannot use an event"));
    CHECK_THROWS_WITH(stream.wait(event), ContainsSubstring("cannot use an event"));
    CHECK_THROWS_WITH(empty.launch(stream), ContainsSubstring("cannot launch a graph on a stream"));
    CHECK_THROWS_AS(tandem::graph(stream, [] {}), tandem::system_error);
    step();
  });
  empty.launch(stream);
  graph.launch(stream);
  CHECK(steps_done() == 1);
}

TEST_CASE_METHOD(recording, "an exception ends a recording, of which nothing runs") {
  const auto failing = [&] {
    step();
    throw std::domain_error("the user's");
  };
  CHECK_THROWS_AS(tandem::graph(stream, failing), std::domain_error);
  CHECK(steps_done() == 0);
  step();
  CHECK(steps_done() == 1);
}

TEST_CASE_METHOD(recording, "a graph needs a stream to record, and a recording to launch") {
  CHECK_THROWS_WITH(tandem::graph({}, [] {}), ContainsSubstring("default stream"));
  CHECK_THROWS_AS(tandem::graph().launch(stream), std::invalid_argument);
}

#if TANDEM_HAS_GPU
TEST_CASE_METHOD(recording, "a graph's calls share their scratch, which goes with it") {
  const void* scratch = nullptr;
  {
    const tandem::graph graph(stream, [&] {
      scratch = step();
      CHECK(step() == scratch);
    });
    tandem::release_scratch();
    CHECK(device::allocation_at(scratch).has_value());
    graph.launch(stream);
  }
  CHECK_FALSE(device::allocation_at(scratch).has_value());
  CHECK(items[0] == 2);
}

TEST_CASE_METHOD(recording, "a capture of the user's owns its scratch too") {
  const auto replay = test::capture([&](tandem::native_stream captured) {
    for (int turn = 0; turn < 2; ++turn) rotate(tandem::device_nosync.on(captured), items);
  });
  replay();
  tandem::release_scratch();
  replay();
  CHECK(items[0] == 4);
}
#else
TEST_CASE_METHOD(recording, "a graph keeps no scratch that an allocator has freed") {
  const tandem::graph graph(stream, [&] { rotate(tandem::device_nosync(std::allocator<char>()).on(stream), items); });
  const std::vector<char> in_its_place(items.size() * sizeof(int) + alignof(int) - 1, 1);
  graph.launch(stream);
  CHECK(steps_done() == 1);
  CHECK(in_its_place == std::vector<char>(in_its_place.size(), 1));
}
#endif
