// Beyond about 2^31 items, work is split or leaves the vendor's calls. Here that happens at a size that CI can afford.
#define TANDEM_SPLIT_SIZE 5'000

#include <tandem/algorithm/binary_search.hpp>
#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/merge.hpp>
#include <tandem/algorithm/partial_sort.hpp>
#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/sort.hpp>
#include <tandem/algorithm/transform.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

const std::vector<std::size_t> sizes{4'864, 4'865, 5'000, 5'001, 10'001, 300'001};

struct add_one {
  TANDEM_HOST_DEVICE void operator()(int& item) const { ++item; }
};

struct read_backward {
  const int* last;
  TANDEM_HOST_DEVICE int operator()(int i) const { return last[-i]; }
};

}  // namespace

TEST_CASE("for_each and transform reach each item once across seams", "[primitive]") {
  for (const std::size_t size : sizes) {
    CAPTURE(size);
    ints expected = test::random_items(size);
    auto items = to_device(expected);
    tandem::for_each(items.begin(), items.end(), add_one{});
    tandem::transform(items.begin(), items.end(), items.begin(), tandem::negate<int>{});
    for (int& item : expected) item = -(item + 1);
    CHECK(test::same_items(to_host(items), expected));
  }
}

TEST_CASE("a transform that reads by index writes each item, however its blocks share them", "[primitive]") {
  for (const int size : {1'024, 1'025, 2'049, 4'096, 4'097, 10'001}) {
    CAPTURE(size);
    const ints source = test::random_items(size);
    const auto items = to_device(source);
    tandem::device_vector<int> out(size);
    const tandem::counting_iterator<int> zero(0);
    tandem::transform(zero, zero + size, out.begin(), read_backward{items.data().get() + size - 1});
    CHECK(test::same_items(to_host(out), ints(source.rbegin(), source.rend())));
  }
}

TEST_CASE("a scan carries its total across seams", "[primitive]") {
  for (const std::size_t size : sizes) {
    CAPTURE(size);
    const ints source = test::random_items(size);
    ints expected(size);
    std::exclusive_scan(source.begin(), source.end(), expected.begin(), 7);
    auto items = to_device(source);
    tandem::exclusive_scan(items.begin(), items.end(), items.begin(), 7);
    CHECK(test::same_items(to_host(items), expected));
  }
}

TEST_CASE("copy_if keeps its order across seams", "[primitive]") {
  for (const std::size_t size : sizes) {
    CAPTURE(size);
    const ints source = test::random_items(size);
    ints expected;
    std::copy_if(source.begin(), source.end(), std::back_inserter(expected), test::is_odd{});
    const auto items = to_device(source);
    tandem::device_vector<int> out(size);
    CHECK(test::same_items(
        to_host(out.begin(), tandem::copy_if(items.begin(), items.end(), out.begin(), test::is_odd{})), expected));
  }
}

TEST_CASE("many searches find the same, whether their values are sorted, nearly sorted or in no order") {
  ints range = test::random_items(300'001, 0, 200'000);
  std::sort(range.begin(), range.end());
  const auto items = to_device(range);
  for (const std::size_t count : {4'999, 5'000, 9'999, 10'033}) {
    ints values = test::random_items(count, -5, 2'000);
    const auto half = values.begin() + static_cast<std::ptrdiff_t>(count / 2);
    std::sort(values.begin(), half);
    std::transform(half, values.end(), half, [](int value) { return 200'000 - value; });
    std::sort(half, values.end() - 500, std::greater<>{});
    for (std::size_t i = 7; i < count; i += 97) values[i] += i % 2 == 0 ? 30 : -30;
    const auto check = [&](auto search, auto reference) {
      ints expected;
      for (const int value : values) expected.push_back(static_cast<int>(reference(value)));
      auto in_place = to_device(values);
      search(items.begin(), items.end(), in_place.begin(), in_place.end(), in_place.begin());
      CHECK(test::same_items(to_host(in_place), expected));
    };
    check([](auto... args) { tandem::lower_bound(args...); },
          [&](int value) { return std::lower_bound(range.begin(), range.end(), value) - range.begin(); });
    check([](auto... args) { tandem::upper_bound(args...); },
          [&](int value) { return std::upper_bound(range.begin(), range.end(), value) - range.begin(); });
    // Under a comparator of the user's, only a value's neighbours tell where it may be.
    check([](auto... args) { tandem::upper_bound(args..., test::by_tens{}); },
          [&](int value) {
            return std::upper_bound(range.begin(), range.end(), value, test::by_tens{}) - range.begin();
          });
    check([](auto... args) { tandem::binary_search(args...); },
          [&](int value) { return std::binary_search(range.begin(), range.end(), value); });
  }
}

TEST_CASE("many searches of numbers find the same, however those are spread") {
  constexpr double most = std::numeric_limits<double>::max();
  std::vector<double> range = test::random_items<double>(9'001);
  std::vector<double> values = test::random_items<double>(9'001, -1'100, 1'100, 2);
  values.insert(values.end(), {HUGE_VAL, -HUGE_VAL, most, -0.0, 1e-320});
  for (const double outlier : {0.0, 1e9, -most, most, HUGE_VAL}) {
    CAPTURE(outlier);
    range.push_back(outlier);
    std::sort(range.begin(), range.end(), std::greater<>{});
    ints expected;
    for (const double value : values) {
      expected.push_back(
          static_cast<int>(std::lower_bound(range.begin(), range.end(), value, std::greater<>{}) - range.begin()));
    }
    const auto items = to_device(range);
    const auto sought = to_device(values);
    tandem::device_vector<int> out(values.size());
    tandem::lower_bound(items.begin(), items.end(), sought.begin(), sought.end(), out.begin(), tandem::greater<>{});
    CHECK(test::same_items(to_host(out), expected));
  }
}

TEST_CASE("a selection from a long shortlist gives a tie to the earlier item") {
  const ints source = test::random_items(45'003, 0, 300);
  ints expected(source.size());
  std::iota(expected.begin(), expected.end(), 0);
  const auto keys = to_device(source);
  const auto values = to_device(expected);
  std::stable_sort(expected.begin(), expected.end(), [&](int a, int b) { return source[a] < source[b]; });
  for (const int count : {700, 300}) {
    tandem::device_vector<int> least(count), places(count);
    tandem::partial_sort_copy_by_key(keys.begin(), keys.end(), values.begin(), least.begin(), least.end(),
                                     places.begin());
    CHECK(test::same_items(to_host(places), ints(expected.begin(), expected.begin() + count)));
  }
}

TEST_CASE("sort and merge are stable across seams", "[primitive]") {
  for (const std::size_t size : sizes) {
    CAPTURE(size);
    ints expected = test::random_items(size, 0, 99);
    auto items = to_device(expected);
    const auto middle = items.begin() + size / 16;
    tandem::stable_sort(items.begin(), middle, test::by_tens{});
    tandem::stable_sort(middle, items.end(), test::by_tens{});
    tandem::device_vector<int> out(size);
    tandem::merge(items.begin(), middle, middle, items.end(), out.begin(), test::by_tens{});
    std::stable_sort(expected.begin(), expected.end(), test::by_tens{});
    CHECK(test::same_items(to_host(out), expected));
  }
}
