// The inputs on which rocPRIM 5.3.3 goes wrong. The backend works around its merges, and calls neither its unique
// nor its reduce.
#include <tandem/algorithm/merge.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/sort.hpp>
#include <tandem/algorithm/unique.hpp>

#include <algorithm>
#include <numeric>

#include "support/data.hpp"
#include "support/types.hpp"

namespace {

/// Lends scratch that is followed by a pattern, and counts the blocks that come back with it changed.
struct fenced_allocator {
  using value_type = char;
  static constexpr std::size_t fence_bytes = 2048;
  const std::vector<char> fence = std::vector<char>(fence_bytes, 0x5a);
  int returned = 0;
  int overrun = 0;

  char* allocate(std::size_t bytes) const {
    const auto block = tandem::device_allocator<char>().allocate(bytes + fence_bytes);
    tandem::copy(fence.begin(), fence.end(), block + bytes);
    return block.get();
  }
  void deallocate(char* start, std::size_t bytes) {
    const tandem::device_ptr<char> block(start);
    ++returned;
    overrun += test::to_host(block + bytes, block + bytes + fence_bytes) != fence ? 1 : 0;
    tandem::device_allocator<char>().deallocate(block, bytes + fence_bytes);
  }
};

struct by_magnitude {
  TANDEM_HOST_DEVICE bool operator()(long long a, long long b) const { return a * a < b * b; }
};

/// Adds, and counts the operands that cannot be sums of items, all of which are `item`.
struct checked_plus {
  static constexpr unsigned item = 1009;
  unsigned* strangers;
  TANDEM_HOST_DEVICE unsigned operator()(unsigned a, unsigned b) const {
    if (a == 0 || b == 0 || a % item != 0 || b % item != 0) *strangers = 1;
    return a + b;
  }
};

}  // namespace

TEST_CASE("merge stays inside its scratch", "[primitive]") {
  const tandem::device_vector<int> left{1, 3};
  const tandem::device_vector<int> right{2};
  tandem::device_vector<int> merged(3);
  fenced_allocator allocator;
  tandem::merge(tandem::device(allocator), left.begin(), left.end(), right.begin(), right.end(), merged.begin());
  CHECK(test::to_host(merged) == std::vector<int>{1, 2, 3});
  CHECK(allocator.returned > 0);
  CHECK(allocator.overrun == 0);
}

// A GPU faults on the misaligned access; the simulator's build checks alignment.
TEST_CASE("a merge sort of over 200,000 keys of 8 bytes aligns its buffer") {
  auto expected = test::random_items<long long>(200'001);
  auto keys = test::to_device(expected);
  tandem::stable_sort(keys.begin(), keys.end(), by_magnitude{});
  std::stable_sort(expected.begin(), expected.end(), by_magnitude{});
  CHECK(test::to_host(keys) == expected);
}

TEST_CASE("unique_by_key in place is right when every tile moves a little", "[primitive]") {
  constexpr int size = 100'000;
  constexpr int repeats = 7;
  std::vector<int> host_keys(size);
  std::iota(host_keys.begin() + repeats, host_keys.end(), 0);
  std::vector<int> host_values(size);
  std::iota(host_values.begin(), host_values.end(), 0);
  auto keys = test::to_device(host_keys);
  auto values = test::to_device(host_values);

  const auto ends = tandem::unique_by_key(keys.begin(), keys.end(), values.begin());

  host_keys.erase(host_keys.begin() + 1, host_keys.begin() + 1 + repeats);
  host_values.erase(host_values.begin() + 1, host_values.begin() + 1 + repeats);
  CHECK(test::to_host(keys.begin(), ends.first) == host_keys);
  CHECK(test::to_host(values.begin(), ends.second) == host_values);
}

TEST_CASE("reduce gives its operator nothing from lanes without items", "[primitive]") {
  tandem::device_vector<unsigned> strangers(1);
  for (const std::size_t size : test::edge_sizes) {
    const tandem::device_vector<unsigned> items(size, checked_plus::item);
    CHECK(tandem::reduce(items.begin(), items.end(), checked_plus::item, checked_plus{strangers.data().get()}) ==
          (size + 1) * checked_plus::item);
  }
  CHECK(strangers[0] == 0);
}
