// A device call whose output begins where an input does is right at every size, or is refused before any harm.
#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/reverse.hpp>
#include <tandem/algorithm/segmented_reduce.hpp>
#include <tandem/algorithm/set_operations.hpp>
#include <tandem/algorithm/shuffle.hpp>
#include <tandem/algorithm/unique.hpp>
#include <tandem/random/random.hpp>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "../support/probes.hpp"

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

TEST_CASE("calls that compact may write over their input", "[primitive]") {
  const int size = GENERATE(40, 400'000);
  CAPTURE(size);
  ints source;
  for (int i = 0; i < size; ++i) source.push_back(i - i / 5);
  ints distinct = source;
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  auto items = to_device(source);
  const auto first = items.begin();

  SECTION("copy_if") {
    source.erase(std::remove_if(source.begin(), source.end(), std::not_fn(test::is_odd{})), source.end());
    CHECK(test::same_items(to_host(first, tandem::copy_if(first, items.end(), first, test::is_odd{})), source));
  }
  SECTION("unique_copy") {
    CHECK(test::same_items(to_host(first, tandem::unique_copy(first, items.end(), first)), distinct));
  }
  SECTION("set_intersection") {
    const tandem::counting_iterator<int> each(0);
    CHECK(test::same_items(to_host(first, tandem::set_intersection(first, items.end(), each, each + size, first)),
                           distinct));
  }
  SECTION("reduce_by_key") {
    tandem::device_vector<int> ones(size, 1);
    ints counts(distinct.size());
    for (const int key : source) ++counts[key];
    const auto ends = tandem::reduce_by_key(first, items.end(), ones.begin(), first, ones.begin());
    CHECK(test::same_items(to_host(first, ends.first), distinct));
    CHECK(test::same_items(to_host(ones.begin(), ends.second), counts));
  }
}

TEST_CASE("calls that would overtake their input refuse to") {
  const ints source{1, 3, 5, 0, 2, 3};
  auto items = to_device(source);
  const auto first = items.begin();
  const auto middle = first + 3;
  const auto refusal = Catch::Matchers::EndsWith("this call cannot work in place");
  CHECK_THROWS_WITH(tandem::merge(first, middle, middle, items.end(), first), refusal);
  CHECK_THROWS_WITH(tandem::set_union(first, middle, middle, items.end(), first), refusal);
  CHECK_THROWS_WITH(tandem::set_difference(first, middle, middle, items.end(), middle), refusal);
  CHECK_THROWS_WITH(tandem::reverse_copy(first, middle, first), refusal);
  CHECK_THROWS_WITH(tandem::shuffle_copy(first, middle, first, tandem::default_random_engine()), refusal);
  CHECK_THROWS_WITH(tandem::segmented_reduce(first, middle, tandem::by_offsets(middle, items.end()), first, 0),
                    refusal);
  CHECK(to_host(items) == source);
}
