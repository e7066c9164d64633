// On the host, nvcc knows nothing of a device lambda, not even what it returns.
#include "support/shares.hpp"

namespace {

void check_lambdas() {
  const auto items = test::positions(100);
  const test::share share = test::even_share(items.size());
  auto own = test::to_device(share.of(items));
  const auto falls = [] DEVICE_ONLY(int a, int b) { return a > b; };
  const auto add = [] DEVICE_ONLY(int a, int b) { return a + b; };

  tandem::sort(test::world(), own.begin(), own.end(), falls);
  CHECK(tandem::is_sorted(test::world(), own.begin(), own.end(), falls));
  CHECK(tandem::reduce(test::world(), own.begin(), own.end(), 0, add) == 4950);
  auto keys = own, totals = own;
  const auto ends = tandem::reduce_by_key(test::world(), own.begin(), own.end(), own.begin(), keys.begin(),
                                          totals.begin(), falls, add);
  CHECK(test::joined(test::to_host(totals.begin(), ends.second)) == std::vector<int>{4950});
  tandem::exclusive_scan(test::world(), own.begin(), own.end(), own.begin(), 0, add);
  CHECK(test::joined(test::to_host(own))[2] == 99 + 98);
}

}  // namespace

TEST_CASE("operators may be device lambdas", "[short]") { check_lambdas(); }
