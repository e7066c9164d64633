// Policies: users' overrides, scratch, streams, errors, and calls from inside a kernel.
#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/find.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/segmented_scan.hpp>
#include <tandem/algorithm/sort.hpp>
#include <tandem/algorithm/tabulate.hpp>

#include "support/probes.hpp"

#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <cstdlib>
#include <map>

namespace {

using Catch::Matchers::MessageMatches;
using Catch::Matchers::StartsWith;
using ints = std::vector<int>;
using test::to_device;
using test::to_host;

ints sorted(ints items) {
  std::sort(items.begin(), items.end());
  return items;
}

/// Its `find_if` answers with the third item, its `find` with the second, and its `stable_sort` only counts calls.
struct my_system : tandem::device_execution_policy<my_system> {
  int sorts = 0;
};

template <class Input, class T>
Input find(my_system&, Input first, Input, const T&) {
  return first + 1;
}

template <class Input, class Predicate>
Input find_if(my_system&, Input first, Input, Predicate) {
  return first + 2;
}

template <class Keys, class Compare>
void stable_sort(my_system& system, Keys, Keys, Compare) {
  ++system.sorts;
}

/// Allocates device memory, and holds each block until it comes back with its size. (A Catch2 assertion in a function
/// defined inside a class sends nvcc 13.0 into an endless loop.)
struct counting_allocator {
  using value_type = char;
  std::map<char*, tandem::device_vector<char>> blocks;
  int allocations = 0;

  char* allocate(std::size_t bytes) {
    ++allocations;
    tandem::device_vector<char> block(bytes);
    char* address = test::raw(block);
    blocks[address].swap(block);
    return address;
  }
  void deallocate(char* address, std::size_t bytes) {
    if (blocks.at(address).size() == bytes) blocks.erase(address);
  }
};

struct empty_allocator {
  using value_type = char;
  static char* allocate(std::size_t) { return nullptr; }
  static void deallocate(char*, std::size_t) { std::abort(); }
};

struct own_scratch : tandem::device_execution_policy<own_scratch> {
  counting_allocator allocator;
};

template <class T>
tandem::pair<tandem::pointer<T, own_scratch>, std::ptrdiff_t> get_temporary_buffer(own_scratch& system,
                                                                                   std::ptrdiff_t count) {
  return {tandem::pointer<T, own_scratch>(reinterpret_cast<T*>(system.allocator.allocate(count * sizeof(T)))), count};
}

template <class Pointer>
void return_temporary_buffer(own_scratch& system, Pointer buffer, std::ptrdiff_t count) {
  auto* items = tandem::raw_pointer_cast(buffer);
  system.allocator.deallocate(reinterpret_cast<char*>(items), count * sizeof(*items));
}

constexpr int row_size = 40;

/// Sorts a row, sums it, keeps its odd items and scans those. Even rows use `seq`, and odd ones `device`.
struct process_row {
  int* items;
  int* scanned;
  int* sums;

  TANDEM_HOST_DEVICE void operator()(int row) const {
    if (row % 2 == 0) {
      run(tandem::seq, row);
    } else {
      run(tandem::device, row);
    }
  }

  template <class Policy>
  TANDEM_HOST_DEVICE void run(const Policy& policy, std::ptrdiff_t row) const {
    int* first = items + row * row_size;
    int* odd = scanned + row * row_size;
    tandem::sort(policy, first, first + row_size);
    sums[row] = tandem::reduce(policy, first, first + row_size);
    tandem::inclusive_scan(policy, odd, tandem::copy_if(policy, first, first + row_size, odd, test::is_odd{}), odd);
  }
};

}  // namespace

TEST_CASE("a user's policy overrides an algorithm, and those defined by it") {
  auto items = to_device(ints{3, 2, 1, 0});
  my_system system;
  CHECK(tandem::find(system, items.begin(), items.end(), 0) - items.begin() == 1);
  CHECK(tandem::find_if_not(system, items.begin(), items.end(), test::is_odd{}) - items.begin() == 2);

  tandem::sort(system, items.begin(), items.end());
  CHECK(system.sorts == 1);
  CHECK(to_host(items) == ints{3, 2, 1, 0});

  // What it does not override runs on the device.
  CHECK(tandem::reduce(system, items.begin(), items.end()) == 6);
}

TEST_CASE("without a policy, the iterators' system brings its overrides") {
  const tandem::counting_iterator<int, my_system> first(10);
  CHECK(*tandem::find(first, first + 5, 14) == 11);
  CHECK(*tandem::find_if(first, first + 5, test::is_odd{}) == 12);
}

TEST_CASE("scratch comes from a policy's get_temporary_buffer") {
  const ints source = test::random_items(9'001);
  auto items = to_device(source);
  own_scratch system;
  tandem::sort(system, test::raw(items), test::raw(items) + items.size());
  CHECK(to_host(items) == sorted(source));
  CHECK(system.allocator.allocations > 0);
  CHECK(test::is_empty(system.allocator.blocks));
}

TEST_CASE("scratch comes from a policy's allocator, also on a stream") {
  const ints source = test::random_items(9'001);
  const tandem::stream stream;
  for (const tandem::native_stream handle : {tandem::native_stream{}, stream.get()}) {
    auto items = to_device(source);
    counting_allocator allocator;
    tandem::sort(tandem::device(allocator).on(handle), test::raw(items), test::raw(items) + items.size());
    CHECK(to_host(items) == sorted(source));
    CHECK(allocator.allocations > 0);
    CHECK(test::is_empty(allocator.blocks));
  }
}

TEST_CASE("a failed allocation names the algorithm, and loses nothing") {
  const ints source = test::random_items(9'001);
  auto items = to_device(source);
  int* first = test::raw(items);
  CHECK_THROWS_MATCHES(tandem::sort(tandem::device(empty_allocator{}), first, first + items.size()), std::bad_alloc,
                       MessageMatches(StartsWith("tandem::sort: cannot allocate")));
  CHECK(to_host(items) == source);
  tandem::sort(tandem::device, first, first + items.size());
  CHECK(to_host(items) == sorted(source));
}

TEST_CASE("calls on a stream run in order, and their results are there once it has been waited for") {
  const int size = 9'001;
  ints expected(size);
  std::iota(expected.begin(), expected.end(), 1);
  const tandem::stream stream;
  tandem::device_vector<int> items(size, -1);
  int* first = test::raw(items);

  SECTION("device waits by itself") {
    tandem::sequence(tandem::device.on(stream), first, first + size, 1, 0);
    tandem::inclusive_scan(tandem::device.on(stream), first, first + size, first);
  }
  SECTION("device_nosync leaves the wait to the caller") {
    tandem::sequence(tandem::device_nosync.on(stream), first, first + size, 1, 0);
    tandem::inclusive_scan(tandem::device_nosync.on(stream), first, first + size, first);
    stream.synchronize();
  }
  SECTION("device_nosync waits for a value that it returns") {
    tandem::sequence(tandem::device_nosync.on(stream), first, first + size, 1, 1);
    CHECK(tandem::reduce(tandem::device_nosync.on(stream), first, first + size) == size * (size + 1) / 2);
  }
  CHECK(to_host(items) == expected);
}

TEST_CASE("a reversed range is an invalid_argument that names the algorithm") {
  auto items = to_device(ints{3, 2, 1});
  int* first = test::raw(items);
  int* last = first + 3;
  const auto names = [](const std::string& algorithm) {
    return Catch::Matchers::Message("tandem::" + algorithm + ": a range ends before it begins");
  };
  using std::invalid_argument;
  CHECK_THROWS_MATCHES(tandem::sort(tandem::device, last, first), invalid_argument, names("sort"));
  CHECK_THROWS_MATCHES(tandem::sequence(items.end(), items.begin()), invalid_argument, names("sequence"));
  CHECK(to_host(items) == ints{3, 2, 1});

  ints host{0, 1, 3};
  CHECK_THROWS_MATCHES(tandem::count(host.end(), host.begin(), 1), invalid_argument, names("count"));
  const auto segments = tandem::by_offsets(items.end(), items.begin());
  CHECK_THROWS_MATCHES(tandem::segmented_inclusive_scan(tandem::device, first, last, segments, first), invalid_argument,
                       names("segmented_inclusive_scan"));
}

TEST_CASE("algorithms run inside a kernel, with seq or device") {
  const int rows = 70;
  ints expected = test::random_items(std::size_t{rows} * row_size);
  auto items = to_device(expected);
  tandem::device_vector<int> scanned(items.size(), 0);
  tandem::device_vector<int> sums(rows);
  tandem::for_each_n(tandem::make_counting_iterator(0), rows,
                     process_row{test::raw(items), test::raw(scanned), test::raw(sums)});

  ints expected_scanned(expected.size(), 0);
  ints expected_sums;
  for (auto first = expected.begin(); first != expected.end(); first += row_size) {
    const auto odd = expected_scanned.begin() + (first - expected.begin());
    std::sort(first, first + row_size);
    expected_sums.push_back(std::accumulate(first, first + row_size, 0));
    std::partial_sum(odd, std::copy_if(first, first + row_size, odd, test::is_odd{}), odd);
  }
  CHECK(to_host(items) == expected);
  CHECK(to_host(sums) == expected_sums);
  CHECK(to_host(scanned) == expected_scanned);
}
