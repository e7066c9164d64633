// The cache that HIP's scratch comes from.
#include <tandem/container/device_vector.hpp>
#include <tandem/execution/temporary_buffer.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <array>
#include <thread>

namespace {

constexpr std::ptrdiff_t mebibyte = 1 << 20;

/// Enqueues writing `value` to scratch, and returns where that was.
const char* use_scratch(hipStream_t stream, std::ptrdiff_t bytes = mebibyte, int value = 0) {
  const auto policy = tandem::device_nosync.on(stream);
  const auto buffer = tandem::get_temporary_buffer<char>(policy, bytes).first;
  static_cast<void>(hipMemsetAsync(buffer.get(), value, 1, stream));
  tandem::return_temporary_buffer(policy, buffer, bytes);
  return buffer.get();
}

bool is_busy(hipStream_t stream) { return hipStreamQuery(stream) == hipErrorNotReady; }

std::ptrdiff_t free_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  REQUIRE(hipMemGetInfo(&free, &total) == hipSuccess);
  return static_cast<std::ptrdiff_t>(free);
}

/// Starts with an empty cache, on a version whose events have every known fault, and checks that nothing leaks.
struct cache {
  static std::size_t live_after_release() {
    use_scratch(nullptr);
    tandem::release_scratch();
    return hip_simulator::live_allocations();
  }

  cache() { hip_simulator::set_version(std::max(HIP_VERSION, 60200000)); }
  ~cache() { CHECK(live_after_release() == live); }

  std::size_t live = live_after_release();
  std::ptrdiff_t free_at_first = free_bytes();
};

}  // namespace

TEST_CASE_METHOD(cache, "a stream reuses its own scratch at once") {
  const tandem::stream created;
  hipStream_t stream = std::array{hipStream_t{}, hipStreamPerThread, created.get()}[GENERATE(0, 1, 2)];
  const char* block = use_scratch(stream);
  for (int call = 0; call < 20; ++call) CHECK(use_scratch(stream, mebibyte - call) == block);
  CHECK(is_busy(stream));
}

TEST_CASE_METHOD(cache, "another stream gets scratch only once its work is done, and waits for none") {
  const tandem::stream first;
  const tandem::stream second;
  const tandem::stream third;
  const char* block = use_scratch(first);
  CHECK(use_scratch(second) != block);
  CHECK(hipPeekAtLastError() == hipSuccess);
  const char* other = use_scratch(second);
  second.synchronize();
  CHECK(is_busy(first));
  CHECK(use_scratch(third) == other);
}

TEST_CASE_METHOD(cache, "two threads' default streams are two streams") {
  const char* block = use_scratch(hipStreamPerThread);
  const char* other = nullptr;
  std::thread([&] { other = use_scratch(hipStreamPerThread); }).join();
  CHECK(other != block);
}

#ifdef hipStreamLegacy
TEST_CASE_METHOD(cache, "the legacy stream may be given by name") {
  CHECK(use_scratch(hipStreamLegacy) == use_scratch(hipStreamLegacy));
}
#endif

TEST_CASE_METHOD(cache, "the pending work of a destroyed stream spoils no scratch of the next with its handle") {
  use_scratch(tandem::stream(), mebibyte, 1);
  const tandem::stream next;
  const auto policy = tandem::device_nosync.on(next);
  const auto buffer = tandem::get_temporary_buffer<char>(policy, mebibyte).first;
  char byte = 2;
  tandem::detail::device::copy_and_wait(buffer.get(), &byte, 1, next);
  REQUIRE(hipDeviceSynchronize() == hipSuccess);
  tandem::detail::device::copy_and_wait(&byte, buffer.get(), 1, next);
  CHECK(byte == 2);
  tandem::return_temporary_buffer(policy, buffer, mebibyte);
}

TEST_CASE_METHOD(cache, "the scratch of a destroyed stream passes to others") {
  const tandem::stream other;
  const char* block = use_scratch(tandem::stream());
  REQUIRE(hipDeviceSynchronize() == hipSuccess);
  CHECK(use_scratch(other) == block);
}

TEST_CASE_METHOD(cache, "the scratch of a stream passes to others while that stream is captured") {
  const tandem::stream captured;
  const tandem::stream other;
  const char* block = use_scratch(captured);
  captured.synchronize();
  hipGraph_t graph = nullptr;
  REQUIRE(hipStreamBeginCapture(captured, hipStreamCaptureModeGlobal) == hipSuccess);
  CHECK(use_scratch(other) == block);
  REQUIRE(hipStreamEndCapture(captured, &graph) == hipSuccess);
  CHECK(hipGraphDestroy(graph) == hipSuccess);
}

TEST_CASE_METHOD(cache, "scratch that is returned during a capture stays the graph's") {
  const tandem::stream stream;
  const auto policy = tandem::device_nosync.on(stream);
  const auto buffer = tandem::get_temporary_buffer<char>(policy, mebibyte).first;
  hipGraph_t graph = nullptr;
  REQUIRE(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) == hipSuccess);
  tandem::return_temporary_buffer(policy, buffer, mebibyte);
  REQUIRE(hipStreamEndCapture(stream, &graph) == hipSuccess);
  stream.synchronize();
  CHECK(use_scratch(stream) != buffer.get());
  tandem::release_scratch();
  CHECK(hip_simulator::device_of(buffer.get()) == 0);
  CHECK(hipGraphDestroy(graph) == hipSuccess);
  tandem::return_temporary_buffer(policy, buffer, mebibyte);
}

TEST_CASE_METHOD(cache, "beyond a sixteenth of the memory, finished scratch goes at a wait or at the next allocation") {
  const tandem::stream stream;
  const tandem::stream other;
  const std::ptrdiff_t bound = free_at_first / 16;
  const char* small = use_scratch(stream);
  use_scratch(stream, bound + mebibyte);
  use_scratch(other, 1);
  other.synchronize();
  CHECK(is_busy(stream));
  CHECK(free_at_first - free_bytes() > bound);

  if (GENERATE(false, true)) {
    stream.synchronize();
  } else {
    REQUIRE(hipStreamSynchronize(stream) == hipSuccess);
    use_scratch(stream, 4 * mebibyte);
  }
  CHECK(free_at_first - free_bytes() < 6 * mebibyte);
  CHECK(use_scratch(stream) == small);
}

TEST_CASE_METHOD(cache, "a range that grows needs few blocks") {
  const std::size_t allocations = hip_simulator::allocation_count();
  for (std::ptrdiff_t bytes = mebibyte; bytes <= 2 * mebibyte; bytes += 1'000) use_scratch(nullptr, bytes);
  CHECK(hip_simulator::allocation_count() - allocations <= 9);
}

TEST_CASE_METHOD(cache, "idle scratch gives way when memory is short, and scratch in use does not") {
  const tandem::stream stream;
  const auto kept = tandem::get_temporary_buffer<char>(tandem::device, 1).first;
  use_scratch(stream, 8 * mebibyte);
  const tandem::device_vector<char> most(free_bytes() - mebibyte, tandem::no_init);
  if (GENERATE(false, true)) {
    CHECK_NOTHROW(tandem::device_vector<char>(8 * mebibyte, tandem::no_init));
  } else {
    CHECK_NOTHROW(use_scratch(nullptr, free_bytes() + 8 * mebibyte));
  }
  CHECK(hip_simulator::device_of(kept.get()) == 0);
  tandem::return_temporary_buffer(tandem::device, kept, 1);
}

TEST_CASE_METHOD(cache, "a reset empties the cache") {
  use_scratch(nullptr);
  REQUIRE(hipDeviceReset() == hipSuccess);
  const tandem::device_vector<char> heir(mebibyte, 'h');
  CHECK(use_scratch(nullptr) != heir.data().get());
  tandem::release_scratch();
  CHECK(heir[0] == 'h');
}

TEST_CASE_METHOD(cache, "scratch may be returned while another device is current") {
  hip_simulator::set_device_count(2);
  const auto buffer = tandem::get_temporary_buffer<char>(tandem::device, mebibyte).first;
  REQUIRE(hipSetDevice(1) == hipSuccess);
  tandem::return_temporary_buffer(tandem::device, buffer, mebibyte);
  hip_simulator::set_device_count(1);
  CHECK(use_scratch(nullptr) == buffer.get());
}
