#include <tandem/algorithm/fill.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/container/temporary_array.hpp>
#include <tandem/execution/graph.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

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
