#include "../support/scenario.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("an error left by the caller's own runtime call is not ours") {
  for (const stress::scenario& tried : stress::scenarios()) {
    INFO(tried.call);
    const stress::problem posed = tried.pose(7, 1'500);
    const auto trial = tried.prepare(posed);
    for (const bool waits : {true, false}) {
      trial->reset();
      REQUIRE(TANDEM_RUNTIME(SetDevice)(99) != TANDEM_RUNTIME(Success));
      CHECK_NOTHROW(waits ? trial->run() : trial->run_without_waiting({}));
      CHECK(stress::difference(trial->read(), tried.expect(posed)) == stress::no_errors);
    }
  }
}
