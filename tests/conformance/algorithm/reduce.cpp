#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/iterator/constant_iterator.hpp>

#include "../support/half.hpp"
#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

// True, but not one.
struct low_bits {
  TANDEM_HOST_DEVICE int operator()(int item) { return item & 6; }
};

}  // namespace

TEST_CASE("reduce counts init and each item once", "[primitive]") {
  for (const std::size_t size : test::edge_and_large_sizes()) {
    CAPTURE(size);
    const ints source = test::random_items(size);
    auto items = to_device(source);
    const int sum = std::accumulate(source.begin(), source.end(), 0);
    CHECK(tandem::reduce(items.begin(), items.end()) == sum);
    CHECK(tandem::reduce(tandem::device, items.begin(), items.end(), -17) == sum - 17);
  }
}

TEST_CASE("reduce stays inside ranges of any alignment, and assumes no identity", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    for (int skip = 1; skip <= 4; ++skip) {
      CAPTURE(size, skip);
      ints source = test::random_items(size, 1, 1'000'000);
      const int least = size == 0 ? 2'000'000 : *std::min_element(source.begin(), source.end());
      source.insert(source.begin(), skip, -1);
      source.push_back(-1);
      auto items = to_device(source);
      CHECK(tandem::reduce(items.begin() + skip, items.end() - 1, 2'000'000, tandem::minimum<int>{}) == least);
    }
  }
}

TEST_CASE("reduce adds in the type of init", "[primitive]") {
  tandem::device_vector<unsigned char> bytes(9'001, 200);
  CHECK(tandem::reduce(bytes.begin(), bytes.end()) == 9'001 * 200 % 256);
  CHECK(tandem::reduce(bytes.begin(), bytes.end(), std::int64_t{1} << 40) == (std::int64_t{1} << 40) + 1'800'200);

  auto halves = to_device(std::vector<test::half>(9'001, test::half(100.5F)));
  CHECK(tandem::reduce(halves.begin(), halves.end(), 0.0F) == 904'600.5F);
  CHECK(tandem::reduce(halves.begin(), halves.end(), 0) == 900'100);
}

TEST_CASE("reduce_into writes the total to one place", "[primitive]") {
  for (const std::size_t size : test::few_sizes) {
    CAPTURE(size);
    const ints source = test::random_items(size, 0, 9);
    auto items = to_device(source);
    tandem::device_vector<int> out(4, -1);
    tandem::reduce_into(items.begin(), items.end(), out.begin());
    tandem::reduce_into(tandem::device, items.begin(), items.end(), out.begin() + 1, 5);
    tandem::reduce_into(items.begin(), items.end(), test::write_only(out) + 2, 16, tandem::bit_xor<int>{});
    const int sum = std::accumulate(source.begin(), source.end(), 0);
    CHECK(to_host(out) == ints{sum, sum + 5, std::accumulate(source.begin(), source.end(), 16, std::bit_xor<>{}), -1});
  }
}

TEMPLATE_TEST_CASE("reduce takes items of any width", "[primitive]", test::tiny, test::wide<512>) {
  const auto source = test::random_items<TestType>(9'001);
  auto items = to_device(source);
  CHECK(tandem::reduce(items.begin(), items.end(), TestType(3)) ==
        std::accumulate(source.begin(), source.end(), TestType(3)));
}

TEST_CASE("transform_reduce and inner_product reduce what a function returns", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const ints a = test::random_items(size, -99, 99);
    const auto b = test::random_items<short>(size, -99, 99, 2);
    auto left = to_device(a);
    auto right = to_device(b);
    CHECK(tandem::transform_reduce(left.begin(), left.end(), tandem::square<int>{}, 0.5, tandem::plus<>{}) ==
          std::inner_product(a.begin(), a.end(), a.begin(), 0.5));
    CHECK(tandem::inner_product(left.begin(), left.end(), right.begin(), 3) ==
          std::inner_product(a.begin(), a.end(), b.begin(), 3));
    const tandem::maximum<int> larger;
    CHECK(tandem::inner_product(left.begin(), left.end(), right.begin(), -500, larger, tandem::minus<>{}) ==
          std::inner_product(a.begin(), a.end(), b.begin(), -500, larger, std::minus<>{}));
  }
}

TEST_CASE("count and count_if count each match as one", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const ints source = test::random_items(size, 0, 7);
    auto items = to_device(source);
    CHECK(tandem::count(items.begin(), items.end(), 3) == std::count(source.begin(), source.end(), 3));
    CHECK(tandem::count_if(items.begin(), items.end(), low_bits{}) ==
          std::count_if(source.begin(), source.end(), low_bits{}));

    test::watched_range watched(size);
    CHECK(tandem::count_if(watched.begin(), watched.end(), watched.watch(test::is_odd{})) ==
          static_cast<int>((size + 1) / 2));
    CHECK(watched.saw_each_item_once());
    CHECK(watched.saw_only_real_items());
  }
}

TEST_CASE("reductions read iterators that reach no memory") {
  const auto first = tandem::make_counting_iterator(1);
  CHECK(tandem::inner_product(first, first + 100, tandem::make_constant_iterator(2), 0) == 10'100);
}

TEST_CASE("reductions serve lists and streams on the host") {
  const std::list<int> items{1, 2, 3};
  CHECK(tandem::reduce(items.begin(), items.end()) == 6);
  ints totals;
  tandem::reduce_into(items.begin(), items.end(), std::back_inserter(totals), 4);
  CHECK(totals == ints{10});

  std::istringstream weights("10 100 1000");
  CHECK(tandem::inner_product(test::reader(weights), test::reader(), items.begin(), 0) == 3'210);
  std::istringstream digits("1 2 1 1");
  CHECK(tandem::count(test::reader(digits), test::reader(), 1) == 3);
}
