// Every call that the table may give to rocPRIM, over several tiles. On the simulator, later blocks overtake earlier
// ones, which hangs a look-back that trusts their order.
#include <tandem/tandem.hpp>

#include <catch2/catch_template_test_macros.hpp>

#include <numeric>

#include "support/data.hpp"

namespace {

using test::to_device;
using test::to_host;

constexpr std::size_t size = 60'001;

struct is_positive {
  template <class T>
  TANDEM_HOST_DEVICE bool operator()(T item) const {
    return item > 0;
  }
};

template <class T>
struct overtaking {
  std::vector<T> items = test::random_items<T>(size, -9, 9);
  std::vector<int> keys = test::random_runs(size, 9'000);
  std::vector<T> expected = std::vector<T>(size);
  tandem::device_vector<T> in = to_device(items);
  tandem::device_vector<int> keys_in = to_device(keys);
  tandem::device_vector<T> out = tandem::device_vector<T>(size);

#ifdef HIP_SIMULATOR_WAVEFRONT
  overtaking() { hip_simulator::set_stragglers(true); }
  ~overtaking() { hip_simulator::set_stragglers(false); }
#endif
};

}  // namespace

TEST_CASE_METHOD(overtaking<int>, "each operator that rocPRIM is given means what it does on the host") {
  const auto check = [&](int init, auto op) {
    CHECK(tandem::reduce(in.begin(), in.end(), init, op) == std::accumulate(items.begin(), items.end(), init, op));
  };
  check(5, tandem::plus<>{});
  check(0, tandem::minimum<int>{});
  check(0, tandem::maximum<>{});
  check(64, tandem::bit_xor<int>{});
  const auto few = to_device<int>({3, 7, 11});
  CHECK(tandem::reduce(few.begin(), few.end(), 2, std::multiplies<>{}) == 462);
  CHECK(tandem::reduce(few.begin(), few.end(), 255, tandem::bit_and<int>{}) == 3);
  CHECK(tandem::reduce(few.begin(), few.end(), 32, tandem::bit_or<int>{}) == 47);
}

TEMPLATE_TEST_CASE("scans are right in any order of blocks", "[primitive]", std::int8_t, double) {
  overtaking<TestType> on;
  auto& [items, keys, expected, in, keys_in, out] = on;
  const TestType init = 3;
  const tandem::plus<TestType> plus{};

  tandem::inclusive_scan(in.begin(), in.end(), out.begin(), init, plus);
  std::inclusive_scan(items.begin(), items.end(), expected.begin(), plus, init);
  CHECK(to_host(out) == expected);

  tandem::exclusive_scan(in.begin(), in.end(), in.begin(), init);
  std::exclusive_scan(items.begin(), items.end(), expected.begin(), init, plus);
  CHECK(to_host(in) == expected);
}

TEMPLATE_TEST_CASE("by-key calls are right in any order of blocks", "[primitive]", std::int16_t, double) {
  overtaking<TestType> on;
  auto& [items, keys, expected, in, keys_in, out] = on;
  std::vector<TestType> before(size), totals;
  for (std::size_t i = 0; i < size; ++i) {
    if (i == 0 || keys[i] != keys[i - 1]) totals.push_back(0);
    before[i] = static_cast<TestType>(totals.back() + 3);
    expected[i] = totals.back() = static_cast<TestType>(totals.back() + items[i]);
  }

  tandem::inclusive_scan_by_key(keys_in.begin(), keys_in.end(), in.begin(), out.begin());
  CHECK(to_host(out) == expected);
  tandem::exclusive_scan_by_key(keys_in.begin(), keys_in.end(), in.begin(), out.begin(), TestType{3});
  CHECK(to_host(out) == before);

  tandem::device_vector<int> keys_out(size);
  const auto ends = tandem::reduce_by_key(keys_in.begin(), keys_in.end(), in.begin(), keys_out.begin(), out.begin());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  CHECK(to_host(keys_out.begin(), ends.first) == keys);
  CHECK(to_host(out.begin(), ends.second) == totals);
}

TEST_CASE_METHOD(overtaking<int>, "selections are right in any order of blocks", "[primitive]") {
  std::vector<int> kept, rejected, firsts;
  std::partition_copy(items.begin(), items.end(), std::back_inserter(kept), std::back_inserter(rejected),
                      is_positive{});
  std::unique_copy(items.begin(), items.end(), std::back_inserter(firsts));

  CHECK(to_host(out.begin(), tandem::copy_if(in.begin(), in.end(), out.begin(), is_positive{})) == kept);
  CHECK(to_host(out.begin(), tandem::unique_copy(in.begin(), in.end(), out.begin())) == firsts);

  const auto ends = tandem::partition_copy(in.begin(), in.end(), out.begin(), keys_in.begin(), is_positive{});
  CHECK(to_host(out.begin(), ends.first) == kept);
  CHECK(to_host(keys_in.begin(), ends.second) == rejected);
}
