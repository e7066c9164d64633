// Beyond about 2^31 items, work is split or leaves the vendor's calls. Here that happens at a size that CI can afford.
#define TANDEM_SPLIT_SIZE 5'000

#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/merge.hpp>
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
