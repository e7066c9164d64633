#include <tandem/algorithm/for_each.hpp>
#include <tandem/container/host_vector.hpp>
#include <tandem/container/temporary_array.hpp>
#include <tandem/execution/policy.hpp>

#include <catch2/catch_template_test_macros.hpp>

#include <list>
#include <numeric>
#include <sstream>
#include <string>

#include "support/data.hpp"
#include "support/types.hpp"

namespace {

using test::to_device;
using test::to_host;

/// Assigning to it is not copying its bytes, and constructing it is not assigning.
struct marked {
  int value = 0;
  int assignments = 0;

  marked() = default;
  TANDEM_HOST_DEVICE marked(int start) : value(start) {}
  TANDEM_HOST_DEVICE marked(const marked& other) : value(other.value) {}
  TANDEM_HOST_DEVICE marked& operator=(const marked& other) {
    value = other.value;
    ++assignments;
    return *this;
  }
};

using marked_member = int marked::*;

struct member_of {
  marked_member member;
  int* out;
  const marked* items;
  TANDEM_HOST_DEVICE void operator()(int i) const { out[i] = items[i].*member; }
};

std::vector<int> members(const tandem::device_vector<marked>& items, marked_member member) {
  tandem::device_vector<int> out(items.size());
  tandem::for_each_n(tandem::counting_iterator<int>(0), items.size(),
                     member_of{member, out.data().get(), items.data().get()});
  return to_host(out);
}

/// Writes 7, 7 and then the row's first two items again, through a temporary.
struct rewrite_row {
  int* rows;
  TANDEM_HOST_DEVICE void operator()(int row) const {
    int* first = rows + 4 * row;
    auto policy = tandem::device;
    const tandem::detail::temporary_array<int, decltype(policy)> saved(policy, first, first + 2);
    tandem::fill_n(tandem::seq, first, 2, 7);
    tandem::copy(tandem::device, saved.begin(), saved.end(), first + 2);
  }
};

}  // namespace

TEMPLATE_TEST_CASE("fill and copy write their range and nothing else, at any offset", "[primitive]", char, int,
                   test::wide<12>) {
  auto sizes = test::edge_sizes;
  sizes.push_back(2'400'000 / sizeof(TestType) + 1);  // Enough to give every processor of a large GPU whole tiles.
  for (const std::size_t size : sizes) {
    const std::size_t from = size % 3;
    const std::size_t to = 1 + size % 5;
    CAPTURE(size);
    const auto input = test::random_items<TestType>(size + from, 0, 100);
    auto expected = test::random_items<TestType>(size + 8, 0, 100, 2);
    const auto source = to_device(input);
    auto target = to_device(expected);
    const auto out = target.begin() + to;

    std::copy(input.begin() + from, input.end(), expected.begin() + to);
    CHECK(tandem::copy(source.begin() + from, source.end(), out) == out + size);
    CHECK(test::same_items(to_host(target), expected));

    std::fill_n(expected.begin() + to, size, TestType(101));
    CHECK(tandem::fill_n(out, size, TestType(101)) == out + size);
    CHECK(test::same_items(to_host(target), expected));

    std::copy_n(input.rbegin(), size, expected.begin() + to);
    CHECK(tandem::copy_n(source.rbegin(), size, out) == out + size);
    CHECK(test::same_items(to_host(target), expected));
  }
}

TEMPLATE_TEST_CASE("copy moves a range over itself, in either direction", "[primitive]", int, marked) {
  const auto values = [](const tandem::device_vector<TestType>& items) {
    if constexpr (std::is_same_v<TestType, marked>) {
      return members(items, &marked::value);
    } else {
      return to_host(items);
    }
  };
  for (const std::ptrdiff_t size : {2, 65, 20'001}) {
    for (const std::ptrdiff_t shift : {std::ptrdiff_t{0}, std::ptrdiff_t{1}, size / 2}) {
      CAPTURE(size, shift);
      auto expected = test::random_items(size + shift);
      tandem::device_vector<TestType> items(expected.begin(), expected.end());

      const std::vector<int> front(expected.begin(), expected.begin() + size);
      std::copy(front.begin(), front.end(), expected.begin() + shift);
      CHECK(tandem::copy_n(items.begin(), size, items.begin() + shift) == items.end());
      CHECK(test::same_items(values(items), expected));

      std::copy(front.begin(), front.end(), expected.begin());
      CHECK(tandem::copy(items.begin() + shift, items.end(), items.begin()) == items.begin() + size);
      CHECK(test::same_items(values(items), expected));
    }
  }
}

TEST_CASE("copy and fill convert between item types", "[primitive]") {
  for (const std::size_t size : test::few_sizes) {
    const auto input = test::random_items<char>(size + 1, 0, 100);
    const auto bytes = to_device(input);
    tandem::device_vector<int> numbers(size);
    tandem::copy(bytes.begin() + 1, bytes.end(), numbers.begin());
    CHECK(to_host(numbers) == std::vector<int>(input.begin() + 1, input.end()));
    tandem::fill(numbers.begin(), numbers.end(), 2.75);
    CHECK(to_host(numbers) == std::vector<int>(size, 2));
  }
}

TEST_CASE("copy crosses sides with any host iterator and item type") {
  const auto input = test::random_items(300);
  const std::list<short> list(input.begin(), input.end());
  tandem::device_vector<int> device(input.size());

  CHECK(tandem::copy(list.begin(), list.end(), device.begin()) == device.end());
  CHECK(to_host(device) == input);

  std::list<double> wider;
  tandem::copy(device.rbegin(), device.rend(), std::back_inserter(wider));
  CHECK(wider == std::list<double>(input.rbegin(), input.rend()));

  CHECK(tandem::copy(list.begin(), list.end(), device.rbegin()) == device.rend());
  CHECK(to_host(device) == std::vector<int>(input.rbegin(), input.rend()));

  std::istringstream in("4 5 6 7");
  CHECK(tandem::copy_n(std::istream_iterator<int>(in), 3, device.begin()) == device.begin() + 3);
  CHECK(*std::istream_iterator<int>(in) == 7);
  std::ostringstream out;
  tandem::copy_n(device.begin(), 3, std::ostream_iterator<int>(out, ","));
  CHECK(out.str() == "4,5,6,");

  const std::vector<bool> bits{true, false, true};
  CHECK(tandem::device_vector<bool>(bits) == bits);
}

TEST_CASE("an explicit policy copies between a host container and the device") {
  const tandem::stream stream;
  const auto input = test::random_items(5'000);
  const std::vector<long> wide(input.begin(), input.end());
  tandem::device_vector<int> first(input.size());
  tandem::device_vector<int> second(input.size());
  tandem::host_vector<long> back(input.size());

  const auto policy = tandem::device_nosync.on(stream);
  tandem::copy(policy, wide.begin(), wide.end(), first.begin());
  tandem::copy_n(policy, first.data().get(), input.size(), second.data().get());
  tandem::copy(policy, second.begin(), second.end(), back.begin());
  CHECK(back == wide);

  tandem::fill(tandem::host, back.begin(), back.end(), 0);
  tandem::copy(tandem::host, second.begin(), second.end(), back.begin());
  CHECK(back == wide);
}

TEST_CASE("copies and fills assign, and their uninitialized forms construct") {
  const std::vector<marked> host{1, 2, 3};
  tandem::device_vector<marked> items(3);

  tandem::copy(host.begin(), host.end(), items.begin());
  tandem::fill_n(items.begin(), 1, marked(9));
  CHECK(members(items, &marked::value) == std::vector{9, 2, 3});
  CHECK(members(items, &marked::assignments) == std::vector{2, 1, 1});

  std::vector<marked> back(3);
  tandem::copy(items.rbegin(), items.rend(), back.begin());
  CHECK(back[2].value == 9);
  CHECK(back[2].assignments == 1);

  CHECK(tandem::uninitialized_copy(host.begin() + 2, host.end(), items.begin()) == items.begin() + 1);
  tandem::uninitialized_fill(items.begin() + 2, items.end(), marked(8));
  CHECK(members(items, &marked::value) == std::vector{3, 2, 8});
  CHECK(members(items, &marked::assignments) == std::vector{0, 1, 0});
}

TEST_CASE("fill takes host outputs of any category, and a device reference as its value") {
  std::list<std::string> words;
  tandem::fill_n(std::back_inserter(words), 2, "a");
  tandem::fill(std::next(words.begin()), words.end(), "b");
  CHECK(words == std::list<std::string>{"a", "b"});

  auto device = to_device<int>({1, 2, 3});
  tandem::fill(device.begin(), device.end(), device[1]);
  CHECK(to_host(device) == std::vector{2, 2, 2});
}

TEST_CASE("a negative count is none, and a reversed range is an error") {
  auto device = to_device<int>({1, 2, 3});
  CHECK(tandem::fill_n(device.begin(), -1, 0) == device.begin());
  CHECK(tandem::copy_n(device.end(), -1, device.begin()) == device.begin());
  CHECK_THROWS_AS(tandem::fill(device.end(), device.begin(), 0), std::invalid_argument);
  CHECK_THROWS_AS(tandem::copy(device.end(), device.begin(), device.begin()), std::invalid_argument);
  CHECK(to_host(device) == std::vector{1, 2, 3});
}

TEST_CASE("copy, fill and temporary arrays work in a kernel") {
  auto rows = to_device<int>({1, 2, 0, 0, 3, 4, 0, 0});
  tandem::for_each_n(tandem::counting_iterator<int>(0), 2, rewrite_row{rows.data().get()});
  CHECK(to_host(rows) == std::vector{7, 7, 1, 2, 7, 7, 3, 4});
}
