// What runs on the CPU in every build: the sorts of `host`, and the threads of `omp::par`.
#include <tandem/algorithm/find.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/sort.hpp>

#include "../support/probes.hpp"

#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <string>

namespace {

using ints = std::vector<int>;

/// Calls `check(policy, size)` for one thread and for many.
template <class Check>
void for_each_policy_and_size(Check check) {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    check(tandem::host, size);
  }
  check(tandem::omp::par, std::size_t{40'009});
}

/// Random bits, with the extremes and zeros among them, and no NaN.
template <class T>
std::vector<T> random_numbers(std::size_t size) {
  using limits = std::numeric_limits<T>;
  const T special[] = {T{}, static_cast<T>(-T{}), limits::lowest(), limits::max(), limits::infinity(), limits::min()};
  std::mt19937_64 engine(size);
  std::vector<T> numbers(size);
  for (T& number : numbers) {
    const std::uint64_t bits = engine();
    std::memcpy(&number, &bits, sizeof(T));
    if (engine() % 4 == 0 || std::isnan(number)) number = special[engine() % std::size(special)];
  }
  return numbers;
}

struct no_memory {
  using value_type = char;
  static char* allocate(std::size_t) { throw std::bad_alloc(); }
  static void deallocate(char*, std::size_t) {}
};

}  // namespace

TEMPLATE_TEST_CASE("host sorts order numbers of every kind, and keep their bits", "", std::int8_t, std::uint16_t, float,
                   double) {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const auto check = [&](auto comp) {
      auto items = random_numbers<TestType>(size);
      auto expected = items;
      std::stable_sort(expected.begin(), expected.end(), comp);
      tandem::stable_sort(items.begin(), items.end(), comp);
      CHECK(test::same_bits(items, expected));
    };
    check(std::less<>{});
    check(std::greater<>{});
  }
}

TEST_CASE("host sorts are stable, and move values that cannot be copied") {
  for_each_policy_and_size([](auto policy, std::size_t size) {
    const ints source = test::random_items(size);
    ints expected(size);
    std::iota(expected.begin(), expected.end(), 0);
    std::vector<std::unique_ptr<int>> values;
    for (const int place : expected) values.push_back(std::make_unique<int>(place));
    std::stable_sort(expected.begin(), expected.end(), [&](int a, int b) { return source[a] < source[b]; });

    ints keys = source;
    tandem::stable_sort_by_key(policy, keys.begin(), keys.end(), values.begin());
    CHECK(test::ascends(keys.begin(), keys.end()));
    ints places;
    for (const auto& value : values) places.push_back(value ? *value : -1);
    CHECK(test::same_items(places, expected));
  });
}

TEST_CASE("host sorts order strings") {
  for_each_policy_and_size([](auto policy, std::size_t size) {
    std::vector<std::string> items;
    for (const int number : test::random_items(size))
      items.push_back(std::to_string(number) + " is too long to be inline");
    auto expected = items;
    std::sort(expected.begin(), expected.end());
    tandem::sort(policy, items.begin(), items.end());
    CHECK(test::same_items(items, expected));
  });
}

TEST_CASE("a host sort by an inconsistent comparator gives a permutation") {
  for_each_policy_and_size([](auto policy, std::size_t size) {
    ints expected(size);
    std::iota(expected.begin(), expected.end(), 0);
    ints items = expected;
    tandem::sort(policy, items.begin(), items.end(), [](int a, int b) { return (a + 2 * b) % 5 != 0; });
    std::sort(items.begin(), items.end());
    CHECK(test::same_items(items, expected));
  });
}

TEST_CASE("a host sort without scratch leaves its input alone, and a short one needs none") {
  const ints source = test::random_items(40'009);
  ints items = source;
  const auto starved = tandem::omp::par(no_memory{});
  CHECK_THROWS_AS(tandem::sort(starved, items.begin(), items.end()), std::bad_alloc);
  CHECK(test::same_items(items, source));
  tandem::sort(starved, items.begin(), items.begin() + 32);
  CHECK(test::ascends(items.begin(), items.begin() + 32));
}

TEST_CASE("an exception from a functor leaves the threads and reaches the caller") {
  const tandem::counting_iterator<int> first(0);
  const auto fail_late = [](int item) {
    if (item == 40'000) throw std::domain_error("late");
  };
  CHECK_THROWS_AS(tandem::for_each_n(tandem::omp::par, first, 40'009, fail_late), std::domain_error);
}

TEST_CASE("threads keep the order of operands that own memory") {
  std::vector<std::string> items(40'009);
  items[5] = "first, and too long to be inline; ";
  items[20'000] = "second; ";
  items[40'008] = "third";
  std::vector<std::string> expected(items.size());
  std::partial_sum(items.begin(), items.end(), expected.begin());
  CHECK(tandem::reduce(tandem::omp::par, items.begin(), items.end(), std::string()).size() == expected.back().size());
  tandem::inclusive_scan(tandem::omp::par, items.begin(), items.end(), items.begin());
  CHECK(test::same_items(items, expected));
}

TEST_CASE("threads stop searching soon after a match") {
  const tandem::counting_iterator<std::int64_t> first(0);
  const auto is_large = [](std::int64_t item) { return item >= 30'000; };
  CHECK(*tandem::find_if(tandem::omp::par, first, first + (std::int64_t{1} << 60), is_large) == 30'000);
}
