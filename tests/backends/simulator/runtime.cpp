// What only the simulator can show of graphs, stream_vectors and devices, on the paths that CUDA takes.
#define TANDEM_HIP_USES_POOLS 1
#include <tandem/container/stream_vector.hpp>
#include <tandem/execution/devices.hpp>
#include <tandem/execution/graph.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace {

using vector = tandem::stream_vector<int>;

/// Returns the address of the scratch.
const void* copy_by_scratch(const vector& from, vector& to) {
  const vector staged = from;
  to = staged;
  return staged.data().get();
}

bool is_allocated(const void* address) { return hip_simulator::device_of(address) >= 0; }

void do_nothing() {}

}  // namespace

TEST_CASE("the scratch of a user's capture lasts until its last instance and launch are gone") {
  const tandem::stream stream;
  const vector from(stream, 100, 1);
  vector to(stream, 100);
  hipGraph_t graph = nullptr;
  REQUIRE(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) == hipSuccess);
  const void* scratch = copy_by_scratch(from, to);
  CHECK(copy_by_scratch(from, to) == scratch);
  REQUIRE(hipStreamEndCapture(stream, &graph) == hipSuccess);
  std::uint64_t in_nodes = 1;
  REQUIRE(hipDeviceGetGraphMemAttribute(0, hipGraphMemAttrReservedMemCurrent, &in_nodes) == hipSuccess);
  CHECK(in_nodes == 0);

  hipGraphExec_t instance = nullptr;
  REQUIRE(hipGraphInstantiate(&instance, graph, nullptr, nullptr, 0) == hipSuccess);
  REQUIRE(hipGraphDestroy(graph) == hipSuccess);
  REQUIRE(hipGraphLaunch(instance, stream) == hipSuccess);
  REQUIRE(hipGraphExecDestroy(instance) == hipSuccess);
  tandem::release_scratch();
  CHECK(is_allocated(scratch));
  CHECK(to.back() == 1);
  CHECK_FALSE(is_allocated(scratch));
}

TEST_CASE("a graph takes over a pool's block that is freed in it, and leaves a vector that outlives the recording") {
  const tandem::stream stream;
  vector items(stream, 2, 5);
  const void* old_block = items.data().get();
  {
    const tandem::graph graph(stream, [&] { items.resize(4, 6); });
    graph.launch(stream);
    CHECK(is_allocated(old_block));
  }
  CHECK_FALSE(is_allocated(old_block));
  CHECK(items[1] == 5);
  CHECK(items[3] == 6);
}

TEST_CASE("a recording that runs out of memory leaks nothing") {
  const tandem::stream stream;
  const vector from(stream, 100, 1);
  vector to(stream, 100);
  stream.synchronize();
  tandem::release_scratch();
  const std::size_t live = hip_simulator::live_allocations();
  const auto work = [&] {
    const vector first = from;
    hip_simulator::fail_allocations_from(1);
    copy_by_scratch(first, to);
  };
  CHECK_THROWS_AS(tandem::graph(stream, work), std::bad_alloc);
  hip_simulator::fail_allocation(0);
  CHECK(hip_simulator::live_allocations() == live);
}

TEST_CASE("a recording that a call of the runtime has spoiled throws, and leaks nothing") {
  const tandem::stream stream;
  const void* scratch = nullptr;
  const auto work = [&] {
    const vector items(stream, 100);
    scratch = items.data().get();
    CHECK(hipStreamSynchronize(stream) != hipSuccess);
  };
  CHECK_THROWS_WITH(tandem::graph(stream, work), Catch::Matchers::ContainsSubstring("cannot end the capture"));
  tandem::release_scratch();
  CHECK_FALSE(is_allocated(scratch));
}

TEST_CASE("a stream_vector's members, events and launches do not wait") {
  const tandem::stream one;
  const tandem::stream two;
  vector result(two);
  const tandem::graph graph(one, [&] { const vector unused(one, 10, 1); });
  const std::size_t launches = hip_simulator::launch_count();
  {
    vector items(one, 100, 1);
    items.assign(200, 2);
    items.resize(1'000, 3);
    graph.launch(one);
    result = vector(items);
    vector other(two);
    other = items;
  }
  CHECK(hip_simulator::launch_count() == launches);
  CHECK(result.back() == 3);
  CHECK(hip_simulator::launch_count() > launches);
}

TEST_CASE("graphs and events outlive their streams on a HIP whose own waits would read those") {
  hip_simulator::set_version(60200000);
  const tandem::stream stream;
  vector items(stream, 1);
  stream.synchronize();
  tandem::event done;
  {
    const tandem::graph graph(stream, [&] { items.assign(1, 4); });
    const tandem::stream brief;
    graph.launch(brief);
    done.record(brief);
  }
  done.synchronize();
  CHECK(items[0] == 4);
  hip_simulator::set_version(HIP_VERSION);
}

TEST_CASE("check_launch throws a failed launch once") {
  hipLaunchKernelGGL(do_nothing, dim3(1), dim3(1), 0, nullptr);
  CHECK_NOTHROW(tandem::check_launch());
  hipLaunchKernelGGL(do_nothing, dim3(1), dim3(5'000), 0, nullptr);
  CHECK_THROWS_WITH(tandem::check_launch(), Catch::Matchers::ContainsSubstring("hipErrorInvalidConfiguration"));
  CHECK_NOTHROW(tandem::check_launch());
}

TEST_CASE("devices are counted and chosen, and a graph may be destroyed while another is current") {
  hip_simulator::set_device_count(0);
  CHECK(tandem::device_count() == 0);
  CHECK_THROWS_AS(tandem::current_device(), tandem::system_error);
  hip_simulator::set_device_count(2);
  CHECK(tandem::device_count() == 2);
  const void* scratch = nullptr;
  {
    tandem::set_device(1);
    const tandem::stream stream;
    const tandem::graph graph(stream, [&] { scratch = vector(stream, 10).data().get(); });
    CHECK(hip_simulator::device_of(scratch) == 1);
    graph.launch(stream);
    tandem::set_device(0);
  }
  CHECK_FALSE(is_allocated(scratch));
  CHECK(tandem::current_device() == 0);
  hip_simulator::set_device_count(1);
}
