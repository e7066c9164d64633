#include "support/scenario.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("an allocator that returns null gives a bad_alloc that changes no item, and gets back all that it lent") {
  int refusals = 0;
  for (const stress::scenario& tried : stress::scenarios()) {
    const stress::problem posed = tried.pose(4, TANDEM_HAS_GPU ? 2'100 : 9'000);
    const auto trial = tried.prepare(posed);
    stress::lender scratch;
    for (int request = 1; scratch.until_refusal <= 0; ++request) {
      INFO(tried.call << ", refused request " << request);
      trial->reset();
      scratch.until_refusal = request;
      try {
        trial->run_with(scratch);
        CHECK(stress::difference(trial->read(), tried.expect(posed)) == stress::no_errors);
      } catch (const std::bad_alloc& error) {
        ++refusals;
        CHECK(std::string(error.what()).find("tandem::" + tried.algorithm + ": cannot allocate") == 0);
        CHECK(stress::difference(trial->read(), posed.before) == stress::no_errors);
      }
      CHECK(scratch.loans == 0);
    }
  }
  CHECK(refusals > 0);
}
