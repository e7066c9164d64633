// Sorts and merges of small items that only their own copy constructor may move.
#include <tandem/algorithm/merge.hpp>
#include <tandem/algorithm/segmented_sort.hpp>
#include <tandem/algorithm/sort.hpp>
#include <tandem/algorithm/transform.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;

/// It reads through a pointer to itself, and is spoiled for good once it was moved as bytes.
class anchored {
 public:
  TANDEM_HOST_DEVICE anchored(int number) : number_(number) {}
  TANDEM_HOST_DEVICE anchored(const anchored& other) : number_(other.number()) {}
  TANDEM_HOST_DEVICE anchored& operator=(const anchored& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    *place_ = other.number();
    return *this;
  }
  TANDEM_HOST_DEVICE int number() const { return *place_ == number_ && place_ == &number_ ? number_ : -1; }

 private:
  int number_;
  int* place_ = &number_;
};

struct number_of {
  TANDEM_HOST_DEVICE int operator()(const anchored& item) const { return item.number(); }
};

struct by_tens {
  TANDEM_HOST_DEVICE bool operator()(const anchored& a, const anchored& b) const {
    return test::by_tens{}(a.number(), b.number());
  }
};

tandem::device_vector<anchored> made_from(const ints& numbers) {
  const auto on_device = test::to_device(numbers);
  return {on_device.begin(), on_device.end()};
}

ints numbers_of(const tandem::device_vector<anchored>& items) {
  tandem::device_vector<int> numbers(items.size());
  tandem::transform(items.begin(), items.end(), numbers.begin(), number_of{});
  return test::to_host(numbers);
}

ints sorted(ints numbers) {
  std::stable_sort(numbers.begin(), numbers.end(), test::by_tens{});
  return numbers;
}

}  // namespace

TEST_CASE("a sort, of segments too, and a merge move items by their copy constructor", "[primitive]") {
  for (const std::size_t size : {2, 7, 257, 1'281, 9'001}) {
    CAPTURE(size);
    const ints numbers = test::random_items(size, 0, 3'000);
    auto items = made_from(numbers);
    tandem::stable_sort(items.begin(), items.end(), by_tens{});
    CHECK(test::same_items(numbers_of(items), sorted(numbers)));

    const auto split = static_cast<int>(size / 3);
    const auto offsets = test::to_device<int>({0, split, static_cast<int>(size)});
    auto halves = made_from(numbers);
    tandem::segmented_sort(halves.begin(), halves.end(), tandem::by_offsets(offsets.begin(), offsets.end()), by_tens{});
    auto merged = made_from(ints(size, 0));
    const auto middle = halves.begin() + split;
    tandem::merge(halves.begin(), middle, middle, halves.end(), merged.begin(), by_tens{});
    CHECK(test::same_items(numbers_of(merged), sorted(numbers)));
  }
}

TEST_CASE("such keys take their values along", "[primitive]") {
  const ints numbers = test::random_items(9'001, 0, 3'000);
  auto keys = made_from(numbers);
  auto values = test::to_device(numbers);
  tandem::stable_sort_by_key(keys.begin(), keys.end(), values.begin(), by_tens{});
  CHECK(test::same_items(numbers_of(keys), sorted(numbers)));
  CHECK(test::same_items(test::to_host(values), sorted(numbers)));
}
