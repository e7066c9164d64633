// What TANDEM_CHECKED refuses, and what it lets pass. stress/properties.cpp runs every algorithm under it.
#define TANDEM_CHECKED
#include <tandem/algorithm/binary_search.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/gather.hpp>
#include <tandem/algorithm/partition.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/reverse.hpp>
#include <tandem/algorithm/scatter.hpp>
#include <tandem/algorithm/segmented_scan.hpp>
#include <tandem/algorithm/set_operations.hpp>
#include <tandem/container/universal_vector.hpp>
#include <tandem/enqueue.hpp>

#include <catch2/matchers/catch_matchers_exception.hpp>

#include <list>

#include "support/data.hpp"
#include "support/graph.hpp"
#include "support/types.hpp"

#define CHECK_REFUSED(call, message) \
  CHECK_THROWS_MATCHES(call, std::invalid_argument, Catch::Matchers::Message("tandem::" message))

namespace {

using items = tandem::device_vector<int>;

constexpr tandem::negate<int> negate;

/// Compares an item with a value of another meaning, and could not order two items.
struct square_is_below {
  TANDEM_HOST_DEVICE bool operator()(int item, int value) const { return item * item < value; }
};

struct search_in_kernel {
  const int* sorted;
  TANDEM_HOST_DEVICE void operator()(int& value) const {
    value = static_cast<int>(tandem::lower_bound(tandem::device, sorted, sorted + 3, value) - sorted);
  }
};

}  // namespace

TEST_CASE("a range that runs past its allocation is refused, also behind other iterators") {
  items in(100, 1);
  items out(99, 7);
  CHECK_REFUSED(tandem::transform(in.begin(), in.end(), out.begin(), negate),
                "transform: `result` runs past its allocation, which has room for 99 of its 100 items");
  CHECK_REFUSED(tandem::fill_n(in.end(), 1, 0),
                "fill_n: `first` runs past its allocation, which has room for 0 of its 1 items");
  CHECK_REFUSED(tandem::copy_n(in.rbegin() + 10, 91, out.begin()),
                "copy_n: `first` runs past its allocation, which has room for 90 of its 91 items");
  const auto pairs = tandem::make_zip_iterator(in.begin(), tandem::make_transform_iterator(out.begin(), negate));
  CHECK_REFUSED(tandem::for_each_n(pairs, 100, tandem::detail::always{}),
                "for_each_n: `first` runs past its allocation, which has room for 99 of its 100 items");
  const std::vector<int> on_host(100);
  CHECK_REFUSED(tandem::copy(on_host.begin(), on_host.end(), out.begin()),
                "copy: `result` runs past its allocation, which has room for 99 of its 100 items");
  items none;
  CHECK_REFUSED(tandem::copy(in.begin(), in.end(), none.begin()), "copy: `result` is null");
  CHECK(test::to_host(out) == std::vector<int>(99, 7));

  tandem::transform(in.begin() + 1, in.end(), out.begin(), negate);
  CHECK(test::to_host(out) == std::vector<int>(99, -1));
}

TEST_CASE("memory of every kind passes where it can be reached") {
  tandem::universal_vector<int> managed(10, 2);
  tandem::universal_host_pinned_vector<int> pinned(10, 3);
  CHECK(tandem::reduce(managed.begin(), managed.end()) == 20);
  CHECK(tandem::reduce(pinned.begin(), pinned.end()) == 30);
  CHECK(tandem::reduce(managed.data().get(), managed.data().get() + 10) == 20);
  CHECK(tandem::reduce(pinned.data().get(), pinned.data().get() + 10) == 30);

  const auto pooled = tandem::get_temporary_buffer<int>(tandem::device, 10).first;
  tandem::fill_n(tandem::device, pooled.get(), 10, 4);
  CHECK(tandem::reduce(tandem::device, pooled.get(), pooled.get() + 10) == 40);
  tandem::return_temporary_buffer(tandem::device, pooled, 10);
}

#if TANDEM_HAS_GPU
TEST_CASE("memory of the other side is refused") {
  items on_device(10);
  int* const raw = on_device.data().get();
  CHECK_REFUSED(
      tandem::reverse(raw, raw + 10),
      "reverse: `first` is in device memory, but the call runs on the host; pass a device policy or a device_ptr");

  std::vector<int> on_host(10, 1);
  const auto negate_to_host = [&] { tandem::transform(tandem::device, raw, raw + 10, on_host.data(), negate); };
  if (tandem::detail::device::can_reach(std::nullopt)) {
    negate_to_host();
    CHECK(on_host == std::vector<int>(10, 0));
  } else {
    CHECK_REFUSED(negate_to_host(),
                  "transform: `result` is in host memory, or has been freed, so the device cannot reach it");
  }
}

TEST_CASE("a graph captures checked calls, and overlap is still refused") {
  items sorted{1, 3, 5};
  items values{4, 0, 9};
  const auto replay = test::record([&](tandem::native_stream stream) {
    const auto policy = tandem::device_nosync.on(stream);
    tandem::lower_bound(policy, sorted.begin(), sorted.end(), values.begin(), values.end(), values.begin());
    CHECK_REFUSED(tandem::transform_n(policy, sorted.begin(), 2, sorted.begin() + 1, negate),
                  "transform_n: `result` overlaps `first` without being the same range");
  });
  replay();
  CHECK(test::to_host(values) == std::vector<int>{2, 0, 3});
}
#endif

TEST_CASE("an output may be its input only where the algorithm allows it") {
  items all(100, 1);
  const auto at = all.begin();
  CHECK_REFUSED(tandem::transform(at + 1, at + 51, at, negate),
                "transform: `result` overlaps `first` without being the same range");
  CHECK_REFUSED(tandem::copy(at, at + 100, all.rbegin()),
                "copy: `result` overlaps `first` without being the same range");
  CHECK_REFUSED(tandem::swap_ranges(at, at + 50, at + 49), "swap_ranges: `first1` overlaps `first2`");
  CHECK_REFUSED(tandem::partition_copy(at, at + 50, at + 50, at + 1, test::is_odd{}),
                "partition_copy: `rejected` overlaps `first`");
  CHECK_REFUSED(tandem::enqueue::partition_copy(at, at + 50, at + 1, at + 51, at + 99, test::is_odd{}),
                "enqueue::partition_copy: `kept` overlaps `first`");
  CHECK(test::to_host(all) == std::vector<int>(100, 1));

  // Only the answers of its predicate show that a selection's output would grow into its input.
  CHECK_REFUSED(tandem::partition_copy(at + 10, at + 50, at, at + 50, test::is_odd{}),
                "partition_copy: `kept` overlaps `first`");
  CHECK(tandem::partition_copy(at, at + 50, at + 50, all.end(), test::is_odd{}).first == all.end());
  CHECK(tandem::transform(at, at + 100, at, negate) == all.end());

  std::vector<int> on_host{1, 2, 3};
  tandem::copy(on_host.begin() + 1, on_host.end(), on_host.begin());
  CHECK(on_host == std::vector<int>{2, 3, 3});
  tandem::copy_n(on_host.begin(), 2, on_host.begin() + 1);
  CHECK(on_host == std::vector<int>{2, 2, 3});
}

TEST_CASE("a map that leaves the allocation, or leads to the other range, is refused") {
  items all{10, 11, 12, 13};
  const items map{3, 2, 1, 4};
  items out(4);
  CHECK_REFUSED(tandem::gather(map.begin(), map.end(), all.begin(), out.begin()),
                "gather: `map` has 4 at position 3, where `source` is past its allocation");
  CHECK_REFUSED(tandem::scatter(all.begin(), all.begin() + 3, map.begin(), all.begin()),
                "scatter: `map` has 2 at position 1, where `result` overlaps `first`");
  tandem::gather(map.begin(), map.begin() + 2, all.begin(), all.begin());
  CHECK(test::to_host(all) == std::vector<int>{13, 12, 12, 13});
}

TEST_CASE("only the entries of a map that its stencil selects must be valid") {
  items all{10, 11, 12, 13};
  const items map{3, 99, -1, 4};
  const items stencil{1, 0, 2, 1};
  items out(4);
  CHECK_REFUSED(tandem::gather_if(map.begin(), map.end(), stencil.begin(), all.begin(), out.begin()),
                "gather_if: `map` has -1 at position 2, where `source` is past its allocation");
  CHECK_REFUSED(tandem::scatter_if(all.begin(), all.end(), map.begin(), stencil.begin(), out.begin(), test::is_odd{}),
                "scatter_if: `map` has 4 at position 3, where `result` is past its allocation");
  tandem::scatter_if(all.begin(), all.end() - 1, map.begin(), stencil.begin(), out.begin(), test::is_odd{});
  CHECK(test::to_host(out) == std::vector<int>{0, 0, 0, 10});
}

TEST_CASE("unsorted input to merges, set operations and searches is refused") {
  const items sorted{1, 2, 2, 3};
  const items unsorted{1, 2, 9, 8};
  items out(8);
  CHECK_REFUSED(tandem::set_union(sorted.begin(), sorted.end(), unsorted.begin(), unsorted.end(), out.begin()),
                "set_union: `first2` is not sorted: item 3 belongs before item 2");
  CHECK_REFUSED(tandem::lower_bound(unsorted.begin(), unsorted.end(), 2),
                "lower_bound: `first` is not sorted: item 3 belongs before item 2");
  CHECK_REFUSED(tandem::lower_bound(unsorted.begin(), unsorted.end(), sorted.begin(), sorted.end(), out.begin()),
                "lower_bound: `first` is not sorted: item 3 belongs before item 2");
  CHECK_REFUSED(tandem::partition_point(sorted.begin(), sorted.end(), test::is_odd{}),
                "partition_point: `first` is not sorted: item 3 belongs before item 2");
  const std::list<int> listed{1, 2, 3};
  std::vector<int> merged;
  CHECK_REFUSED(tandem::merge(listed.begin(), listed.end(), listed.begin(), listed.end(), std::back_inserter(merged),
                              std::greater<>{}),
                "merge: `first1` is not sorted: item 1 belongs before item 0");

  // A comparator of the caller's needs only that the items before the value come first.
  CHECK(tandem::lower_bound(unsorted.begin(), unsorted.end(), 5, square_is_below{}) - unsorted.begin() == 2);
  CHECK_REFUSED(tandem::lower_bound(unsorted.begin(), unsorted.end(), 70, square_is_below{}),
                "lower_bound: `first` is not sorted: item 3 belongs before item 2");
}

TEST_CASE("segments that run backwards, leave the range or overlap are refused") {
  items in(10, 1);
  const auto by_offsets = [&](const items& offsets) {
    tandem::segmented_inclusive_scan(in.begin(), in.end(), tandem::by_offsets(offsets.begin(), offsets.end()),
                                     in.begin());
  };
  const auto by_bounds = [&](const items& begins, const items& ends) {
    const auto segments = tandem::by_bounds(begins.begin(), begins.end(), ends.begin());
    tandem::segmented_inclusive_scan(in.begin(), in.end(), segments, in.begin());
  };
  CHECK_REFUSED(by_offsets({0, 5, 4, 10}),
                "segmented_inclusive_scan: `segments` has segment 1 from 5 to 4, which ends before it begins");
  CHECK_REFUSED(by_offsets({0, 5, 11}),
                "segmented_inclusive_scan: `segments` has segment 1 from 5 to 11, which leaves the 10 items");
  CHECK_REFUSED(by_offsets({-1, 5}),
                "segmented_inclusive_scan: `segments` has segment 0 from -1 to 5, which leaves the 10 items");
  CHECK_REFUSED(by_bounds({6, 0, 2}, {9, 1, 7}),
                "segmented_inclusive_scan: `segments` has segment 0 from 6 to 9, which overlaps segment 2");
  CHECK_REFUSED(by_bounds({6, 0, 2}, {9, 1}),
                "segmented_inclusive_scan: `segments` runs past its allocation, which has room for 2 of its 3 items");

  by_bounds({6, 7, 0}, {9, 7, 2});
  CHECK(test::to_host(in) == std::vector<int>{1, 2, 1, 1, 1, 1, 1, 2, 3, 1});
}

TEST_CASE("kernels still call algorithms") {
  const items sorted{1, 3, 5};
  items values{4, 0, 9};
  tandem::for_each(values.begin(), values.end(), search_in_kernel{sorted.data().get()});
  CHECK(test::to_host(values) == std::vector<int>{2, 0, 3});
}
