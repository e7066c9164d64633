#include <tandem/algorithm/find.hpp>
#include <tandem/iterator/counting_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>

#include "../support/probes.hpp"

#include <string>

namespace {

using test::to_device;

struct is_large {
  TANDEM_HOST_DEVICE bool operator()(std::int64_t item) const { return item >= 70'000; }
};

struct never {
  TANDEM_HOST_DEVICE bool operator()(int) const { return false; }
};

}  // namespace

TEST_CASE("find gives the first match wherever it lies, or the end", "[primitive]") {
  for (const std::size_t size : test::edge_and_large_sizes()) {
    CAPTURE(size);
    tandem::device_vector<int> items(size, 0);
    CHECK(tandem::find(items.begin(), items.end(), 1) == items.end());
    if (size == 0) continue;
    // Each match goes before the earlier ones, which stay.
    for (const std::size_t position : {size - 1, size * 2 / 3, size / 2, size / 31, std::size_t{0}}) {
      items[position] = 1;
      CHECK(static_cast<std::size_t>(tandem::find(items.begin(), items.end(), 1) - items.begin()) == position);
    }
  }
}

TEST_CASE("find_if and find_if_not stay inside ranges of any alignment", "[primitive]") {
  const int size = 9'001;
  for (int skip = 1; skip <= 4; ++skip) {
    CAPTURE(skip);
    std::vector<int> source(size + 8, 1);
    std::fill_n(source.begin() + skip, size, 2);
    auto items = to_device(source);
    const auto first = items.begin() + skip;
    CHECK(tandem::find_if(first, first + size - 1, test::is_odd{}) - first == size - 1);
    CHECK(tandem::find_if(tandem::device, first, items.end(), test::is_odd{}) - first == size);
    CHECK(tandem::find_if_not(items.begin() + 1, items.end(), test::is_odd{}) == first);
  }
}

TEST_CASE("find_if asks about real items only", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    test::watched_range items(size);
    CHECK(tandem::find_if(items.begin(), items.end(), items.watch(never{})) == items.end());
    CHECK(items.saw_only_real_items());
  }
}

TEST_CASE("find compares without converting the value to the items' type") {
  auto items = to_device(std::vector<unsigned char>{1, 44, 2});
  CHECK(tandem::find(items.begin(), items.end(), 300) == items.end());
  CHECK(tandem::find(items.begin(), items.end(), items[2]) == items.begin() + 2);
}

TEMPLATE_TEST_CASE("find takes items of any width", "[primitive]", test::tiny, test::wide<512>) {
  auto source = test::random_items<TestType>(9'001, 0, 99);
  source[7'001] = source[8'500] = TestType(100);
  auto items = to_device(source);
  CHECK(tandem::find(items.begin(), items.end(), TestType(100)) - items.begin() == 7'001);
}

TEST_CASE("find stops early in a range of more than 2^32 items", "[primitive]") {
  const auto first = tandem::make_counting_iterator<std::int64_t>(0);
  CHECK(*tandem::find_if(first, first + (std::int64_t{1} << 33) + 5, is_large{}) == 70'000);
}

TEST_CASE("find compares zipped items") {
  auto items = to_device(std::vector<int>{5, 5, 5, 5});
  const auto first = tandem::make_zip_iterator(items.begin(), tandem::make_counting_iterator(0));
  CHECK(tandem::find(first, first + 4, tandem::make_tuple(5, 2)) - first == 2);
}

TEST_CASE("find serves lists and streams on the host") {
  const std::list<std::string> words{"one", "two"};
  CHECK(tandem::find(words.begin(), words.end(), "two") == std::next(words.begin()));

  std::istringstream in("2 4 5 6");
  auto odd = tandem::find_if(test::reader(in), test::reader(), test::is_odd{});
  CHECK(*odd == 5);
  CHECK(*++odd == 6);
}
