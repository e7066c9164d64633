#include <tandem/algorithm/sort.hpp>
#include <tandem/iterator/zip_iterator.hpp>

#include "../support/probes.hpp"

#include <cstring>
#include <deque>
#include <limits>
#include <string>

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

template <class T, class Compare = std::less<>>
std::vector<T> sorted(std::vector<T> items, Compare comp = {}) {
  std::stable_sort(items.begin(), items.end(), comp);
  return items;
}

ints positions(std::size_t size) {
  ints all(size);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// Where a stable sort takes each of its items from.
template <class T, class Compare>
ints stable_order(const std::vector<T>& keys, Compare comp) {
  return sorted(positions(keys.size()), [&](int a, int b) { return comp(keys[a], keys[b]); });
}

/// Tells -0.0 from +0.0, and makes NaN equal itself.
ints bits_of(const std::vector<float>& numbers) {
  ints bits(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) std::memcpy(&bits[i], &numbers[i], sizeof(float));
  return bits;
}

/// Fractions of both signs, among which `special` is frequent.
std::vector<float> floats_with(const std::vector<float>& special, std::size_t size) {
  std::vector<float> numbers;
  for (const int draw : test::random_items(size)) {
    numbers.push_back(draw % 3 == 0 ? special[(draw + 1000) % special.size()] : static_cast<float>(draw) / 7);
  }
  return numbers;
}

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

}  // namespace

TEST_CASE("sort orders numbers by their digits, up or down", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const ints source = test::random_items(size, std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
    auto items = to_device(source);
    tandem::sort(items.begin(), items.end());
    CHECK(to_host(items) == sorted(source));
    items = to_device(source);
    tandem::sort(tandem::device, items.begin(), items.end(), tandem::greater<>{});
    CHECK(to_host(items) == sorted(source, std::greater<>{}));
  }
}

TEST_CASE("sorts stay inside a misaligned range", "[primitive]") {
  ints expected = test::random_items(9'001);
  auto items = to_device(expected);
  tandem::stable_sort(items.begin() + 1, items.end() - 2);
  std::stable_sort(expected.begin() + 1, expected.end() - 2);
  CHECK(to_host(items) == expected);
}

TEST_CASE("stable_sort by a comparator keeps equivalent items in order, and compares real items only", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    test::watched_range items(size);
    const ints source = test::random_items(size, 1, std::max(static_cast<int>(size), 1));
    tandem::copy(source.begin(), source.end(), items.begin());
    tandem::stable_sort(items.begin(), items.end(), items.watch(test::by_tens{}));
    CHECK(to_host(items.begin(), items.end()) == sorted(source, test::by_tens{}));
    // A GPU sorts a short range in another way if it may not wait.
    tandem::copy(source.begin(), source.end(), items.begin());
    tandem::stable_sort(tandem::device_nosync, items.begin(), items.end(), items.watch(test::by_tens{}));
    CHECK(to_host(items.begin(), items.end()) == sorted(source, test::by_tens{}));
    CHECK(items.saw_only_real_items());
  }
}

TEST_CASE("sorts by key move each value with its key", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const auto source = test::random_items<short>(size, -300, 300);
    auto keys = to_device(source);
    auto values = to_device(positions(size));
    tandem::stable_sort_by_key(keys.begin(), keys.end(), values.begin());
    CHECK(to_host(keys) == sorted(source));
    CHECK(to_host(values) == stable_order(source, std::less<>{}));

    keys = to_device(source);
    values = to_device(ints(source.begin(), source.end()));
    tandem::sort_by_key(keys.begin(), keys.end(), values.begin());
    CHECK(to_host(values) == sorted(ints(source.begin(), source.end())));
  }
}

TEST_CASE("stable sorts treat -0.0 and +0.0 as equal", "[primitive]") {
  const float infinity = std::numeric_limits<float>::infinity();
  for (const std::size_t size : test::few_sizes) {
    CAPTURE(size);
    const auto source = floats_with({-0.0F, 0.0F, infinity, -infinity}, size);
    auto keys = to_device(source);
    tandem::stable_sort(keys.begin(), keys.end());
    CHECK(bits_of(to_host(keys)) == bits_of(sorted(source)));

    keys = to_device(source);
    auto values = to_device(positions(size));
    tandem::stable_sort_by_key(keys.begin(), keys.end(), values.begin(), tandem::greater<float>{});
    CHECK(bits_of(to_host(keys)) == bits_of(sorted(source, std::greater<>{})));
    CHECK(to_host(values) == stable_order(source, std::greater<>{}));
  }
}

TEST_CASE("sorting NaNs under less gives a permutation", "[primitive]") {
  for (const std::size_t size : test::few_sizes) {
    CAPTURE(size);
    const auto source = floats_with({not_a_number, -not_a_number}, size);
    auto keys = to_device(source);
    tandem::sort(keys.begin(), keys.end());
    CHECK(test::same_items(sorted(bits_of(to_host(keys))), sorted(bits_of(source))));
  }
}

TEMPLATE_TEST_CASE("sort takes items of any width", "[primitive]", test::tiny, test::wide<512>) {
  const auto source = test::random_items<TestType>(9'001);
  auto items = to_device(source);
  tandem::sort(items.begin(), items.end());
  CHECK(to_host(items) == sorted(source));
}

TEST_CASE("a sort by comparison keeps ties in order in descending input") {
  for (const int ties : {1, 3, 100}) {
    CAPTURE(ties);
    std::vector<test::wide<16>> source;
    for (int i = 9'000; i >= 0; --i) source.emplace_back(i / ties);
    auto keys = to_device(source);
    auto values = to_device(positions(source.size()));
    tandem::stable_sort_by_key(keys.begin(), keys.end(), values.begin());
    CHECK(to_host(values) == stable_order(source, std::less<>{}));
  }
}

TEST_CASE("sort orders zipped and reversed ranges") {
  auto major = to_device(ints{2, 1, 2, 1});
  auto minor = to_device(ints{5, 7, 6, 8});
  const auto first = tandem::make_zip_iterator(major.rbegin(), minor.rbegin());
  tandem::sort(first, first + 4);
  CHECK(to_host(major) == ints{2, 2, 1, 1});
  CHECK(to_host(minor) == ints{6, 5, 8, 7});
}

TEST_CASE("sorts serve any random-access range on the host") {
  std::deque<int> keys{3, 1, 2};
  std::vector<std::string> names{"three", "one", "two"};
  tandem::sort_by_key(keys.begin(), keys.end(), names.begin());
  CHECK(keys == std::deque<int>{1, 2, 3});
  CHECK(names == std::vector<std::string>{"one", "two", "three"});
}
