// The histograms and exact_sum, which both add amounts into bins.
#include "support/shares.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include <cmath>

using Catch::Matchers::ContainsSubstring;
using test::to_device;
using test::to_host;
using test::world;

TEST_CASE("every rank gets the histogram of all items") {
  const auto items = test::random_items(600, -2, 11);
  std::vector<int> expected(5);
  std::vector<double> weights, expected_weights(2);
  for (const int item : items) {
    weights.push_back(0.25 * static_cast<double>(weights.size()));
    if (item >= 0 && item < 10) ++expected[item / 2];
    if (item >= 0 && item < 9) expected_weights[item < 1 ? 0 : 1] += weights.back();
  }
  const tandem::device_vector<int> edges{0, 1, 9};
  for (const test::share share : test::shares_of(items.size())) {
    const auto own = to_device(share.of(items));
    const auto own_weights = to_device(share.of(weights));
    tandem::device_vector<int> counts(5, -1);
    tandem::histogram_even(world(), own.begin(), own.end(), counts.begin(), counts.end(), 0, 10);
    CHECK(to_host(counts) == expected);
    tandem::device_vector<double> sums(2, -1);
    CHECK(tandem::histogram(world(), own.begin(), own.end(), own_weights.begin(), edges.begin(), edges.end(),
                            sums.begin()) == sums.end());
    CHECK(to_host(sums) == expected_weights);
  }
}

TEST_CASE("the other two forms, on the host", "[short]") {
  const std::vector<int> items{0, 1, 1}, weights{-1, 2, 3}, edges{0, 1, 2};
  const int ranks = test::ranks_in();
  std::vector<int> counts(2);
  tandem::histogram(world(), items.begin(), items.end(), edges.begin(), edges.end(), counts.begin());
  CHECK(counts == std::vector<int>{ranks, 2 * ranks});
  tandem::histogram_even(world(), items.begin(), items.end(), weights.begin(), counts.begin(), counts.end(), 0, 2);
  CHECK(counts == std::vector<int>{-ranks, 5 * ranks});
}

TEST_CASE("a histogram refuses what would give wrong counts") {
  const int ranks = test::ranks_in();
  const std::vector<int> items(255 / ranks + 1);
  std::vector<unsigned char> small(3);
  CHECK_THROWS_WITH(tandem::histogram_even(world(), items.begin(), items.end(), small.begin(), small.end(), 0, 1),
                    ContainsSubstring("cannot hold the number of items"));
  if (ranks > 1) {
    CHECK_THROWS_WITH(tandem::histogram_even(world(), items.begin(), items.begin(), small.begin(),
                                             small.end() - test::rank_in() % 3, 0, 1),
                      ContainsSubstring("the ranks differ in their number of bins"));
  }

  const tandem::device_vector<int> edges{0, test::rank_in() == ranks - 1 ? -1 : 1};
  tandem::device_vector<int> count(1);
  CHECK_THROWS_WITH(tandem::histogram(tandem::mpi::across(MPI_COMM_WORLD, tandem::device_nosync), edges.begin(),
                                      edges.end(), edges.begin(), edges.end(), count.begin()),
                    ContainsSubstring("`edges` must ascend"));
}

TEST_CASE("exact_sum is the same for any split", "[short]") {
  // The large items cancel, though no rank's own do.
  std::vector<double> items;
  for (const int exponent : test::random_items(100, -300, 300)) items.push_back(std::ldexp(1.37, exponent));
  items.push_back(0x1p-1000);
  for (int i = 0; i < 100; ++i) items.push_back(-items[i]);
  for (const test::share share : test::shares_of(items.size())) {
    const auto own = to_device(share.of(items));
    CHECK(tandem::exact_sum(world(), own.begin(), own.end()) == 0x1p-1000);
  }

  const float infinite = test::rank_in() == 0 ? -INFINITY : 1;
  CHECK(tandem::exact_sum(world(), &infinite, &infinite + 1) == -INFINITY);
}
