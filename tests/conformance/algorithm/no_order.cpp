// Comparators that are no order: whatever they answer, no item is lost or repeated, and no output is overrun.
#include <tandem/algorithm/merge.hpp>
#include <tandem/algorithm/segmented_sort.hpp>
#include <tandem/algorithm/set_operations.hpp>
#include <tandem/algorithm/sort.hpp>

#include <catch2/generators/catch_generators.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

enum class fault { always_true, not_strict, like_nan, at_random, by_address, one_circle };

/// Orders negative numbers as `<` does, and others with a fault.
struct faulty {
  fault kind;

  TANDEM_HOST_DEVICE bool operator()(const int& a, const int& b) const {
    if (a < 0 && b < 0) return a < b;
    // 0 follows the negative numbers, 1 precedes them, and yet 0 precedes 1.
    if (kind == fault::one_circle) return a >= 0 && b >= 0 ? a < b : a == 1 || b == 0;
    if (kind == fault::always_true) return true;
    if (kind == fault::not_strict) return a / 64 <= b / 64;
    if (kind == fault::like_nan) return a % 17 != 3 && b % 17 != 3 && a < b;
    // An address differs from copy to copy, so the same question gets different answers.
    const std::uint64_t place = kind == fault::by_address ? reinterpret_cast<std::uintptr_t>(&a) : 0;
    return ((place + a) * 0x9e3779b97f4a7c15 + b) * 0xbf58476d1ce4e5b9 >> 63 != 0;
  }
};

ints shuffled(std::size_t size, int least = 0) {
  ints items(size);
  std::iota(items.begin(), items.end(), least);
  std::shuffle(items.begin(), items.end(), std::mt19937(size));
  return items;
}

ints sorted(ints items) {
  std::sort(items.begin(), items.end());
  return items;
}

faulty any_fault() {
  return {GENERATE(fault::always_true, fault::not_strict, fault::like_nan, fault::at_random, fault::by_address)};
}

}  // namespace

TEST_CASE("a sort gives a permutation", "[primitive]") {
  const faulty comp = any_fault();
  for (const std::size_t size : {900, 4'225, 40'009}) {
    CAPTURE(comp.kind, size);
    const ints source = shuffled(size);
    auto keys = to_device(source);
    auto values = keys;
    tandem::sort_by_key(keys.begin(), keys.end(), values.begin(), comp);
    CHECK(test::same_items(sorted(to_host(keys)), sorted(source)));
    CHECK(test::same_items(to_host(keys), to_host(values)));
  }
}

TEST_CASE("a sort gives a permutation if only items far apart show the fault, or if it must not wait") {
  // The two odd items first meet in an early round of merges, or in the last.
  for (const int size : {1'500, 9'001, 40'009}) {
    for (const int distance : {700, size - 1}) {
      CAPTURE(size, distance);
      ints source = shuffled(size, -size);
      source[0] = 0;
      source[distance] = 1;
      auto keys = to_device(source);
      auto values = keys;
      tandem::sort_by_key(keys.begin(), keys.end(), values.begin(), faulty{fault::one_circle});
      CHECK(test::same_items(sorted(to_host(keys)), sorted(source)));
      CHECK(test::same_items(to_host(keys), to_host(values)));
    }
  }
  const ints source = shuffled(9'001);
  auto keys = to_device(source);
  auto values = keys;
  tandem::sort_by_key(tandem::device_nosync, keys.begin(), keys.end(), values.begin(), faulty{fault::at_random});
  CHECK(test::same_items(sorted(to_host(keys)), sorted(source)));
}

TEST_CASE("a segment's items stay in it, and its neighbours are sorted", "[primitive]") {
  const faulty comp = any_fault();
  ints source;
  ints offsets{0};
  for (const int size : {40, 50, 300, 200, 13'000, 9'000, 70, 1'000}) {
    const ints more = shuffled(size, offsets.size() % 2 == 0 ? -size : offsets.back());
    source.insert(source.end(), more.begin(), more.end());
    offsets.push_back(static_cast<int>(source.size()));
  }
  auto items = to_device(source);
  const auto on_device = to_device(offsets);
  tandem::segmented_sort(items.begin(), items.end(), tandem::by_offsets(on_device.begin(), on_device.end()), comp);
  for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
    CAPTURE(comp.kind, i);
    const ints found = to_host(items.begin() + offsets[i], items.begin() + offsets[i + 1]);
    const ints expected = sorted({source.begin() + offsets[i], source.begin() + offsets[i + 1]});
    CHECK(test::same_items(expected.front() < 0 ? found : sorted(found), expected));
  }
}

TEST_CASE("a merge gives a permutation", "[primitive]") {
  const faulty comp = any_fault();
  for (const int size : {900, 50'021}) {
    CAPTURE(comp.kind, size);
    const ints source = shuffled(size);
    const auto items = to_device(source);
    tandem::device_vector<int> out(size, -1);
    const auto middle = items.begin() + size / 3;
    tandem::merge(items.begin(), middle, middle, items.end(), out.begin(), comp);
    CHECK(test::same_items(sorted(to_host(out)), sorted(source)));
  }
}

TEST_CASE("a set operation writes no more than its output must hold", "[primitive]") {
  const faulty comp = any_fault();
  constexpr int lefts = 3'000;
  const auto items = to_device(shuffled(50'021));
  tandem::device_vector<int> out(items.size(), -1);
  const auto middle = items.begin() + lefts;
  CAPTURE(comp.kind);
  CHECK(tandem::set_difference(items.begin(), middle, middle, items.end(), out.begin(), comp) - out.begin() <= lefts);
  CHECK(test::same_items(to_host(out.begin() + lefts, out.end()), ints(out.size() - lefts, -1)));
}
