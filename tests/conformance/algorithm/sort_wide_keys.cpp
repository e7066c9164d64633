// Long sorts in which a GPU takes only some bits of the keys by radix. With 8-byte keys it then orders the keys that
// tie in those, and a sample decides how many it takes, so the hard ties here are ones that no sample is likely to
// show.
#define TANDEM_SPLIT_SIZE 50'000

#include <tandem/algorithm/sort.hpp>

#include <catch2/generators/catch_generators.hpp>

#include <cmath>
#include <cstring>
#include <numeric>

#include "../support/data.hpp"

namespace {

/// Checks the sort without one of its own, which would take the unoptimised suite too long.
template <class T, class Order>
void check_sort(const std::vector<T>& source, Order order) {
  std::vector<int> from(source.size());
  std::iota(from.begin(), from.end(), 0);
  auto keys = test::to_device(source);
  auto values = test::to_device(from);
  tandem::stable_sort_by_key(keys.begin(), keys.end(), values.begin(), order);
  const std::vector<T> found = test::to_host(keys);
  from = test::to_host(values);

  const auto precedes = [&](T a, T b) { return !std::isnan(a) && (std::isnan(b) || order(a, b)); };
  std::size_t right = 0;
  for (; right < found.size(); ++right) {
    if (std::memcmp(&found[right], &source.at(from[right]), sizeof(T)) != 0) break;  // NOLINT(bugprone-*)
    if (right == 0 || precedes(found[right - 1], found[right])) continue;
    if (precedes(found[right], found[right - 1]) || from[right - 1] >= from[right]) break;
  }
  CHECK(right == found.size());
}

using words = std::vector<std::int64_t>;

/// Of 48 bits, because rocPRIM sorts all the bits of a short range if it needs the highest.
words random_words(std::size_t size) {
  words all(size);
  std::mt19937_64 engine(5);
  for (std::int64_t& word : all) word = static_cast<std::int64_t>(engine() >> 16);
  return all;
}

/// Gives `length` keys one value, but the first and the last a little more, which is out of order either way.
void plant_tie(words& all, std::size_t& next, std::size_t length) {
  const std::int64_t key = all[next] / 8 * 8 + 4;
  for (std::size_t i = 0; i < length; ++i) all[next++] = key;
  ++all[next - length];
  ++all[next - 1];
}

}  // namespace

TEST_CASE("a long sort orders ties of any length, wherever they lie among the blocks", "[primitive]") {
  words all = random_words(120'011);
  std::size_t next = 0;
  for (const std::size_t length : {2, 3, 33, 65, 100, 127, 128}) {
    for (int tie = 0; tie < 30; ++tie) plant_tie(all, next, length);
  }
  check_sort(all, std::less<>{});
  // One that no block can hold is sorted alone, and with another the sort starts over.
  for (const std::size_t length : {9'000, 2'100}) {
    plant_tie(all, next, length);
    check_sort(all, std::less<>{});
  }
}

TEST_CASE("a long sort orders more long ties than it can list") {
  words all = random_words(160'001);
  std::size_t next = 0;
  for (int tie = 0; tie < 70; ++tie) plant_tie(all, next, 2'100);
  check_sort(all, std::greater<>{});
}

TEST_CASE("a long sort of doubles keeps zeros and NaNs in their order, amid the least numbers") {
  std::mt19937_64 engine(7);
  std::vector<double> all(60'011);
  for (double& key : all) key = std::normal_distribution<double>()(engine);
  constexpr double least = std::numeric_limits<double>::denorm_min();
  const double rare[] = {0.0, -0.0, least, -least, 3 * least, -3 * least, NAN, -NAN, INFINITY, -INFINITY};
  for (std::size_t i = 0; i < 30; ++i) all[i * 1'997] = rare[i * 7 % 10];
  check_sort(all, std::less<>{});
  check_sort(all, std::greater<>{});
}

TEST_CASE("a long sort of floats that agree in many bits puts the odd one in its place") {
  auto all = test::random_items<float>(60'011, 256, 511);
  const float odd = GENERATE(300.0F, 0.0F, -0.0F, -300.0F, 256.25F, -NAN);
  CAPTURE(odd);
  all[30'000] = odd;
  check_sort(all, std::greater<>{});
}
