#include <tandem/algorithm/merge.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using test::by_tens;
using test::to_device;
using test::to_host;

template <class T = int, class Compare = std::less<>>
std::vector<T> sorted_items(std::size_t size, unsigned seed, Compare comp = {}) {
  auto items = test::random_items<T>(size, 0, 3000, seed);
  std::stable_sort(items.begin(), items.end(), comp);
  return items;
}

template <class T, class... Compare>
void check_merge(const std::vector<T>& left, const std::vector<T>& right, Compare... comp) {
  std::vector<T> expected;
  std::merge(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(expected), comp...);
  const auto a = to_device(left);
  const auto b = to_device(right);
  tandem::device_vector<T> out(expected.size() + 1, T(-1));
  CHECK(out.end() - tandem::merge(a.begin(), a.end(), b.begin(), b.end(), out.begin(), comp...) == 1);
  expected.emplace_back(-1);
  CHECK(test::same_items(to_host(out), expected));
}

}  // namespace

TEST_CASE("merge puts the left range's items before their equivalents", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    for (const std::size_t other_size : test::few_sizes) {
      CAPTURE(size, other_size);
      check_merge(sorted_items(size, 1, by_tens{}), sorted_items(other_size, 2, by_tens{}), by_tens{});
    }
  }
}

TEST_CASE("merge takes wide items without a default constructor", "[primitive]") {
  check_merge(sorted_items<test::wide<512>>(9'001, 1), sorted_items<test::wide<512>>(257, 2));
}

TEST_CASE("merge_by_key copies each value with its key", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    // Each value is its key's position in both ranges together.
    ints keys = sorted_items(size / 3, 1);
    const auto split = static_cast<std::ptrdiff_t>(keys.size());
    for (const int key : sorted_items(size - keys.size(), 2)) keys.push_back(key);
    ints places(size);
    std::iota(places.begin(), places.end(), 0);
    const auto in = to_device(keys);
    const auto values = to_device(places);
    const auto check = [&](auto expected_order, auto... comp) {
      tandem::device_vector<int> keys_out(size);
      tandem::device_vector<int> values_out(size);
      const auto ends =
          tandem::merge_by_key(in.begin(), in.begin() + split, in.begin() + split, in.end(), values.begin(),
                               values.begin() + split, keys_out.begin(), values_out.begin(), comp...);
      ints expected = places;
      std::stable_sort(expected.begin(), expected.end(),
                       [&](int a, int b) { return expected_order(keys[a], keys[b]); });
      CHECK(to_host(values_out.begin(), ends.second) == expected);
      for (int& place : expected) place = keys[place];
      CHECK(to_host(keys_out.begin(), ends.first) == expected);
    };
    check(std::less<>{});
    check(by_tens{}, by_tens{});
  }
}

TEST_CASE("merge rejects a reversed second range") {
  tandem::device_vector<int> items(4);
  CHECK_THROWS_AS(tandem::merge(items.cbegin(), items.cend(), items.cend(), items.cbegin(), items.begin(), by_tens{}),
                  std::invalid_argument);
}

TEST_CASE("merge_by_key takes lists, streams and inserters on the host") {
  const std::list<int> left{1, 4};
  std::istringstream right("1 3 9");
  ints keys;
  std::string values;
  tandem::merge_by_key(left.begin(), left.end(), test::reader(right), test::reader(), "ab", "xyz",
                       std::back_inserter(keys), std::back_inserter(values));
  CHECK(keys == ints{1, 1, 3, 4, 9});
  CHECK(values == "axybz");
}

TEST_CASE("numbers of two types reach the output as if each were assigned to it", "[primitive]") {
  // A float cannot hold the odd ones.
  ints left = sorted_items(9'001, 1);
  for (int& number : left) number += 1 << 24;
  const std::vector<float> right{5.5F, 0x1p24F, 0x1p24F + 1'000, 1e9F};
  const auto a = to_device(left);
  const auto b = to_device(right);
  const auto check = [&](auto type) {
    std::vector<decltype(type)> expected(left.size() + right.size());
    std::merge(left.begin(), left.end(), right.begin(), right.end(), expected.begin());
    tandem::device_vector<decltype(type)> out(expected.size());
    tandem::merge(a.begin(), a.end(), b.begin(), b.end(), out.begin());
    CHECK(test::same_items(to_host(out), expected));
  };
  check(float{});
  check(double{});

  const auto keys = to_device<int>({0, 0, 1 << 30, 1 << 30});
  tandem::device_vector<int> keys_out(left.size() + 4);
  tandem::device_vector<double> out(left.size() + 4);
  tandem::merge_by_key(a.begin(), a.end(), keys.begin(), keys.end(), a.begin(), b.begin(), keys_out.begin(),
                       out.begin());
  std::vector<double> expected(right.begin(), right.end());
  expected.insert(expected.begin() + 2, left.begin(), left.end());
  CHECK(test::same_items(to_host(out), expected));
}
