// How the algorithms on the CPU treat items that own something: none is leaked, lost, multiplied or assigned to itself.
#include "support/host_items.hpp"

#include <tandem/algorithm/partition.hpp>
#include <tandem/algorithm/remove.hpp>
#include <tandem/algorithm/segmented_sort.hpp>
#include <tandem/algorithm/shuffle.hpp>
#include <tandem/algorithm/sort.hpp>
#include <tandem/algorithm/unique.hpp>

#include <algorithm>
#include <functional>
#include <random>

namespace {

using test::tracked;
using items = std::vector<tracked>;

/// The numbers below `size`, out of order.
items scrambled(int size) {
  items all;
  all.reserve(size);
  for (int i = 0; i < size; ++i) all.emplace_back(i * 7919 % size);
  return all;
}

test::verdict has_each_number_once(const items& all) {
  auto ids = test::ids(all);
  std::sort(ids.begin(), ids.end());
  const auto twice = std::adjacent_find(ids.begin(), ids.end());
  return {twice == ids.end() ? "" : test::printed(*twice) + " is there twice"};
}

test::fuse questions;

struct is_less {
  bool operator()(const tracked& a, const tracked& b) const {
    questions.use();
    return a < b;
  }
};

struct is_kept {
  bool operator()(const tracked& item) const {
    questions.use();
    return item.id % 3 != 2;
  }
};

/// The calls that rearrange a range through scratch. The first three give a permutation and ask questions.
template <class Policy>
std::vector<std::function<void(items&)>> rearrangements(Policy policy) {
  return {
      [=](items& all) { tandem::sort(policy, all.begin(), all.end(), is_less{}); },
      [=](items& all) {
        const std::size_t offsets[] = {0, 50, all.size()};
        tandem::segmented_sort(policy, all.begin(), all.end(), tandem::by_offsets(offsets, offsets + 3), is_less{});
      },
      [=](items& all) { tandem::stable_partition(policy, all.begin(), all.end(), is_kept{}); },
      [=](items& all) { tandem::shuffle(policy, all.begin(), all.end(), std::minstd_rand()); },
      [=](items& all) { tandem::remove_if(policy, all.begin(), all.end(), std::not_fn(is_kept{})); },
      [=](items& all) { tandem::unique(policy, all.begin(), all.end()); },
  };
}

}  // namespace

TEST_CASE("a comparator or predicate that throws leaves a permutation") {
  test::on_one_thread_and_many([](auto policy, int size) {
    for (int call = 0; call < 3; ++call) {
      // Ever later failures, until the call gets through. Steps of half the size cannot miss a round of merges.
      bool has_failed = true;
      for (long allowed = 0; has_failed; allowed += size / 2 + 1) {
        CAPTURE(call, allowed);
        items all = scrambled(size);
        questions.set(allowed);
        try {
          rearrangements(policy)[call](all);
          has_failed = false;
        } catch (const test::planned_failure&) {
          CHECK(has_each_number_once(all));
        }
        questions.clear();
        if (!has_failed) CHECK(allowed > 0);
        CHECK(tracked::alive == size);
      }
    }
  });
}

TEST_CASE("a copy that throws in a rearrangement leaks nothing") {
  test::on_one_thread_and_many([](auto policy, int size) {
    for (const auto& rearrange : rearrangements(policy)) {
      for (const long allowed : {0, 1, size / 5, size / 2}) {
        CAPTURE(allowed);
        items all = scrambled(size);
        tracked::copies.set(allowed);
        CHECK_THROWS_AS(rearrange(all), test::planned_failure);
        tracked::copies.clear();
        CHECK(tracked::alive == size);
      }
    }
  });
}

TEST_CASE("scratch does not multiply the first item, and no item is assigned to itself") {
  test::on_one_thread_and_many([](auto policy, int size) {
    constexpr int heavy = 1'000'000;
    for (const auto& rearrange : rearrangements(policy)) {
      items all = scrambled(size);
      all[0] = tracked(all[0].id, heavy);
      tracked::peak_weight = 0;
      rearrange(all);
      CHECK(tracked::peak_weight < 8 * heavy);
      CHECK(tracked::self_assignments == 0);
    }

    items values = scrambled(size);
    std::vector<int> keys = test::ids(values);
    keys.back() = keys[size - 2];
    CHECK(tandem::unique_by_key(policy, keys.begin(), keys.end(), values.begin()).second == values.end() - 1);
    const auto both = tandem::make_zip_iterator(keys.begin(), values.begin());
    CHECK(tandem::copy(policy, both, both + size, both) == both + size);
    CHECK(test::ids(values) == test::ids(scrambled(size)));
    CHECK(tracked::self_assignments == 0);
  });
}
