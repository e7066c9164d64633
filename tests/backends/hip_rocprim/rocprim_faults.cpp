// Inputs on which some version of rocPRIM goes wrong, and that library.hpp therefore keeps from it.
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/sort.hpp>
#include <tandem/algorithm/unique.hpp>

#include <algorithm>
#include <numeric>

#include "support/data.hpp"
#include "support/types.hpp"

namespace {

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

// The library narrows the bits only of longer ranges, but nothing ties its limit to rocPRIM's.
TEST_CASE("a radix sort on a key's upper bits keeps every key", "[primitive]") {
  namespace vendor = tandem::detail::vendor;
  auto expected = test::random_items<unsigned>(20'000, 0, (1 << 24) - 1);
  for (unsigned& key : expected) key <<= 8;
  auto keys = test::to_device(expected);
  tandem::device_vector<unsigned> spare(keys.size());
  vendor::double_buffer<unsigned> buffers(keys.data().get(), spare.data().get());
  vendor::double_buffer<tandem::detail::nothing> no_values;

  std::size_t bytes = 0;
  const auto sort = [&](void* storage) {
    return vendor::radix_sort<false>(storage, bytes, buffers, no_values, 20'000, 8, 32, nullptr);
  };
  REQUIRE(sort(nullptr) == hipSuccess);
  tandem::device_vector<char> storage(bytes);
  REQUIRE(sort(storage.data().get()) == hipSuccess);

  std::sort(expected.begin(), expected.end());
  CHECK(test::to_host(buffers.current() == keys.data().get() ? keys : spare) == expected);
}

// Short keys reach the look-back soonest.
TEST_CASE("a long radix sort ends when blocks start out of order", "[primitive]") {
  auto expected = test::random_items<std::uint8_t>(150'000, 0, 255);
  auto keys = test::to_device(expected);
  tandem::sort(keys.begin(), keys.end());
  std::sort(expected.begin(), expected.end());
  CHECK(test::to_host(keys) == expected);
}
