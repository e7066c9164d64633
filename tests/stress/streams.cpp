#include "support/scenario.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("a stream may be destroyed with its work pending, and its handle used again") {
  const stress::scenario* previous = &stress::scenarios().back();
  for (const stress::scenario& tried : stress::scenarios()) {
    INFO(tried.call << " after " << previous->call);
    const stress::problem earlier = previous->pose(5, 900);
    const stress::problem later = tried.pose(6, 900);
    const auto pending = previous->prepare(earlier);
    const auto next = tried.prepare(later);

    // The runtimes give out the handle that they have just got back.
    pending->run_without_waiting(tandem::stream());
    const tandem::stream reused;
    next->run_without_waiting(reused);

    CHECK(stress::difference(next->read(reused), tried.expect(later)) == stress::no_errors);
#if TANDEM_HAS_GPU
    REQUIRE(TANDEM_RUNTIME(DeviceSynchronize)() == TANDEM_RUNTIME(Success));
#endif
    CHECK(stress::difference(pending->read(), previous->expect(earlier)) == stress::no_errors);
    previous = &tried;
  }
}
