// A graph that the user captures has no allocation nodes, and so none of their limits.
#include <tandem/algorithm/scan.hpp>
#include <tandem/container/device_vector.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <chrono>
#include <thread>

namespace {

bool is_allocated(const void* address) { return tandem::detail::device::allocation_at(address).has_value(); }

/// The runtime tells of a graph's end on a thread of its own.
bool goes_back(const void* scratch) {
  for (int tries = 0; tries < 1'000 && is_allocated(scratch); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    tandem::release_scratch();
  }
  return !is_allocated(scratch);
}

}  // namespace

TEST_CASE("a captured graph can be cloned, nested and instantiated twice, and its scratch goes with the last copy") {
  constexpr int size = 1 << 20;
  const tandem::device_vector<int> ones(size, 1);
  tandem::device_vector<int> sums(size);
  const tandem::stream stream;
  const auto policy = tandem::device_nosync.on(stream);

  cudaGraph_t graph = nullptr;
  REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
  const auto scratch = tandem::get_temporary_buffer<int>(policy, size).first;
  tandem::inclusive_scan(policy, ones.begin(), ones.end(), scratch.get());
  tandem::copy(policy, scratch.get(), scratch.get() + size, sums.begin());
  tandem::return_temporary_buffer(policy, scratch, size);
  // This one finds the first one's scratch idle.
  tandem::exclusive_scan(policy, ones.begin(), ones.end() - 1, sums.begin());
  REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);

  cudaGraph_t clone = nullptr;
  cudaGraph_t parent = nullptr;
  cudaGraphNode_t child = nullptr;
  REQUIRE(cudaGraphClone(&clone, graph) == cudaSuccess);
  REQUIRE(cudaGraphCreate(&parent, 0) == cudaSuccess);
  REQUIRE(cudaGraphAddChildGraphNode(&child, parent, nullptr, 0, graph) == cudaSuccess);
  const std::array<cudaGraph_t, 4> sources{graph, graph, clone, parent};
  std::array<cudaGraphExec_t, 4> instances{};
  for (std::size_t i = 0; i < sources.size(); ++i)
    REQUIRE(cudaGraphInstantiate(&instances[i], sources[i], 0) == cudaSuccess);
  for (cudaGraph_t source : {graph, clone, parent}) REQUIRE(cudaGraphDestroy(source) == cudaSuccess);

  for (cudaGraphExec_t instance : instances) {
    tandem::release_scratch();
    REQUIRE(is_allocated(scratch.get()));
    tandem::fill(policy, sums.begin(), sums.end(), 0);
    REQUIRE(cudaGraphLaunch(instance, stream) == cudaSuccess);
    REQUIRE(cudaGraphExecDestroy(instance) == cudaSuccess);
    stream.synchronize();
    CHECK(sums[size - 2] == size - 2);
    CHECK(sums.back() == size);
  }
  CHECK(goes_back(scratch.get()));
}
