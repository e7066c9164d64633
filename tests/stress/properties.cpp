// Every algorithm against the standard library, on seeded problems. It is linked with each file of items/.
#include "support/scenario.hpp"
#include "support/sizes.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <chrono>
#include <random>

namespace {

/// The seed decides everything, and consecutive seeds take the scenarios in turn.
void check(unsigned seed) {
  const auto count = static_cast<unsigned>(stress::scenarios().size());
  const stress::scenario& tried = stress::scenarios()[seed % count];
  std::mt19937 engine(~seed);
  const stress::problem posed = tried.pose(seed, stress::draw_size(tried, seed % count, seed / count, engine));
  INFO(tried.call << " on " << posed.size << " items; to repeat it, set TANDEM_STRESS_SEED=" << seed);
  CHECK(tried.errors_in(posed) == stress::no_errors);
}

}  // namespace

TEST_CASE("every algorithm does what the standard library does, and writes nowhere else") {
  if (const long seed = stress::setting("TANDEM_STRESS_SEED", -1); seed >= 0) return check(seed);
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(stress::setting("TANDEM_STRESS_SECONDS", 0));
  const std::size_t least = stress::short_run_rounds * stress::scenarios().size();
  for (unsigned seed = 0; seed < least || std::chrono::steady_clock::now() < end; ++seed) {
    check(seed);
  }
}

#ifdef TANDEM_CHECKED
TEST_CASE("every algorithm is checked: it refuses ranges that are too long, and changes nothing") {
  for (const stress::scenario& tried : stress::scenarios()) {
    INFO(tried.call);
    stress::problem posed = tried.pose(1, 10);
    posed.size = posed.second_size = posed.segment_count = 1'000'000;
    const auto trial = tried.prepare(posed);
    CHECK_THROWS_WITH(trial->run(), Catch::Matchers::Matches("tandem::" + tried.algorithm + ": `\\w+` runs past .*"));
    CHECK(stress::difference(trial->read(), posed.before) == stress::no_errors);
  }
}
#endif
