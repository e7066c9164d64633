#include <tandem/algorithm/binary_search.hpp>
#include <tandem/algorithm/equal.hpp>
#include <tandem/algorithm/extrema.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/is_sorted.hpp>
#include <tandem/algorithm/logical.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

ints sorted_items(std::size_t size) {
  ints items = test::random_items(size, 0, 1000);
  std::sort(items.begin(), items.end());
  return items;
}

struct third {
  TANDEM_HOST_DEVICE int operator()(int number) const { return number / 3; }
};

struct cycle_from_minus_one {
  int period;
  TANDEM_HOST_DEVICE int operator()(int number) const { return number % period - 1; }
};

/// Searches the items 1 3 3 0 from inside a kernel.
struct search_in_kernel {
  const int* items;
  TANDEM_HOST_DEVICE void operator()(int& passed) const {
    passed = tandem::upper_bound(tandem::device, items, items + 3, 3) == items + 3 &&
             tandem::max_element(tandem::device, items, items + 4) == items + 1 &&
             tandem::is_sorted_until(tandem::seq, items, items + 4) == items + 3 &&
             !tandem::equal(tandem::device, items, items + 2, items + 1);
  }
};

}  // namespace

TEST_CASE("a search for one value finds what the standard library finds") {
  for (const std::size_t size : test::few_sizes) {
    const ints source = sorted_items(size);
    const auto items = to_device(source);
    const auto first = items.begin();
    const auto last = items.end();
    for (const int value : {-20, size > 0 ? source[size / 2] : 0, 501, 2000}) {
      CAPTURE(size, value);
      const auto check = [&](auto... comp) {
        const auto [lower, upper] = std::equal_range(source.begin(), source.end(), value, comp...);
        const auto expected = tandem::make_pair(first + (lower - source.begin()), first + (upper - source.begin()));
        CHECK(tandem::lower_bound(first, last, value, comp...) == expected.first);
        CHECK(tandem::upper_bound(first, last, value, comp...) == expected.second);
        CHECK(tandem::equal_range(tandem::device, first, last, value, comp...) == expected);
        CHECK(tandem::binary_search(first, last, value, comp...) == (lower != upper));
      };
      check();
      check(test::by_tens{});
    }
  }
}

TEST_CASE("a search for many values writes an answer for each") {
  for (const std::size_t size : test::few_sizes) {
    CAPTURE(size);
    const ints source = sorted_items(size / 8);
    const ints wanted = test::random_items(size, -20, 1020, 2);
    const auto items = to_device(source);
    const auto values = to_device(wanted);
    const auto check = [&](auto... comp) {
      ints lowers;
      ints uppers;
      ints present;
      for (const int value : wanted) {
        const auto [lower, upper] = std::equal_range(source.begin(), source.end(), value, comp...);
        lowers.push_back(static_cast<int>(lower - source.begin()));
        uppers.push_back(static_cast<int>(upper - source.begin()));
        present.push_back(lower != upper ? 1 : 0);
      }
      tandem::device_vector<int> out(size);
      const auto end =
          tandem::lower_bound(items.begin(), items.end(), values.begin(), values.end(), out.begin(), comp...);
      CHECK(to_host(out.begin(), end) == lowers);
      tandem::upper_bound(items.begin(), items.end(), values.begin(), values.end(), out.begin(), comp...);
      CHECK(to_host(out) == uppers);
      tandem::binary_search(items.begin(), items.end(), values.begin(), values.end(), out.begin(), comp...);
      CHECK(to_host(out) == present);
    };
    check();
    check(test::by_tens{});
  }
}

TEST_CASE("millions of searches of a long range, which go through an index, find the same") {
  // Each number stands three times, and no level of the index is a whole number of nodes.
  const int size = 299'593 + 8 * 8 * 8;
  const auto numbers = tandem::make_counting_iterator(0);
  const auto thirds = tandem::make_transform_iterator(numbers, third{});
  const tandem::device_vector<int> items(thirds, thirds + size);
  const int searches = 1 << 22;
  const auto values = tandem::make_transform_iterator(numbers, cycle_from_minus_one{size / 3 + 3});
  tandem::device_vector<int> out(searches);
  tandem::upper_bound(items.begin(), items.end(), values, values + searches, out.begin());
  ints expected(searches);
  for (int i = 0; i < searches; ++i) expected[i] = std::min(3 * (i % (size / 3 + 3)), size);
  CHECK(test::same_items(to_host(out), expected));

  // Off a 16-byte boundary, the last level is read item by item.
  tandem::upper_bound(items.begin() + 1, items.end(), values, values + searches, out.begin());
  for (int& bound : expected) bound = std::max(bound - 1, 0);
  CHECK(test::same_items(to_host(out), expected));
}

TEST_CASE("a search rejects a reversed range of values") {
  tandem::device_vector<int> items(3);
  CHECK_THROWS_AS(tandem::lower_bound(items.cbegin(), items.cend(), items.cend(), items.cbegin(), items.begin()),
                  std::invalid_argument);
}

TEST_CASE("mismatch, equal, is_sorted and the logical tests notice one changed item anywhere") {
  const std::size_t size = 40'009;
  const tandem::device_vector<int> evens(size, 12);
  CHECK(tandem::mismatch(evens.begin(), evens.end(), evens.begin()) == tandem::make_pair(evens.end(), evens.end()));
  CHECK(tandem::is_sorted(evens.begin(), evens.end()));
  CHECK(tandem::is_sorted(evens.begin(), evens.begin()));
  CHECK(tandem::none_of(evens.begin(), evens.end(), test::is_odd{}));
  CHECK(tandem::all_of(evens.begin(), evens.begin(), test::is_odd{}));
  CHECK(tandem::all_of(evens.begin(), evens.end(), tandem::not_fn(test::is_odd{})));
  for (const std::ptrdiff_t place : {1, 4096, 40'008}) {
    CAPTURE(place);
    tandem::device_vector<int> items = evens;
    items[place] = 11;
    const auto first = items.cbegin();
    const auto last = items.cend();
    CHECK(tandem::mismatch(first, last, evens.begin()) == tandem::make_pair(first + place, evens.begin() + place));
    CHECK(tandem::mismatch(first, last, evens.begin(), test::same_tens{}).first == last);
    CHECK_FALSE(tandem::equal(first, last, evens.begin()));
    CHECK(tandem::equal(first, last, evens.begin(), test::same_tens{}));
    CHECK(tandem::is_sorted_until(first, last) - first == place);
    CHECK(tandem::is_sorted_until(first, last, test::by_tens{}) == last);
    CHECK_FALSE(tandem::is_sorted(first, last));
    CHECK(tandem::is_sorted(first, last, test::by_tens{}));
    CHECK(tandem::any_of(first, last, test::is_odd{}));
    CHECK_FALSE(tandem::none_of(first, last, test::is_odd{}));
    CHECK_FALSE(tandem::all_of(first, last, tandem::not_fn(test::is_odd{})));
  }
}

TEST_CASE("the extrema are the first least and the first greatest item") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const ints source = test::random_items(size, 0, 4000);
    const auto items = to_device(source);
    const auto check = [&](auto... comp) {
      const auto least = items.begin() + (std::min_element(source.begin(), source.end(), comp...) - source.begin());
      const auto greatest = items.begin() + (std::max_element(source.begin(), source.end(), comp...) - source.begin());
      CHECK(tandem::min_element(items.begin(), items.end(), comp...) == least);
      CHECK(tandem::max_element(items.begin(), items.end(), comp...) == greatest);
      CHECK(tandem::minmax_element(items.begin(), items.end(), comp...) == tandem::make_pair(least, greatest));
    };
    check();
    check(test::by_tens{});
  }
}

TEST_CASE("the extrema take wide items without a default constructor") {
  const auto source = test::random_items<test::wide<512>>(9'001);
  const auto items = to_device(source);
  const auto [least, greatest] = tandem::minmax_element(items.begin(), items.end());
  CHECK(least - items.begin() == std::min_element(source.begin(), source.end()) - source.begin());
  CHECK(greatest - items.begin() == std::max_element(source.begin(), source.end()) - source.begin());
}

TEST_CASE("searches run inside a kernel") {
  auto items = to_device(ints{1, 3, 3, 0});
  tandem::device_vector<int> passed(2);
  tandem::for_each(passed.begin(), passed.end(), search_in_kernel{test::raw(items)});
  CHECK(to_host(passed) == ints{1, 1});
}

TEST_CASE("searches take lists and streams on the host") {
  const std::list<int> items{1, 3, 3, 7, 7};
  const auto at = [&](int position) { return std::next(items.begin(), position); };
  CHECK(tandem::equal_range(items.begin(), items.end(), 3) == tandem::make_pair(at(1), at(3)));
  CHECK(tandem::minmax_element(items.begin(), items.end()) == tandem::make_pair(at(0), at(3)));
  CHECK(tandem::is_sorted(items.begin(), items.end()));

  std::istringstream values("7 0 4");
  ints places;
  tandem::lower_bound(items.begin(), items.end(), test::reader(values), test::reader(), std::back_inserter(places));
  CHECK(places == ints{3, 0, 3});

  std::istringstream others("1 3 4");
  CHECK(tandem::mismatch(test::reader(others), test::reader(), items.begin()).second == at(2));
}
