// rocPRIM splits a range of 2^32 items into launches, and goes wrong at the seam. Here that seam comes early.
#define ROCPRIM_GRID_SIZE_LIMIT (1U << 17)

#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/unique.hpp>

#include <numeric>

#include "support/data.hpp"

namespace {

constexpr std::size_t size = ROCPRIM_GRID_SIZE_LIMIT + 10'001;

}  // namespace

TEST_CASE("an exclusive scan in place does not read back its own output", "[primitive]") {
  auto expected = test::random_items<double>(size, 1, 9);
  auto items = test::to_device(expected);
  tandem::exclusive_scan(items.begin(), items.end(), items.begin());
  std::exclusive_scan(expected.begin(), expected.end(), expected.begin(), 0.0);
  CHECK(test::to_host(items) == expected);
}

TEST_CASE("unique_copy sees a run that spans launches", "[primitive]") {
  auto expected = test::random_runs(size, 5'000);
  const auto keys = test::to_device(expected);
  tandem::device_vector<int> out(size);
  const auto end = tandem::unique_copy(keys.begin(), keys.end(), out.begin());
  expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
  CHECK(test::to_host(out.begin(), end) == expected);
}
