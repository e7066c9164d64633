// Functions too large to be copied for each item.
#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/find.hpp>
#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/transform.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;

struct squares {
  int table[64];
  squares() : table() {
    for (int i = 0; i < 64; ++i) table[i] = i * i;
  }
  TANDEM_HOST_DEVICE int operator()(int item) const { return table[item & 63]; }
};

/// It would show if two threads shared it.
struct works_in_itself {
  mutable int digits[8] = {};
  TANDEM_HOST_DEVICE int operator()(int item) const {
    for (int i = 0; i < 8; ++i) digits[i] = item >> i & 1;
    return digits[item & 7];
  }
};

struct add {
  TANDEM_HOST_DEVICE int operator()(int a, int b) const { return a + b; }
};

struct reads_by_index {
  const int* items;
  TANDEM_HOST_DEVICE char operator()(int i) const { return static_cast<char>(items[i]); }
};

}  // namespace

TEMPLATE_TEST_CASE("a large function gives each item its own answer", "[primitive]", squares, works_in_itself) {
  for (const std::size_t size : {65, 1'200'000}) {
    CAPTURE(size);
    const ints numbers = test::random_items(size, 0, 255);
    const auto items = test::to_device(numbers);
    ints answers(size);
    std::transform(numbers.begin(), numbers.end(), answers.begin(), TestType{});
    CHECK(tandem::transform_reduce(items.begin(), items.end(), TestType{}, 0L, tandem::plus<>{}) ==
          std::accumulate(answers.begin(), answers.end(), 0L));

    const auto first = tandem::make_transform_iterator(items.begin(), TestType{});
    tandem::device_vector<int> out(size);
    tandem::copy_n(first, size, out.begin());
    CHECK(test::same_items(test::to_host(out), answers));
  }
}

TEST_CASE("a large function serves as a predicate, in a search and in a scan", "[primitive]") {
  ints numbers(9'001, 64);
  numbers[7'000] = 3;
  numbers[8'000] = 2;
  const auto items = test::to_device(numbers);
  CHECK(tandem::count_if(items.begin(), items.end(), squares{}) == 2);
  const auto first = tandem::make_transform_iterator(items.begin(), squares{});
  CHECK(tandem::find(first, first + 9'001, 4) - first == 8'000);
  tandem::device_vector<int> out(9'001);
  tandem::inclusive_scan(first, first + 9'001, out.begin(), add{});
  CHECK(test::same_items(ints{out[6'999], out[7'000], out[9'000]}, {0, 9, 13}));
}

TEST_CASE("a function reads memory at the indices of a long range", "[primitive]") {
  const ints numbers = test::random_items(1'200'000, 0, 127);
  auto items = test::to_device(numbers);
  tandem::device_vector<char> out(numbers.size());
  const tandem::counting_iterator<int> zero(0);
  tandem::transform(zero, zero + 1'200'000, out.begin(), reads_by_index{test::raw(items)});
  CHECK(test::same_items(test::to_host(out), std::vector<char>(numbers.begin(), numbers.end())));
}
