// Sorts of 2^21 keys and more, at which a GPU skips the bits that do not vary, and packs tuples into words. The keys
// are a known permutation, as sorting this many for a reference would take the unoptimised suite too long.
#include <tandem/algorithm/sort.hpp>
#include <tandem/iterator/zip_iterator.hpp>

#include "../support/data.hpp"

namespace {

using test::to_device;
using test::to_host;

constexpr int size = 1 << 21;

/// `make(rank)` for each rank, in order.
template <class Make>
auto ranked(Make make) {
  std::vector<decltype(make(0))> items(size);
  for (int rank = 0; rank < size; ++rank) items[rank] = make(rank);
  return items;
}

/// The same items, of which the first thousand stay in front: a sample of them does not speak for the rest.
template <class T>
tandem::device_vector<T> scrambled(const std::vector<T>& items) {
  std::vector<T> moved = items;
  constexpr std::size_t front = 1000;
  for (std::size_t i = front; i < size; ++i) moved[i] = items[front + i * 7919 % (size - front)];
  return to_device(moved);
}

/// Lends at most three bytes for each key at once.
struct scarce_allocator : tandem::device_allocator<char> {
  std::size_t lent = 0;

  tandem::device_ptr<char> allocate(std::size_t bytes) {
    if (lent + bytes > std::size_t{3} * size) throw std::bad_alloc();
    lent += bytes;
    return device_allocator::allocate(bytes);
  }
  void deallocate(tandem::device_ptr<char> block, std::size_t bytes) {
    lent -= bytes;
    device_allocator::deallocate(block, bytes);
  }
};

}  // namespace

TEST_CASE("a large sort orders keys that vary only in their middle bits", "[primitive]") {
  const auto expected =
      ranked([](int rank) { return -(std::int64_t{1} << 50) + (std::int64_t{rank / 256} << 21) + 5; });
  auto keys = scrambled(expected);
  tandem::sort(keys.begin(), keys.end());
  CHECK(test::same_items(to_host(keys), expected));
}

TEST_CASE("a large sort notices the one key that differs, and leaves equal keys alone") {
  tandem::device_vector<short> keys(size, 3);
  const auto positions = ranked([](int rank) { return rank; });
  auto values = to_device(positions);
  tandem::stable_sort_by_key(keys.begin(), keys.end(), values.begin());
  CHECK(test::same_items(to_host(values), positions));

  keys.back() = -32765;  // Its sign bit alone differs.
  tandem::stable_sort_by_key(keys.begin(), keys.end(), values.begin());
  CHECK(keys.front() == -32765);
  CHECK(test::same_items(to_host(values), ranked([](int rank) { return (rank + size - 1) % size; })));
}

TEST_CASE("a large sort orders tuples of signed and unsigned integers, with or without the memory to pack them") {
  const auto major = ranked([](int rank) { return static_cast<signed char>(127 - rank / 8192); });
  const auto minor = ranked([](int rank) { return static_cast<unsigned char>(255 - rank / 32 % 256); });
  const auto check = [&](const auto& policy) {
    auto majors = scrambled(major);
    auto minors = scrambled(minor);
    const auto first = tandem::make_zip_iterator(majors.begin(), minors.begin());
    tandem::sort(policy, first, first + size, tandem::greater<>{});
    CHECK(test::same_items(to_host(majors), major));
    CHECK(test::same_items(to_host(minors), minor));
  };
  check(tandem::device);
  scarce_allocator scarce;
  check(tandem::device(scarce));
  CHECK(scarce.lent == 0);
}

TEST_CASE("a large sort by pairs of integers moves each value with its key") {
  using key = tandem::pair<int, int>;
  const auto expected = ranked([](int rank) { return key(rank / 16384, rank % 16384 / 4096 * (1 << 29) - (1 << 30)); });
  const auto labels = ranked([](int rank) { return rank / 4096; });
  auto keys = scrambled(expected);
  auto values = scrambled(labels);
  tandem::sort_by_key(keys.begin(), keys.end(), values.begin());
  CHECK(test::same_items(to_host(keys), expected));
  CHECK(test::same_items(to_host(values), labels));
}
