// The seams between the threads' shares move with their number, which the rest of the suite takes from the machine.
#include <tandem/algorithm/find.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/scan_by_key.hpp>
#include <tandem/algorithm/set_operations.hpp>
#include <tandem/algorithm/transform.hpp>

#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <numeric>
#include <random>

#include "support/probes.hpp"

namespace {

using words = std::vector<std::uint32_t>;

/// Asks for a number of threads, and gives a size that keeps them all busy.
int size_for(int threads) {
#ifdef _OPENMP
  omp_set_num_threads(threads);
#endif
  return threads * 4200 + 3;
}

/// Composes maps x -> ax + b, with an odd a in the high half: it is associative, and does not commute.
std::uint32_t compose(std::uint32_t f, std::uint32_t g) {
  const std::uint32_t scale = g >> 16;
  return (f >> 16) * scale << 16 | ((f * scale + g) & 0xffff);
}

words random_maps(int size) {
  std::mt19937 random(size);
  words maps(size);
  for (std::uint32_t& map : maps) map = random() | 0x10000;
  return maps;
}

constexpr std::uint32_t init = 0x00030005;

}  // namespace

TEST_CASE("Scans keep their operands' order on any number of threads") {
  const int threads = GENERATE(2, 3, 7, 256);
  CAPTURE(threads);
  const words maps = random_maps(size_for(threads));
  words expected(maps.size());

  words got = maps;
  std::inclusive_scan(maps.begin(), maps.end(), expected.begin(), compose);
  CHECK(tandem::inclusive_scan(tandem::device, got.begin(), got.end(), got.begin(), compose) == got.end());
  CHECK(test::same_items(got, expected));

  got = maps;
  std::inclusive_scan(maps.begin(), maps.end(), expected.begin(), compose, init);
  tandem::inclusive_scan(tandem::device, got.begin(), got.end(), got.begin(), init, compose);
  CHECK(test::same_items(got, expected));

  got = maps;
  std::exclusive_scan(maps.begin(), maps.end(), expected.begin(), init, compose);
  tandem::exclusive_scan(tandem::device, got.begin(), got.end(), got.begin(), init, compose);
  CHECK(test::same_items(got, expected));
}

TEST_CASE("Runs of keys may end at a seam, or span several") {
  const int threads = GENERATE(2, 3, 7);
  const int run = GENERATE(1, 5, 4200, 4201, 10'000, 1'000'000);
  CAPTURE(threads, run);
  const int size = size_for(threads);
  const words maps = random_maps(size);
  words keys(size);
  words inclusive(size);
  words exclusive(size);
  words totals;
  for (int begin = 0; begin < size; begin += run) {
    const int end = std::min(begin + run, size);
    std::fill(keys.begin() + begin, keys.begin() + end, begin);
    std::inclusive_scan(maps.begin() + begin, maps.begin() + end, inclusive.begin() + begin, compose);
    std::exclusive_scan(maps.begin() + begin, maps.begin() + end, exclusive.begin() + begin, init, compose);
    totals.push_back(inclusive[end - 1]);
  }
  const tandem::equal_to<> equal;

  words got = keys;
  tandem::inclusive_scan_by_key(tandem::device, got.begin(), got.end(), maps.begin(), got.begin(), equal, compose);
  CHECK(test::same_items(got, inclusive));

  got = maps;
  tandem::exclusive_scan_by_key(tandem::device, keys.begin(), keys.end(), got.begin(), got.begin(), init, equal,
                                compose);
  CHECK(test::same_items(got, exclusive));

  words firsts(size);
  const auto ends = tandem::reduce_by_key(tandem::device, keys.begin(), keys.end(), maps.begin(), firsts.begin(),
                                          got.begin(), equal, compose);
  got.erase(ends.second, got.end());
  CHECK(test::same_items(got, totals));
}

TEST_CASE("Set operations agree with the standard's where one range ends early") {
  const int threads = GENERATE(2, 3, 7);
  const auto [left_most, right_most] =
      GENERATE(table<int, int>({{0, 0}, {50, 50}, {9000, 9000}, {9000, 900}, {900, 9000}, {0, 9000}, {9000, 0}}));
  CAPTURE(threads, left_most, right_most);
  const auto sorted_up_to = [](int size, int most) {
    words items = random_maps(size);
    for (std::uint32_t& item : items) item %= most + 1;
    std::sort(items.begin(), items.end());
    return items;
  };
  const words left = sorted_up_to(size_for(threads), left_most);
  const words right = sorted_up_to(size_for(threads) + 17, right_most);
  const auto result_of = [&](auto operation, auto... policy) {
    words out(left.size() + right.size());
    out.erase(operation(policy..., left.begin(), left.end(), right.begin(), right.end(), out.begin()), out.end());
    return out;
  };
  CHECK(test::same_items(result_of([](auto... all) { return tandem::set_intersection(all...); }, tandem::device),
                         result_of([](auto... all) { return std::set_intersection(all...); })));
  CHECK(test::same_items(result_of([](auto... all) { return tandem::set_difference(all...); }, tandem::device),
                         result_of([](auto... all) { return std::set_difference(all...); })));
  CHECK(test::same_items(result_of([](auto... all) { return tandem::set_union(all...); }, tandem::device),
                         result_of([](auto... all) { return std::set_union(all...); })));
}

TEST_CASE("A search whose blocks have grown skips no item") {
  size_for(GENERATE(2, 3));
  std::vector<std::uint8_t> visits(1'000'003);
  const tandem::counting_iterator<int> first(0);
  const int size = static_cast<int>(visits.size());
  const auto visit = [&](int i) { return ++visits[i] > 1; };
  CHECK(tandem::find_if(tandem::device, first, first + size, visit) - first == size);
  CHECK(std::count(visits.begin(), visits.end(), 1) == size);

  const int match = GENERATE(0, 4096, 700'001, 1'000'002);
  CHECK(tandem::find_if(tandem::device, first, first + size, [match](int i) { return i >= match; }) - first == match);
}

TEST_CASE("Loops that go in groups take each item once, wherever the last group ends") {
  const int threads = GENERATE(1, 3);
  const int size = size_for(threads) - 3 + GENERATE(0, 1, 7, 151, 152, 153, 154, 455, 456, 459, 460);
  CAPTURE(threads, size);
  const words maps = random_maps(size);
  CHECK(tandem::reduce(tandem::device, maps.begin(), maps.end(), init, compose) ==
        std::accumulate(maps.begin(), maps.end(), init, compose));

  const auto twice = [](std::uint32_t map) { return compose(map, map); };
  words expected = maps;
  std::transform(maps.begin(), maps.end() - 1, expected.begin(), twice);
  words got = maps;
  tandem::transform(tandem::device, got.begin(), got.end() - 1, got.begin(), twice);
  CHECK(test::same_items(got, expected));

  for (const int period : {1, 2, 50}) {
    // Stretches that keep nearly all, or none, alternate with those that keep half.
    const auto is_kept = [=](int i) { return i % (i / 700 % 2 == 0 ? period : 2) != 0; };
    words partly = maps;
    for (int i = 0; i < size; ++i) partly[i] = is_kept(i) ? twice(maps[i]) : maps[i];
    got = maps;
    tandem::transform_if(tandem::device, got.begin(), got.end(), tandem::counting_iterator<int>(0), got.begin(), twice,
                         is_kept);
    CHECK(test::same_items(got, partly));
  }

  std::vector<std::uint8_t> bytes(maps.size(), static_cast<std::uint8_t>(maps.back()));
  tandem::transform(tandem::device, maps.begin(), maps.end() - 1, bytes.begin(), twice);
  CHECK(test::same_items(bytes, std::vector<std::uint8_t>(expected.begin(), expected.end())));
}
