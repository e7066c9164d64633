// The histograms, against the documented rule written out plainly.
#define TANDEM_SPLIT_SIZE 10'000  // A block passes its sums on after so many items.

#include <tandem/algorithm/exact_sum.hpp>
#include <tandem/algorithm/histogram.hpp>
#include <tandem/enqueue.hpp>

#include <catch2/matchers/catch_matchers_string.hpp>

#include <cmath>
#include <limits>

#include "../support/graph.hpp"
#include "../support/half.hpp"
#include "../support/probes.hpp"

namespace {

using Catch::Matchers::ContainsSubstring;
using test::to_device;
using test::to_host;
using counts = std::vector<std::int64_t>;

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

template <class T, class Bound>
counts even(const std::vector<T>& source, std::size_t bins, Bound lowest, Bound highest) {
  auto items = to_device(source);
  tandem::device_vector<std::int64_t> found(bins, 77);
  tandem::histogram_even(items.begin(), items.end(), found.begin(), found.end(), lowest, highest);
  return to_host(found);
}

template <class T, class Bound>
void check_even(const std::vector<T>& items, std::size_t bins, Bound lowest, Bound highest) {
  CAPTURE(items.size(), bins, lowest, highest);
  using number = std::conditional_t<std::is_integral_v<T> && std::is_integral_v<Bound>, __int128_t, double>;
  counts expected(bins);
  for (const number item : items) {
    if (!(item >= lowest && item < highest)) continue;
    const auto bin = static_cast<std::size_t>((item - lowest) * number(bins) / (number(highest) - lowest));
    ++expected[std::min(bin, bins - 1)];
  }
  CHECK(test::same_items(even(items, bins, lowest, highest), expected));
}

template <class T, class Edge>
counts between(const std::vector<T>& source, const std::vector<Edge>& edge_source) {
  auto items = to_device(source);
  auto edges = to_device(edge_source);
  tandem::device_vector<std::int64_t> found(edges.size() - 1, 77);
  CHECK(tandem::histogram(items.begin(), items.end(), edges.begin(), edges.end(), found.begin()) == found.end());
  return to_host(found);
}

}  // namespace

TEST_CASE("histogram_even counts at any size and any number of bins", "[primitive]") {
  for (const std::size_t size : test::edge_and_large_sizes()) check_even(test::random_items(size), 7, -900, 950);
  auto items = test::random_items(70'001, -1000, 300'000);
  for (std::size_t i = 0; i < items.size(); i += 2) items[i] = 5;
  for (const std::size_t bins : {1, 162, 163, 320, 321, 2'000, 5'205, 5'206, 10'240, 10'241, 250'000, 600'001}) {
    check_even(items, bins, 0, 250'000);
  }
  for (const std::size_t bins : {256, 100'000}) check_even(std::vector<int>(100'000, 3), bins, 0, 256);
}

TEST_CASE("histogram_even is exact for integers") {
  using limits = std::numeric_limits<std::int64_t>;
  std::mt19937_64 engine(1);
  for (int round = 0; round < 32; ++round) {
    const std::int64_t lowest = round == 0 ? limits::min() : -static_cast<std::int64_t>(engine() >> (1 + round));
    const std::int64_t highest = round == 0 ? limits::max() : static_cast<std::int64_t>(engine() >> (1 + round));
    const int bins = 1 + static_cast<int>(engine() % 300);
    std::vector<std::int64_t> items;
    for (int bin = 0; bin <= bins; ++bin) {
      const __int128_t edge = lowest + (__int128_t{highest} - lowest) * bin / bins;
      for (const int step : {-1, 0, 0, 1, 1, 1}) items.push_back(static_cast<std::int64_t>(edge + step));
    }
    check_even(items, bins, lowest, highest);
  }
  CHECK(even<std::uint64_t>({0, 4, 5, ~std::uint64_t{0}}, 3, -5, 10) == counts{0, 2, 1});
  CHECK(even<std::uint64_t>({0, 1}, 1, -5, 0) == counts{0});
  for (const int bins : {3, 256, 1'000}) check_even(test::random_items<signed char>(9'001, -128, 127), bins, -128, 128);
  check_even(test::random_items<signed char>(9'001, -128, 127), 10, -1'000, 100);
}

TEST_CASE("histogram_even puts a float at an edge in the bin above it") {
  for (const int bins : {1, 3, 10, 49, 1'000}) {
    std::vector<double> items{no_number, inf, -inf, -0.0};
    for (int bin = 0; bin <= bins; ++bin) {
      const double edge = 0.1 + 0.6 * bin / bins;
      items.insert(items.end(), {edge, std::nextafter(edge, 0), std::nextafter(edge, 1), edge + 1e-8, edge - 1e-8});
    }
    check_even(items, bins, 0.1, 0.7);
    // Here the edges' products with the width are exact.
    items.clear();
    for (int bin = 0; bin <= bins; ++bin) {
      const double edge = 7.0 * bin / bins;
      items.insert(items.end(), {edge, std::nextafter(edge, -1), std::nextafter(edge, 8), edge + 3.5 / bins});
    }
    check_even(items, bins, 0.0, 7.0);
    // Floats take fewer digits where that is safe: around edges that they hold exactly, and around others.
    for (const auto& [lowest, step] : {std::pair{-0.5 * bins, 0.5}, {1e6, 1.0}, {-0.3, 0.7}, {12345.678, 0.01}}) {
      std::vector<float> floats{NAN, INFINITY, -INFINITY, -1e-30F, 1e30F};
      for (int bin = -1; bin <= bins + 1; ++bin) {
        const auto edge = static_cast<float>(lowest + step * bin);
        floats.insert(floats.end(), {edge, std::nextafter(edge, -INFINITY), std::nextafter(edge, INFINITY),
                                     static_cast<float>(lowest + step * (bin + 0.5))});
      }
      check_even(floats, bins, lowest, lowest + step * bins);
    }
    std::iota(items.begin(), items.end(), 0);
    items.resize(bins);
    for (double& item : items) item *= 49;
    CHECK(even(items, bins, 0.0, 49.0 * bins) == counts(bins, 1));
  }
  const double most = std::numeric_limits<double>::max(), least = std::numeric_limits<double>::denorm_min();
  CHECK(even<double>({-most, -1e300, 0, 1e308, std::nextafter(most, 0), most}, 4, -most, most) == counts{1, 1, 1, 2});
  CHECK(even<double>({0, least, 2 * least, 3 * least, 4 * least}, 2, 0.0, 4 * least) == counts{2, 2});
  CHECK(even<test::half>({0.5F, 1.0F, 1.5F, 2.0F}, 2, 0, 2) == counts{1, 2});
  check_even(test::random_items(9'001), 9, -0.5, 99.25);
}

TEST_CASE("histogram counts between edges") {
  const auto items = test::random_items(40'009);
  for (const std::size_t size : {2, 3, 100, 12'000}) {
    auto edges = test::random_items(size, -900, 900);
    std::sort(edges.begin(), edges.end());
    counts expected(size - 1);
    for (const int item : items) {
      const auto above = std::upper_bound(edges.begin(), edges.end(), item);
      if (above != edges.begin() && above != edges.end()) ++expected[above - edges.begin() - 1];
    }
    CHECK(test::same_items(between(items, edges), expected));
  }
  CHECK(between<double, double>({-inf, -1, -0.0, 0, 1, no_number, inf}, {-inf, 0, inf}) == counts{2, 3});
  CHECK(between<std::uint64_t, int>({0, 1, ~std::uint64_t{0}}, {-5, 1, 2}) == counts{1, 1});
  CHECK(between<int, float>({16'777'219}, {0, 16'777'220.0F, 2e9F}) == counts{1, 0});
}

TEST_CASE("A weighted histogram adds integers in 64 bits, and floats as doubles", "[primitive]") {
  const auto source = test::random_items(40'009, -10, 29'999);
  const auto weight_source = test::random_items(source.size(), -2'000'000'000, 2'000'000'000);
  auto items = to_device(source);
  auto weights = to_device(weight_source);
  for (const int bins : {3, 30'000}) {
    counts expected(bins);
    for (std::size_t i = 0; i < source.size(); ++i) {
      if (source[i] >= 0) expected[source[i] / (30'000 / bins)] += weight_source[i];
    }
    tandem::device_vector<std::int64_t> sums(bins, 77);
    tandem::histogram_even(items.begin(), items.end(), weights.begin(), sums.begin(), sums.end(), 0, 30'000);
    CHECK(test::same_items(to_host(sums), expected));
  }

  auto few = to_device<int>({0, 0, 0, 1, 2});
  auto floats = to_device<float>({0x1p24F, 1, 1, -0.5F, static_cast<float>(no_number)});
  auto edges = to_device<int>({0, 1, 2});
  tandem::device_vector<float> sums(2);
  tandem::histogram(few.begin(), few.end(), floats.begin(), edges.begin(), edges.end(), test::write_only(sums));
  CHECK(to_host(sums) == std::vector<float>{0x1p24F + 2, -0.5F});
}

TEST_CASE("Under reproducible, each bin holds the exact sum of its weights", "[primitive]") {
  const auto source = test::random_items(40'009, 0, 599);
  auto weight_source = test::random_items<float>(source.size());
  std::mt19937 engine(1);
  for (float& weight : weight_source) weight = std::ldexp(weight, static_cast<int>(engine() % 100) - 50);
  auto items = to_device(source);
  auto weights = to_device(weight_source);
  for (const int bins : {2, 600}) {
    std::vector<std::vector<float>> of_bin(bins);
    for (std::size_t i = 0; i < source.size(); ++i) of_bin[source[i] / (600 / bins)].push_back(weight_source[i]);
    std::vector<float> expected;
    for (const auto& each : of_bin) expected.push_back(tandem::exact_sum(each.begin(), each.end()));
    tandem::device_vector<float> sums(bins);
    tandem::histogram_even(tandem::reproducible, items.begin(), items.end(), weights.begin(), sums.begin(), sums.end(),
                           0, 600);
    CHECK(test::same_bits(to_host(sums), expected));
  }
}

TEST_CASE("A histogram reads a stream once") {
  std::istringstream text("1 5 7 12");
  counts found(2);
  tandem::histogram_even(test::reader(text), test::reader(), found.begin(), found.end(), 0, 10);
  CHECK(found == counts{1, 2});
}

TEST_CASE("A histogram refuses bad bins, and changes nothing") {
  auto items = to_device(test::random_items(300));
  tandem::device_vector<std::int64_t> found(2, 77);
  const auto even = [&](int bins, auto lowest, auto highest) {
    tandem::histogram_even(items.begin(), items.end(), found.begin() + 1, found.begin() + 1 + bins, lowest, highest);
  };
  CHECK_THROWS_AS(even(0, 0, 1), std::invalid_argument);
  CHECK_THROWS_WITH(even(-1, 0, 1), ContainsSubstring("tandem::histogram_even: there are no bins"));
  CHECK_THROWS_WITH(even(1, 1, 1), ContainsSubstring("`lowest` must be less than `highest`"));
  CHECK_THROWS_WITH(even(1, -1, ~std::uint64_t{0}), ContainsSubstring("2^64"));
  CHECK_THROWS_WITH(even(1, 2.0, 1.0), ContainsSubstring("`lowest` must be less than `highest`"));
  CHECK_THROWS_WITH(even(1, no_number, 1.0), ContainsSubstring("`lowest` must be less than `highest`"));
  CHECK_THROWS_WITH(even(1, 0.0, inf), ContainsSubstring("finite"));

  const auto between = [&](const std::vector<float>& source) {
    auto edges = to_device(source);
    tandem::histogram(items.begin(), items.end(), edges.begin(), edges.end(), found.begin());
  };
  CHECK_THROWS_WITH(between({}), ContainsSubstring("tandem::histogram: there are no bins"));
  CHECK_THROWS_WITH(between({1}), ContainsSubstring("no bins"));
  CHECK_THROWS_WITH(between({1, 3, 2}), ContainsSubstring("`edges` must ascend"));
  CHECK_THROWS_WITH(between({static_cast<float>(no_number), 3}), ContainsSubstring("`edges` must ascend"));
  CHECK(to_host(found) == counts{77, 77});

  std::uint8_t narrow[1] = {77};
  const std::vector<int> many(256);
  CHECK_THROWS_WITH(tandem::histogram_even(many.begin(), many.end(), narrow, narrow + 1, 0, 1),
                    ContainsSubstring("tandem::histogram_even: the type of `counts` cannot hold"));
  tandem::histogram_even(many.begin() + 1, many.end(), narrow, narrow + 1, 0, 1);
  CHECK(narrow[0] == 255);
}

TEST_CASE("One graph of histograms serves every length, and marks edges that descend") {
  auto items = to_device(test::random_items(40'009, 0, 9));
  auto bytes = to_device(test::random_items<unsigned char>(40'009, 0, 9));
  auto edges = to_device<int>({0, 5, 10});
  tandem::device_vector<int> length(1);
  tandem::device_vector<std::int64_t> found(4);
  const auto replay = test::record([&](tandem::native_stream stream) {
    const auto policy = tandem::device.on(stream);
    tandem::enqueue::histogram(policy, items.begin(), tandem::up_to(items.end(), length.begin()), edges.begin(),
                               edges.end(), found.begin());
    tandem::enqueue::histogram_even(policy, bytes.begin(), tandem::up_to(bytes.end(), length.begin()),
                                    found.begin() + 2, found.end(), 0, 10);
  });
  const auto source = to_host(items);
  for (const int size : {0, 1, 700, 40'009}) {
    length[0] = size;
    replay();
    const std::int64_t low = std::count_if(source.begin(), source.begin() + size, [](int item) { return item < 5; });
    CHECK(to_host(found) == counts{low, size - low, low, size - low});
  }
  edges[1] = 11;
  replay();
  CHECK(to_host(found.begin(), found.begin() + 2) == counts{-1, -1});
}
