// What only a simulator can count or arrange.
#include "../support/scenario.hpp"

#include <catch2/catch_test_macros.hpp>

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
