// Work runs as late as HIP's rules allow, and no later.
#include <hip/hip_runtime.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <hip_simulator.hpp>
#include <set>
#include <string>
#include <thread>

namespace {

__global__ void append(std::string* log, char letter) { *log += letter; }
__global__ void add_one(int* value) { ++*value; }

class Streams {
 public:
  Streams() {
    hipStreamCreateWithFlags(&first, hipStreamNonBlocking);
    hipStreamCreateWithFlags(&second, hipStreamNonBlocking);
    hipStreamCreate(&blocking);
    hipEventCreate(&event);
    hipMalloc(&device, sizeof(int));
    hipHostMalloc(&pinned, sizeof(int));
  }

  ~Streams() {
    hipDeviceReset();
    hip_simulator::set_version(HIP_VERSION);
  }

  /// Enqueues a kernel that adds `letter` to the log.
  void note(hipStream_t stream, char letter) { hipLaunchKernelGGL(append, 1, 1, 0, stream, &log, letter); }

  std::string log_after(hipStream_t stream) {
    REQUIRE(hipStreamSynchronize(stream) == hipSuccess);
    return log;
  }

  std::string log;
  hipStream_t first = nullptr;
  hipStream_t second = nullptr;
  hipStream_t blocking = nullptr;
  hipEvent_t event = nullptr;
  int* device = nullptr;
  int* pinned = nullptr;
};

}  // namespace

TEST_CASE_METHOD(Streams, "a wait runs its stream's work in order, and no other's") {
  note(first, 'a');
  note(second, 'x');
  note(first, 'b');
  CHECK(log.empty());
  CHECK(log_after(first) == "ab");
  CHECK(log_after(nullptr) == "ab");
  CHECK(hipDeviceSynchronize() == hipSuccess);
  CHECK(log == "abx");
}

TEST_CASE_METHOD(Streams, "streams take turns in an order that the seed fixes") {
  const auto order = [&](unsigned seed) {
    hip_simulator::set_seed(seed);
    log.clear();
    for (const char letter : {'a', 'b'}) note(first, letter);
    for (const char letter : {'x', 'y'}) note(second, letter);
    hipDeviceSynchronize();
    return log;
  };
  std::set<std::string> orders;
  for (unsigned seed = 0; seed < 64; ++seed) {
    orders.insert(order(seed));
    CHECK(order(seed) == order(seed));
  }
  CHECK(orders == std::set<std::string>{"abxy", "axby", "axyb", "xaby", "xayb", "xyab"});
}

TEST_CASE_METHOD(Streams, "the legacy stream and the blocking ones follow each other") {
  hipStream_t other = GENERATE(false, true) ? hipStreamPerThread : blocking;
  note(first, 'n');
  note(other, 'a');
  note(nullptr, 'b');
  note(other, 'c');
  note(nullptr, 'd');
  CHECK(log_after(other) == "abc");
  note(other, 'e');
  CHECK(log_after(nullptr) == "abcde");
}

TEST_CASE_METHOD(Streams, "each thread has a stream of its own, which follows no other blocking one") {
  std::thread([&] { note(hipStreamPerThread, 'a'); }).join();
  note(blocking, 'b');
  note(hipStreamPerThread, 'c');
  CHECK(log_after(hipStreamPerThread) == "c");
  CHECK(log_after(blocking) == "cb");
  CHECK(log_after(nullptr) == "cba");
}

TEST_CASE_METHOD(Streams, "a stream waits for the work before an event's latest record") {
  note(first, 'a');
  CHECK(hipEventRecord(event, first) == hipSuccess);
  note(first, 'b');
  CHECK(hipStreamWaitEvent(second, event, 0) == hipSuccess);
  CHECK(hipEventRecord(event, first) == hipSuccess);
  note(first, 'c');
  note(second, 'x');
  CHECK(log_after(second) == "ax");
  CHECK(hipEventSynchronize(event) == hipSuccess);
  CHECK(log == "axb");
}

TEST_CASE_METHOD(Streams, "a query runs nothing at first, but a loop of them ends") {
  float milliseconds = 0;
  CHECK(hipEventQuery(event) == hipSuccess);
  note(first, 'a');
  hipEventRecord(event, first);
  note(first, 'b');
  CHECK(hipEventElapsedTime(&milliseconds, event, event) == hipErrorNotReady);
  CHECK(hipEventQuery(event) == hipErrorNotReady);
  CHECK(hipStreamQuery(first) == hipErrorNotReady);
  CHECK(log.empty());
  while (hipEventQuery(event) == hipErrorNotReady) continue;
  CHECK(log == "a");
  while (hipStreamQuery(first) == hipErrorNotReady) continue;
  CHECK(log == "ab");
}

TEST_CASE_METHOD(Streams, "from HIP 6.2, a query spoils a capture that began after the event's record") {
  const int version = GENERATE(60100000, 60200000);
  hip_simulator::set_version(version);
  hipGraph_t graph = nullptr;
  hipEventRecord(event, first);
  hipStreamSynchronize(first);
  hipStreamBeginCapture(first, hipStreamCaptureModeRelaxed);
  CHECK(hipEventQuery(event) == (version < 60200000 ? hipSuccess : hipErrorCapturedEvent));
  CHECK(hipStreamEndCapture(first, &graph) == (version < 60200000 ? hipSuccess : hipErrorStreamCaptureInvalidated));
  hipGraphDestroy(graph);
}

TEST_CASE_METHOD(Streams, "a copy reads pageable memory at once, and pinned memory in its turn") {
  int pageable = 1;
  note(first, 'a');
  hipMemcpyAsync(device, &pageable, sizeof(int), hipMemcpyDefault, first);
  pageable = 2;
  CHECK(log.empty());
  hipMemcpyAsync(&pageable, device, sizeof(int), hipMemcpyDefault, first);
  CHECK(pageable == 1);
  CHECK(log == "a");

  *pinned = 3;
  hipMemcpyAsync(device, pinned, sizeof(int), hipMemcpyDefault, first);
  hipLaunchKernelGGL(add_one, 1, 1, 0, first, device);
  hipMemcpyAsync(pinned, device, sizeof(int), hipMemcpyDefault, first);
  *pinned = 10;
  hipStreamSynchronize(first);
  CHECK(*pinned == 11);
}

TEST_CASE_METHOD(Streams, "a synchronous copy or fill waits only if it involves the host") {
  int* other = nullptr;
  hipMalloc(&other, sizeof(int));
  note(nullptr, 'a');
  hipMemset(other, 0, sizeof(int));
  hipMemcpy(device, other, sizeof(int), hipMemcpyDefault);
  CHECK(log.empty());
  hipMemcpy(pinned, device, sizeof(int), hipMemcpyDefault);
  CHECK(*pinned == 0);
  CHECK(log == "a");
  hipMemset(pinned, 1, sizeof(int));
  CHECK(*pinned == 0x01010101);
}

TEST_CASE_METHOD(Streams, "a free waits for all work on its device") {
  note(first, 'a');
  CHECK(hipFree(nullptr) == hipSuccess);
  CHECK(log.empty());
  CHECK(hipFree(device) == hipSuccess);
  CHECK(log == "a");
  note(second, 'b');
  CHECK(hipHostFree(pinned) == hipSuccess);
  CHECK(log == "ab");
}

TEST_CASE_METHOD(Streams, "a destroyed stream leaves its work pending, and its handle to the next") {
  note(first, 'a');
  hipStream_t next = nullptr;
  CHECK(hipStreamDestroy(first) == hipSuccess);
  CHECK(hipStreamCreateWithFlags(&next, hipStreamNonBlocking) == hipSuccess);
  CHECK(next == first);
  note(next, 'x');
  CHECK(log_after(next) == "x");
  hipDeviceSynchronize();
  CHECK(log == "xa");
}

TEST_CASE_METHOD(Streams, "a pool's memory comes and goes in stream order") {
  const std::size_t live = hip_simulator::live_allocations();
  unsigned char* block = nullptr;
  unsigned char byte = 0;
  REQUIRE(hipMallocAsync(&block, 1, first) == hipSuccess);
  hipMemsetAsync(block, 7, 1, second);
  hipStreamSynchronize(second);
  hipMemcpyAsync(&byte, block, 1, hipMemcpyDefault, first);
  CHECK(byte == hip_simulator::poison);

  CHECK(hipFreeAsync(block, first) == hipSuccess);
  CHECK(hipFreeAsync(block, first) == hipErrorInvalidValue);
  CHECK(hip_simulator::live_allocations() == live + 1);
  hipStreamSynchronize(first);
  CHECK(hip_simulator::live_allocations() == live);
}

TEST_CASE_METHOD(Streams, "a graph runs in its stream's turn, and from HIP 5.5 keeps its memory until then") {
  const bool owns_memory = GENERATE(false, true);
  hip_simulator::set_version(owns_memory ? 50500000 : 50400000);
  const std::size_t live = hip_simulator::live_allocations();
  hipGraph_t graph = nullptr;
  hipGraphExec_t instance = nullptr;
  void* block = nullptr;
  hipStreamBeginCapture(first, hipStreamCaptureModeGlobal);
  CHECK(hipMallocAsync(&block, 1, first) == hipSuccess);
  note(first, 'g');
  CHECK(hipFreeAsync(block, first) == hipSuccess);
  REQUIRE(hipStreamEndCapture(first, &graph) == hipSuccess);
  hipGraphInstantiate(&instance, graph, nullptr, nullptr, 0);
  hipGraphDestroy(graph);

  note(second, 'a');
  hipGraphLaunch(instance, second);
  hipGraphLaunch(instance, second);
  hipGraphExecDestroy(instance);
  CHECK(log_after(first).empty());
  CHECK(hip_simulator::live_allocations() == live + (owns_memory ? 1 : 0));
  CHECK(log_after(second) == "agg");
  CHECK(hip_simulator::live_allocations() == live);
}

TEST_CASE_METHOD(Streams, "a reset destroys streams and events") {
  CHECK(hipDeviceReset() == hipSuccess);
  CHECK(hipStreamSynchronize(first) == hipErrorInvalidHandle);
  CHECK(hipEventDestroy(event) == hipErrorInvalidHandle);
}
