#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/set_operations.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using test::by_tens;
using test::to_device;
using test::to_host;

ints sorted_by_tens(std::size_t size, int greatest, unsigned seed) {
  ints items = test::random_items(size, 0, greatest, seed);
  std::stable_sort(items.begin(), items.end(), by_tens{});
  return items;
}

struct unite_in_kernel {
  const int* items;
  TANDEM_HOST_DEVICE void operator()(int& out) const {
    tandem::set_union(tandem::device, items, items + 2, items + 2, items + 4, &out, by_tens{});
  }
};

}  // namespace

TEST_CASE("set operations pick the same items from runs of any length as the standard library", "[primitive]") {
  const std::pair<std::size_t, std::size_t> sizes[] = {{0, 0},     {0, 17},     {33, 0},         {1, 1},
                                                       {257, 255}, {40, 9'001}, {140'001, 9'001}};
  for (const auto& size : sizes) {
    for (const int greatest : {9, 150, 20'000, 1'000'000}) {
      CAPTURE(size.first, size.second, greatest);
      const ints left = sorted_by_tens(size.first, greatest, 1);
      const ints right = sorted_by_tens(size.second, greatest, 2);
      auto a = to_device(left);
      auto b = to_device(right);
      tandem::device_vector<int> out(left.size() + right.size());
      const auto check = [&](auto ours, auto standard) {
        ints expected;
        standard(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(expected), by_tens{});
        CHECK(test::same_items(
            to_host(out.begin(), ours(a.begin(), a.end(), b.begin(), b.end(), out.begin(), by_tens{})), expected));
      };
#define BOTH(name) [](auto... args) { return tandem::name(args...); }, [](auto... args) { std::name(args...); }
      check(BOTH(set_difference));
      check(BOTH(set_intersection));
      check(BOTH(set_symmetric_difference));
      check(BOTH(set_union));
    }
  }
}

TEMPLATE_TEST_CASE("set operations take items of any width", "[primitive]", test::tiny, test::wide<32>,
                   test::wide<512>) {
  auto left = test::random_items<TestType>(5'001, 0, 250, 1);
  auto right = test::random_items<TestType>(4'000, 0, 250, 2);
  std::sort(left.begin(), left.end());
  std::sort(right.begin(), right.end());
  std::vector<TestType> expected;
  std::set_symmetric_difference(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(expected));
  const auto a = to_device(left);
  const auto b = to_device(right);
  auto out = a;
  CHECK(to_host(out.begin(), tandem::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), out.begin())) ==
        expected);
}

TEST_CASE("set operations take ranges of two item types, and compare real items only", "[primitive]") {
  test::watched_range left(9'001);
  auto right = test::random_items<short>(20'000, 1, 9'001);
  std::sort(right.begin(), right.end());
  const ints source = to_host(left.begin(), left.end());
  const auto shorts = to_device(right);
  tandem::device_vector<int> out(source.size() + right.size());
  const auto comp = left.watch(tandem::less<int>{});

  ints expected;
  std::set_union(source.begin(), source.end(), right.begin(), right.end(), std::back_inserter(expected));
  CHECK(to_host(out.begin(), tandem::set_union(left.begin(), left.end(), shorts.begin(), shorts.end(), out.begin(),
                                               comp)) == expected);
  CHECK(to_host(out.begin(), tandem::set_union(shorts.begin(), shorts.end(), left.begin(), left.end(), out.begin(),
                                               comp)) == expected);
  CHECK(left.saw_only_real_items());
}

TEST_CASE("set operations by key copy each value with its key") {
  auto left = to_device(ints{1, 2, 2, 2, 5});
  auto right = to_device(ints{2, 3, 5, 5});
  auto left_values = to_device(ints{10, 11, 12, 13, 14});
  auto right_values = to_device(ints{20, 21, 22, 23});
  tandem::device_vector<int> keys(9);
  tandem::device_vector<int> values(9);
  const auto run = [&](auto operation, auto... more_values) {
    const auto ends = operation(left.begin(), left.end(), right.begin(), right.end(), left_values.begin(),
                                more_values..., keys.begin(), values.begin());
    return std::vector<ints>{to_host(keys.begin(), ends.first), to_host(values.begin(), ends.second)};
  };
#define OURS(name) [](auto... args) { return tandem::name(args...); }
  CHECK(run(OURS(set_intersection_by_key)) == std::vector<ints>{{2, 5}, {11, 14}});
  CHECK(run(OURS(set_difference_by_key), right_values.begin()) == std::vector<ints>{{1, 2, 2}, {10, 12, 13}});
  CHECK(run(OURS(set_symmetric_difference_by_key), right_values.begin()) ==
        std::vector<ints>{{1, 2, 2, 3, 5}, {10, 12, 13, 21, 23}});
  CHECK(run(OURS(set_union_by_key), right_values.begin()) ==
        std::vector<ints>{{1, 2, 2, 2, 3, 5, 5}, {10, 11, 12, 13, 21, 14, 23}});
}

TEST_CASE("set operations reject a reversed second range") {
  tandem::device_vector<int> items(4);
  CHECK_THROWS_AS(tandem::set_union(items.begin(), items.end(), items.end(), items.begin(), items.begin(), by_tens{}),
                  std::invalid_argument);
}

TEST_CASE("set operations run inside a kernel") {
  auto items = to_device(ints{11, 30, 12, 20});
  tandem::device_vector<int> out(3);
  tandem::for_each_n(out.begin(), 1, unite_in_kernel{test::raw(items)});
  CHECK(to_host(out) == ints{11, 20, 30});
}

TEST_CASE("set operations take lists, streams and inserters on the host") {
  const std::list<int> left{9, 4, 4, 1};
  std::istringstream right("7 4 1");
  ints keys;
  tandem::set_symmetric_difference(left.begin(), left.end(), test::reader(right), test::reader(),
                                   std::back_inserter(keys), std::greater<>{});
  CHECK(keys == ints{9, 7, 4});

  std::string values;
  tandem::set_intersection_by_key(left.begin(), left.end(), keys.begin(), keys.end(), "abcd",
                                  tandem::make_discard_iterator(), std::back_inserter(values), std::greater<>{});
  CHECK(values == "ab");
}
