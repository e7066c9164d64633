// The algorithms ask no more of a user's types than their work needs.
#include <tandem/algorithm/adjacent_difference.hpp>
#include <tandem/algorithm/binary_search.hpp>
#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/equal.hpp>
#include <tandem/algorithm/extrema.hpp>
#include <tandem/algorithm/is_sorted.hpp>
#include <tandem/algorithm/set_operations.hpp>
#include <tandem/algorithm/sort.hpp>

#include <list>

#include "support/data.hpp"

namespace {

using ints = std::vector<int>;

struct fixed {
  const int id = 0;
};

struct record {
  int id;
  float weight;
};

/// It takes two records or two numbers in no order.
struct across_by_id {
  template <class Item>
  TANDEM_HOST_DEVICE bool operator()(const Item& item, int id) const {
    return item.id < id;
  }
  template <class Item>
  TANDEM_HOST_DEVICE bool operator()(int id, const Item& item) const {
    return id < item.id;
  }
};

struct fixed_by_id {
  TANDEM_HOST_DEVICE bool operator()(const fixed& a, const fixed& b) const { return a.id < b.id; }
};

struct only_less {
  int id;
  friend TANDEM_HOST_DEVICE bool operator<(only_less a, only_less b) { return a.id < b.id; }
};

/// It can jump, though its category does not say so.
struct doubling_output {
  using iterator_category = std::output_iterator_tag;
  using value_type = int;
  using difference_type = void;
  using pointer = void;
  struct reference {
    int* place;
    TANDEM_HOST_DEVICE void operator=(int item) const {
      *place = 2 * item;
    }  // NOLINT(misc-unconventional-assign-operator)
  };
  int* place;
  TANDEM_HOST_DEVICE reference operator*() const { return {place}; }
  TANDEM_HOST_DEVICE doubling_output& operator++() { return ++place, *this; }
  TANDEM_HOST_DEVICE doubling_output operator+(std::ptrdiff_t steps) const { return {place + steps}; }
};

/// Too wide for a GPU to stage.
struct wide_record {
  int id;
  char padding[60];
};

template <class Record>
void check_intersection(std::size_t size) {
  const ints left = test::random_runs(size, 9);
  const ints right = test::random_runs(size, 7, 2);
  ints expected;
  std::set_intersection(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(expected));

  std::vector<Record> records;
  for (const int id : left) records.push_back({id, {}});
  const auto items = test::to_device(records);
  const auto ids = test::to_device(right);
  tandem::device_vector<Record> kept(size);
  const auto end =
      tandem::set_intersection(items.begin(), items.end(), ids.begin(), ids.end(), kept.begin(), across_by_id{});
  ints found;
  for (const Record& item : test::to_host(kept.begin(), end)) found.push_back(item.id);
  CHECK(found == expected);
}

}  // namespace

TEST_CASE("items that cannot be assigned can be searched") {
  const auto items = test::to_device(std::vector<fixed>{{1}, {3}, {3}, {8}});
  const auto ids = test::to_device(ints{0, 3, 4, 9});
  tandem::device_vector<int> found(4);
  tandem::lower_bound(items.begin(), items.end(), ids.begin(), ids.end(), found.begin(), across_by_id{});
  CHECK(test::to_host(found) == ints{0, 1, 3, 4});
  CHECK(tandem::upper_bound(items.begin(), items.end(), fixed{3}, fixed_by_id{}) - items.begin() == 3);
  CHECK(tandem::max_element(items.begin(), items.end(), fixed_by_id{}) - items.begin() == 3);
  CHECK(tandem::is_sorted(items.begin(), items.end(), fixed_by_id{}));
}

TEST_CASE("a set operation compares an item only with those of the other range") {
  check_intersection<record>(40'009);
  check_intersection<wide_record>(9'001);
}

TEST_CASE("a descending sort of pairs needs only < of their members") {
  using scored = tandem::pair<float, only_less>;
  auto items = test::to_device(std::vector<scored>{{1, {1}}, {3, {2}}, {2, {3}}, {3, {4}}});
  tandem::sort(items.begin(), items.end(), tandem::greater<scored>());
  ints ids;
  for (const scored& item : test::to_host(items)) ids.push_back(item.second.id);
  CHECK(ids == ints{4, 2, 3, 1});
}

TEST_CASE("an output needs only + to be written in parallel") {
  const auto items = test::to_device(ints{1, 3, 6});
  tandem::device_vector<int> results(3);
  const doubling_output out{results.data().get()};
  CHECK(tandem::adjacent_difference(tandem::device, items.begin(), items.end(), out).place == out.place + 3);
  CHECK(test::to_host(results) == ints{2, 4, 6});
  tandem::copy(tandem::device, items.begin(), items.end(), out);
  CHECK(test::to_host(results) == ints{2, 6, 12});
}

TEST_CASE("mismatch with two ends stops at the nearer") {
  const auto longer = test::to_device(ints{1, 2, 3, 4});
  const auto shorter = test::to_device(ints{1, 2});
  CHECK(tandem::mismatch(longer.begin(), longer.end(), shorter.begin(), shorter.end()).first == longer.begin() + 2);
  CHECK(tandem::mismatch(shorter.begin(), shorter.end(), longer.begin(), longer.end()).second == longer.begin() + 2);
  CHECK(tandem::mismatch(longer.begin() + 1, longer.end(), shorter.begin(), shorter.end(), tandem::less<>{}).second ==
        shorter.begin());
  CHECK_THROWS_AS(tandem::mismatch(longer.begin(), longer.end(), shorter.end(), shorter.begin()),
                  std::invalid_argument);

  const std::list<int> linked{1, 2, 3};
  const std::list<int> start{1};
  CHECK(*tandem::mismatch(linked.begin(), linked.end(), start.begin(), start.end()).first == 2);
}
