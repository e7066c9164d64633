#include <tandem/container/device_vector.hpp>

#include <catch2/catch_test_macros.hpp>

int stale_sums_per_thread(tandem::device_vector<int>& items);
int stale_sums_legacy(tandem::device_vector<int>& items);

TEST_CASE("files with different default streams share a vector, and each waits for its own stream") {
  tandem::device_vector<int> items(4096);
  CHECK(stale_sums_per_thread(items) == 0);
  CHECK(stale_sums_legacy(items) == 0);
}
