// Signed zeros and NaN, beyond the sorts of floats that sort.cpp tests.
#include <tandem/algorithm/extrema.hpp>
#include <tandem/algorithm/segmented_sort.hpp>
#include <tandem/algorithm/set_operations.hpp>
#include <tandem/algorithm/sort.hpp>
#include <tandem/algorithm/unique.hpp>

#include <cmath>
#include <cstring>
#include <limits>

#include "../support/half.hpp"
#include "../support/probes.hpp"

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Whole numbers that every floating type holds, a third of them replaced by `special` with either sign.
std::vector<double> numbers_with(double special, std::size_t size) {
  std::vector<double> numbers;
  for (const int draw : test::random_items(size))
    numbers.push_back(draw % 3 == 0 ? std::copysign(special, draw) : draw);
  return numbers;
}

std::vector<bool> signs_of(const std::vector<double>& numbers) {
  std::vector<bool> signs;
  for (const double number : numbers) signs.push_back(std::signbit(number));
  return signs;
}

std::vector<int> positions(std::size_t size) {
  std::vector<int> all(size);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// Where a sort of `numbers`, as keys of type T, takes each item from.
template <class T>
std::vector<int> sorted_positions(const std::vector<double>& numbers) {
  std::vector<T> converted;
  for (const double number : numbers) converted.push_back(T(static_cast<float>(number)));
  auto keys = test::to_device(converted);
  auto values = test::to_device(positions(numbers.size()));
  tandem::stable_sort_by_key(keys.begin(), keys.end(), values.begin());
  return test::to_host(values);
}

std::vector<int> expected_positions(const std::vector<double>& numbers) {
  std::vector<int> all = positions(numbers.size());
  const auto nans = std::stable_partition(all.begin(), all.end(), [&](int i) { return !std::isnan(numbers[i]); });
  std::stable_sort(all.begin(), nans, [&](int a, int b) { return numbers[a] < numbers[b]; });
  return all;
}

using float_tuple = tandem::tuple<float>;

}  // namespace

#if TANDEM_HAS_GPU
#define KEY_TYPES double, float_tuple, test::half
#else
#define KEY_TYPES double, float_tuple
#endif

TEMPLATE_TEST_CASE("a sort keeps both zeros in their order", "", KEY_TYPES) {
  const std::vector<double> numbers = numbers_with(0.0, 9'001);
  CHECK(test::same_items(sorted_positions<TestType>(numbers), expected_positions(numbers)));
}

TEMPLATE_TEST_CASE("a sort puts NaNs of either sign last, in their order", "", KEY_TYPES) {
  for (const std::size_t size : {4, 50, 9'001}) {
    CAPTURE(size);
    const std::vector<double> numbers = numbers_with(not_a_number, size);
    CHECK(test::same_items(sorted_positions<TestType>(numbers), expected_positions(numbers)));
  }
}

TEST_CASE("a descending sort puts NaNs last too, and keeps their bits") {
  // The largest size is one at which a GPU counts the NaNs first, unless it may not wait.
  for (const std::size_t size : {4, 3'000, 70'001, 1 << 21}) {
    CAPTURE(size);
    const std::vector<double> numbers = numbers_with(not_a_number, size);
    const std::vector<float> source(numbers.begin(), numbers.end());
    std::vector<float> expected = source;
    const auto nans =
        std::stable_partition(expected.begin(), expected.end(), [](float key) { return !std::isnan(key); });
    std::sort(expected.begin(), nans, std::greater<>{});
    auto keys = test::to_device(source);
    tandem::sort(keys.begin(), keys.end(), std::greater<float>{});
    CHECK(test::same_bits(test::to_host(keys), expected));
  }
}

TEST_CASE("segmented sorts, merges and set operations put NaN where a sort does") {
  const std::vector<double> numbers = numbers_with(not_a_number, 9'001);
  std::vector<double> expected;
  for (const int position : expected_positions(numbers)) expected.push_back(numbers[position]);
  auto items = test::to_device(numbers);
  const auto offsets = test::to_device<int>({0, 4'000, 9'001});
  tandem::segmented_sort(items.begin(), items.end(), tandem::by_offsets(offsets.begin(), offsets.end()));

  tandem::device_vector<double> out(items.size());
  const auto middle = items.begin() + 4'000;
  tandem::merge(items.begin(), middle, middle, items.end(), out.begin());
  CHECK(test::same_bits(test::to_host(out), expected));

  items = test::to_device<double>({1, 5, not_a_number, 2, 5, 6, not_a_number});
  const auto end = tandem::set_union(items.begin(), items.begin() + 3, items.begin() + 3, items.end(), out.begin());
  CHECK(test::same_bits(test::to_host(out.begin(), end), {1, 2, 5, 6, not_a_number}));
}

TEST_CASE("of two zeros, each algorithm picks the one that the standard library picks") {
  std::vector<double> numbers = numbers_with(0.0, 9'001);
  for (double& number : numbers) number = number < 0 ? -number : number;
  auto items = test::to_device(numbers);
  CHECK(tandem::min_element(items.begin(), items.end()) - items.begin() ==
        std::min_element(numbers.begin(), numbers.end()) - numbers.begin());

  std::stable_sort(numbers.begin(), numbers.end());
  items = test::to_device(numbers);
  const auto right = numbers.begin() + 1'001;
  std::vector<double> expected;
  std::set_union(numbers.begin(), right, right, numbers.end(), std::back_inserter(expected));
  tandem::device_vector<double> out(expected.size());
  tandem::set_union(items.begin(), items.begin() + 1'001, items.begin() + 1'001, items.end(), out.begin());
  CHECK(test::same_items(signs_of(test::to_host(out)), signs_of(expected)));
}

TEST_CASE("unique joins the two zeros, and keeps every NaN") {
  for (const double special : {0.0, not_a_number}) {
    std::vector<double> numbers = numbers_with(special, 9'001);
    auto items = test::to_device(numbers);
    items.erase(tandem::unique(items.begin(), items.end()), items.end());
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    CHECK(test::same_items(signs_of(test::to_host(items)), signs_of(numbers)));
  }
}

#if TANDEM_HAS_GPU
TEMPLATE_TEST_CASE("every 16-bit float is sorted stably either way, and keeps its bits", "[primitive]", test::half,
                   test::bfloat16) {
  const auto number = [](std::uint16_t bits) {
    TestType key;
    std::memcpy(static_cast<void*>(&key), &bits, sizeof(key));
    return static_cast<float>(key);
  };
  const auto check = [&](std::size_t size, auto order) {
    CAPTURE(size);
    // An odd factor reaches every pattern. The zeros and infinities come first, so that short ranges have them too.
    std::vector<std::uint16_t> bits{0, 0x8000, 0x7c00, 0xfc00, 0x7fff, 0x7f80, 0xffff, 0xff80, 0x8000, 0};
    for (std::size_t i = 0; i < size; ++i) bits.push_back(static_cast<std::uint16_t>(i * 40'503));
    auto words = test::to_device(bits);
    auto* keys = reinterpret_cast<TestType*>(test::raw(words));
    tandem::sort(tandem::device, keys, keys + bits.size(), order);
    const auto nans =
        std::stable_partition(bits.begin(), bits.end(), [&](auto key) { return !std::isnan(number(key)); });
    std::stable_sort(bits.begin(), nans, [&](auto a, auto b) { return order(number(a), number(b)); });
    CHECK(test::same_items(test::to_host(words), bits));
  };
  for (const std::size_t size : {50, 9'001, 65'536}) {
    check(size, std::less<>{});
    check(size, std::greater<>{});
  }
  check(1 << 19, std::greater<>{});  // Long enough to go by radix on any GPU.
}
#endif
