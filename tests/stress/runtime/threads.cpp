// Sixteen host threads make mixed calls for two seconds in all, or for TANDEM_STRESS_SECONDS.
#include "../support/memory.hpp"
#include "../support/scenario.hpp"

#include <catch2/generators/catch_generators.hpp>

#include <chrono>
#include <future>
#include <random>

namespace {

using steady = std::chrono::steady_clock;

constexpr unsigned thread_count = 16;

/// Returns the first thing that went wrong, as Catch2's assertions are not for threads.
std::string make_calls(unsigned seed, tandem::native_stream stream, steady::time_point end) {
  std::mt19937 engine(seed);
  do {
    const stress::scenario& tried = stress::scenarios()[engine() % stress::scenarios().size()];
    const int size = engine() % (2 << engine() % 15);
    const stress::problem posed = tried.pose(engine(), size);
    const stress::outcome expected = tried.expect(posed);
    const auto trial = tried.prepare(posed);
    // Freeing a vector waits for the whole device, so most calls must come between two frees to overlap.
    for (int repeat = 0; repeat == 0 || (repeat < 50 && steady::now() < end); ++repeat) {
      trial->reset(stream);
      engine() % 2 == 0 ? trial->run(stream) : trial->run_without_waiting(stream);
      const std::string errors = stress::difference(trial->read(stream), expected);
      if (!errors.empty()) return tried.call + " on " + std::to_string(size) + " items: " + errors;
    }
    if (engine() % 16 == 0) tandem::release_scratch();
  } while (steady::now() < end);
  return {};
}

void run_threads(bool share_a_stream) {
  const std::vector<tandem::stream> streams(share_a_stream ? 1 : thread_count);
  const auto end = steady::now() + std::chrono::milliseconds(500 * stress::setting("TANDEM_STRESS_SECONDS", 2));
  std::vector<std::future<std::string>> threads;
  for (unsigned i = 0; i < thread_count; ++i) {
    threads.push_back(std::async(std::launch::async, make_calls, i, streams[i % streams.size()].get(), end));
  }
  for (auto& thread : threads) CHECK(thread.get() == stress::no_errors);
}

}  // namespace

TEST_CASE("threads get right results and keep memory flat, on streams of their own and on one that they share") {
  const bool share_a_stream = GENERATE(false, true);
  CAPTURE(share_a_stream);
#if TANDEM_HAS_GPU
  // A kernel takes memory when it first runs, and so does a stream.
#ifndef HIP_SIMULATOR_WAVEFRONT
  for (const stress::scenario& tried : stress::scenarios()) {
    for (const int size : {100, 5'000, 32'767}) tried.prepare(tried.pose(1, size))->run();
  }
#endif
  static_cast<void>(std::vector<tandem::stream>(thread_count));
  tandem::release_scratch();
  const std::int64_t free_at_first = stress::free_bytes();

  run_threads(share_a_stream);

  CHECK(stress::is_all_scratch_returned());
  // A workspace for each thread, and the pool, in the driver's steps of 2 and 32 MiB.
  CHECK(free_at_first - stress::free_bytes() <= (thread_count * 6 + 128) * stress::mebibyte);
  tandem::release_scratch();
  CHECK(free_at_first - stress::free_bytes() <= 16 * stress::mebibyte);
#else
  run_threads(share_a_stream);
#endif
}
