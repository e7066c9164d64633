// What only a simulator can count or arrange.
#include "../support/scenario.hpp"

#include <catch2/catch_test_macros.hpp>

#include <array>

TEST_CASE("every algorithm keeps all its work on the policy's stream") {
  const tandem::stream stream;
  for (const stress::scenario& tried : stress::scenarios()) {
    INFO(tried.call);
    const auto trial = tried.prepare(tried.pose(2, 1'500));
    tandem::release_scratch();
    const std::size_t elsewhere = hip_simulator::work_count(nullptr);
    const std::size_t here = hip_simulator::work_count(stream);
    trial->run(stream);
    trial->reset(stream);
    trial->run_without_waiting(stream);
    CHECK(hip_simulator::work_count(stream) > here);
    CHECK(hip_simulator::work_count(nullptr) == elsewhere);
  }
}

TEST_CASE("every algorithm waits for its own stream alone, and in its enqueue form for none") {
  const tandem::stream own;
  const tandem::stream other;
  for (const stress::scenario& tried : stress::scenarios()) {
    INFO(tried.call);
    const auto trial = tried.prepare(tried.pose(4, 1'500));
    hipEvent_t event = nullptr;
    REQUIRE(hipEventCreate(&event) == hipSuccess);
    for (hipStream_t busy : {other.get(), hipStream_t{}}) REQUIRE(hipEventRecord(event, busy) == hipSuccess);

    trial->run(own);
    CHECK(hipStreamQuery(own) == (tried.call.find("enqueue::") == 0 ? hipErrorNotReady : hipSuccess));
    trial->reset(own);
    trial->run_without_waiting(own);
    own.synchronize();
    CHECK(hipStreamQuery(other) == hipErrorNotReady);
    CHECK(hipStreamQuery(nullptr) == hipErrorNotReady);
    CHECK(hipEventDestroy(event) == hipSuccess);
  }
}

TEST_CASE("every algorithm is right when the kernels of two streams take turns") {
  const std::array<tandem::stream, 2> streams;
  for (const stress::scenario& tried : stress::scenarios()) {
    INFO(tried.call);
    const std::array posed{tried.pose(5, 5'000), tried.pose(6, 5'000)};
    const std::array trials{tried.prepare(posed[0]), tried.prepare(posed[1])};
    for (const int i : {0, 1}) trials[i]->run_without_waiting(streams[i]);
    REQUIRE(hipDeviceSynchronize() == hipSuccess);
    for (const int i : {0, 1})
      CHECK(stress::difference(trials[i]->read(), tried.expect(posed[i])) == stress::no_errors);
  }
}

TEST_CASE("calls that work in place are right when later tiles overtake earlier ones") {
  for (const stress::scenario& tried : stress::scenarios()) {
    if (tried.algorithm != "unique" && tried.algorithm != "stable_partition" && tried.algorithm != "remove_if")
      continue;
    INFO(tried.call);
    const stress::problem posed = tried.pose(3, 22'000);
    const auto trial = tried.prepare(posed);
    hip_simulator::set_stragglers(true);
    trial->run();
    hip_simulator::set_stragglers(false);
    CHECK(stress::difference(trial->read(), tried.expect(posed)) == stress::no_errors);
  }
}
