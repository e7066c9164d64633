#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/partition.hpp>
#include <tandem/algorithm/remove.hpp>

#include "../support/probes.hpp"

#include <stdexcept>
#include <string>

namespace {

using ints = std::vector<int>;
using device_ints = tandem::device_vector<int>;
using test::is_odd;
using test::to_device;
using test::to_host;

/// The items whose marks are odd, and the others.
struct groups {
  ints odd;
  ints even;

  groups(const ints& items, const ints& marks) {
    for (std::size_t i = 0; i < items.size(); ++i) (is_odd{}(marks[i]) ? odd : even).push_back(items[i]);
  }
};

/// Calls `check(items, expected groups, [stencil,] predicate)` without a stencil and with one.
template <class Check>
void for_each_case(Check check) {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const ints source = test::random_items(size);
    check(source, groups(source, source), is_odd{});
    for (const auto& marks : {test::random_items(size, 0, 2, 2), ints(size, 0), ints(size, 1)}) {
      auto stencil = to_device(marks);
      check(source, groups(source, marks), stencil.begin(), is_odd{});
    }
  }
}

ints sorted(ints items) {
  std::sort(items.begin(), items.end());
  return items;
}

struct partition_in_kernel {
  TANDEM_HOST_DEVICE void operator()(int& first) const {
    int* const evens = tandem::stable_partition(tandem::device, &first, &first + 6, is_odd{});
    tandem::partition(tandem::seq, evens - 1, evens + 1, tandem::not_fn(is_odd{}));
  }
};

/// Owns memory, and has no default constructor.
using name = std::runtime_error;

}  // namespace

TEST_CASE("partitions in place put the chosen items first", "[primitive]") {
  for_each_case([](const ints& source, const groups& expected, auto... question) {
    auto items = to_device(source);
    auto middle = tandem::stable_partition(items.begin(), items.end(), question...);
    CHECK(to_host(items.begin(), middle) == expected.odd);
    CHECK(to_host(middle, items.end()) == expected.even);

    items = to_device(source);
    middle = tandem::partition(items.begin(), items.end(), question...);
    CHECK(sorted(to_host(items.begin(), middle)) == sorted(expected.odd));
    CHECK(sorted(to_host(middle, items.end())) == sorted(expected.even));
  });
}

TEST_CASE("partition_copy fills outputs of exactly the right sizes, in order", "[primitive]") {
  for_each_case([](const ints& source, const groups& expected, auto pred_or_stencil, auto... pred) {
    auto items = to_device(source);
    device_ints odd(expected.odd.size());
    device_ints even(expected.even.size());
    const auto ends = [&] {
      if constexpr (sizeof...(pred) == 0) {
        return tandem::partition_copy(items.begin(), items.end(), odd.begin(), even.begin(), pred_or_stencil);
      } else {
        return tandem::stable_partition_copy(items.begin(), items.end(), pred_or_stencil, odd.begin(), even.begin(),
                                             pred...);
      }
    }();
    CHECK(to_host(odd.begin(), ends.first) == expected.odd);
    CHECK(to_host(even.begin(), ends.second) == expected.even);
  });
}

TEST_CASE("remove_if keeps the other items in order", "[primitive]") {
  for_each_case([](const ints& source, const groups& expected, auto... question) {
    auto items = to_device(source);
    CHECK(to_host(items.begin(), tandem::remove_if(items.begin(), items.end(), question...)) == expected.even);
  });
}

TEST_CASE("remove drops a value, and the copying forms leave their input alone") {
  auto items = to_device(ints{4, 5, 4, 7, 2});
  auto stencil = to_device(ints{1, 1, 0, 0, 1});
  const auto first = items.begin();
  const auto last = items.end();
  device_ints room(5);
  const auto out = room.begin();
  CHECK(to_host(out, tandem::remove_copy(first, last, out, 4)) == ints{5, 7, 2});
  CHECK(to_host(out, tandem::remove_copy_if(first, last, out, is_odd{})) == ints{4, 4, 2});
  CHECK(to_host(out, tandem::remove_copy_if(first, last, stencil.begin(), out, is_odd{})) == ints{4, 7});
  CHECK(to_host(first, tandem::remove(first, last, items[0])) == ints{5, 7, 2});
}

TEST_CASE("stable_partition asks once about each item", "[primitive]") {
  test::watched_range items(40'009);
  tandem::stable_partition(items.begin(), items.end(), items.watch(is_odd{}));
  CHECK(items.saw_only_real_items());
  CHECK(items.saw_each_item_once());
}

TEST_CASE("partition and remove take wide items without a default constructor", "[primitive]") {
  auto expected = test::random_items<test::wide<512>>(9'001);
  auto items = to_device(expected);
  const auto evens = std::stable_partition(expected.begin(), expected.end(), test::has_odd_value{});
  CHECK(tandem::stable_partition(items.begin(), items.end(), test::has_odd_value{}) - items.begin() ==
        evens - expected.begin());
  CHECK(test::same_items(to_host(items), expected));
  expected.erase(expected.begin(), evens);
  CHECK(test::same_items(to_host(items.begin(), tandem::remove_if(items.begin(), items.end(), test::has_odd_value{})),
                         expected));
}

TEST_CASE("partition_point and is_partitioned find where the chosen items end") {
  for (const int odds : {0, 1, 5'000, 9'001}) {
    CAPTURE(odds);
    ints source(odds, 1);
    source.resize(9'001, 2);
    auto items = to_device(source);
    CHECK(tandem::partition_point(items.begin(), items.end(), is_odd{}) - items.begin() == odds);
    CHECK(tandem::is_partitioned(items.begin(), items.end(), is_odd{}));
    items.back() = 1;
    CHECK(tandem::is_partitioned(items.begin(), items.end(), is_odd{}) == (odds == 9'001));
  }
}

TEST_CASE("partitions run inside a kernel") {
  auto items = to_device(ints{2, 1, 4, 3, 6, 5});
  tandem::for_each_n(items.begin(), 1, partition_in_kernel{});
  CHECK(to_host(items) == ints{1, 3, 2, 5, 4, 6});
}

TEST_CASE("partitions take lists of items that own memory on the host") {
  std::list<name> names{name("b"), name("z"), name("a"), name("y")};
  const auto is_late = [](const name& item) { return *item.what() > 'm'; };
  const auto joined = [&] {
    std::string letters;
    for (const name& item : names) letters += item.what();
    return letters;
  };
  CHECK(*tandem::stable_partition(names.begin(), names.end(), is_late)->what() == 'b');
  CHECK(joined() == "zyba");
  names.erase(tandem::partition(names.begin(), names.end(), tandem::not_fn(is_late)), names.end());
  CHECK(joined() == "ba");
}
