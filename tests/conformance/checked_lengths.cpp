// What TANDEM_CHECKED does about outputs whose lengths depend on the data.
#define TANDEM_CHECKED
#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/partition.hpp>
#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/remove.hpp>
#include <tandem/algorithm/segmented_reduce.hpp>
#include <tandem/algorithm/set_operations.hpp>
#include <tandem/algorithm/unique.hpp>
#include <tandem/enqueue.hpp>

#include <catch2/matchers/catch_matchers_exception.hpp>

#include <limits>

#include "support/probes.hpp"

#define CHECK_REFUSED(call, message) \
  CHECK_THROWS_MATCHES(call, std::invalid_argument, Catch::Matchers::Message("tandem::" message))
#define ROOM_FOR(room, needed) " runs past its allocation, which has room for " #room " of its " #needed " items"

namespace {

using ints = std::vector<int>;
using items = tandem::device_vector<int>;

constexpr test::is_odd is_odd;

}  // namespace

TEST_CASE("a selection whose output is too short is refused, and writes nothing") {
  items in{1, 1, 2, 3, 3};
  items one(1, 7);
  items three(3, 7);
  items count(1, 7);
  CHECK_REFUSED(tandem::copy_if(in.begin(), in.end(), three.begin(), is_odd), "copy_if: `result`" ROOM_FOR(3, 4));
  CHECK_REFUSED(tandem::remove_copy_if(in.begin(), in.end(), in.begin(), one.end(), is_odd),
                "remove_copy_if: `result`" ROOM_FOR(0, 1));
  CHECK_REFUSED(tandem::partition_copy(in.begin(), in.end() - 1, three.begin(), one.end(), is_odd),
                "partition_copy: `rejected`" ROOM_FOR(0, 1));
  CHECK_REFUSED(tandem::unique_copy(in.begin(), in.end(), one.begin()), "unique_copy: `result`" ROOM_FOR(1, 3));
  CHECK_REFUSED(tandem::enqueue::copy_if(in.begin(), in.end(), three.begin(), count.begin(), is_odd),
                "enqueue::copy_if: `result`" ROOM_FOR(3, 4));
  CHECK_REFUSED(tandem::enqueue::unique_copy(in.begin(), in.end(), one.begin(), count.begin()),
                "enqueue::unique_copy: `result`" ROOM_FOR(1, 3));
  CHECK(test::to_host(three) == ints{7, 7, 7});
  CHECK(one[0] == 7);
  CHECK(count[0] == 7);

  CHECK(tandem::remove_copy_if(in.begin(), in.end(), in.begin(), one.begin(), is_odd) == one.end());
  CHECK(one[0] == 2);
  CHECK(tandem::unique_copy(in.begin(), in.end(), three.begin()) == three.end());
  CHECK(test::to_host(three) == ints{1, 2, 3});
  tandem::enqueue::copy_if(in.begin() + 1, in.end(), three.begin(), count.begin(), is_odd);
  CHECK(count[0] == 3);
  CHECK(test::to_host(three) == ints{1, 3, 3});
}

TEST_CASE("finding the length of a selection asks no more of its predicate") {
  test::watched_range range(1000);
  items odd(500);
  CHECK(tandem::copy_if(range.begin(), range.end(), odd.begin(), range.watch(is_odd)) == odd.end());
  CHECK(odd.back() == 999);
  CHECK(range.saw_only_real_items());
  CHECK(range.saw_each_item_once());
}

TEST_CASE("reductions and set operations whose outputs are too short are refused, and write nothing") {
  items keys{1, 1, 2, 3, 3};
  items others{0, 2, 0, 4, 0};
  items two(2, 7);
  items three(3, 7);
  CHECK_REFUSED(tandem::reduce_by_key(keys.begin(), keys.end(), others.begin(), three.begin(), two.begin()),
                "reduce_by_key: `values_result`" ROOM_FOR(2, 3));
  CHECK_REFUSED(
      tandem::segmented_reduce(keys.begin(), keys.end(), tandem::by_head_flags(others.begin()), two.begin(), 0),
      "segmented_reduce: `result`" ROOM_FOR(2, 3));
  CHECK_REFUSED(tandem::set_union(keys.begin(), keys.begin() + 3, others.begin(), others.begin() + 2, three.begin()),
                "set_union: `result`" ROOM_FOR(3, 4));
  CHECK(test::to_host(two) == ints{7, 7});
  CHECK(test::to_host(three) == ints{7, 7, 7});
}

TEST_CASE("an output may begin at the input that it replaces, and at no other") {
  items keys{1, 1, 2, 3, 3};
  items values{1, 2, 3, 4, 5};
  CHECK_REFUSED(tandem::reduce_by_key(keys.begin(), keys.end(), values.begin(), values.begin(), keys.begin()),
                "reduce_by_key: `keys_result` overlaps `values`");
  CHECK_REFUSED(tandem::set_difference(keys.begin(), keys.end(), values.begin(), values.end(), values.begin()),
                "set_difference: `result` overlaps `first2`");
  CHECK_REFUSED(tandem::set_union(keys.begin(), keys.begin() + 1, values.begin(), values.begin() + 1, keys.begin()),
                "set_union: `result` overlaps `first1`");
  CHECK_REFUSED(tandem::partition_copy(keys.begin(), keys.end(), keys.begin(), keys.begin(), is_odd),
                "partition_copy: `kept` overlaps `rejected`");

  tandem::reduce_by_key(keys.begin(), keys.end(), values.begin(), keys.begin(), values.begin());
  CHECK(test::to_host(values.begin(), values.begin() + 3) == ints{3, 3, 9});
  CHECK(tandem::set_difference(keys.begin(), keys.begin() + 3, values.begin(), values.begin() + 3, keys.begin()) ==
        keys.begin() + 2);
  items mixed{2, 1, 4, 3};
  CHECK(tandem::copy_if(mixed.begin(), mixed.end(), mixed.begin(), is_odd) == mixed.begin() + 2);
  CHECK(test::to_host(mixed.begin(), mixed.begin() + 2) == ints{1, 3});
}

TEST_CASE("keys that are not numbers may come last") {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const std::vector<float> numbers{1, 2, nan, nan};
  CHECK(tandem::lower_bound(numbers.begin(), numbers.end(), 2.0F) == numbers.begin() + 1);

  using key = tandem::tuple<float, int>;
  const std::vector<key> keys{key(1, 9), key(nan, 0)};
  std::vector<key> merged(2);
  CHECK(tandem::merge(keys.begin(), keys.end(), keys.end(), keys.end(), merged.begin()) == merged.end());
  CHECK_REFUSED(tandem::lower_bound(numbers.rbegin(), numbers.rend(), 2.0F),
                "lower_bound: `first` is not sorted: item 2 belongs before item 1");
}
