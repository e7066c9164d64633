// A user's iterator or operator is asked about no item that the call does not need.
#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/gather.hpp>
#include <tandem/algorithm/replace.hpp>
#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/segmented_reduce.hpp>
#include <tandem/algorithm/segmented_scan.hpp>
#include <tandem/algorithm/segmented_sort.hpp>
#include <tandem/algorithm/set_operations.hpp>
#include <tandem/algorithm/unique.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

/// Items that are needed are positive. This notes any other.
struct guard {
  int* strays;

  TANDEM_HOST_DEVICE int& operator()(int& item) const {
    if (item <= 0) *strays = 1;
    return item;
  }
};

struct guarded_maximum {
  guard check;
  TANDEM_HOST_DEVICE int operator()(int a, int b) const { return tandem::max(check(a), check(b)); }
};

/// Position i holds i + 1 if it is needed, and else 0.
struct guarded_range {
  ints host;
  tandem::device_vector<int> items;
  tandem::device_vector<int> out;
  tandem::device_vector<int> strays = tandem::device_vector<int>(1);

  template <class IsNeeded>
  guarded_range(int size, IsNeeded is_needed) : out(size, -1) {
    for (int i = 0; i < size; ++i) host.push_back(is_needed(i) ? i + 1 : 0);
    items = to_device(host);
  }

  guard check() { return {test::raw(strays)}; }
  auto begin() { return tandem::make_transform_iterator(test::raw(items), check()); }
  auto end() { return begin() + static_cast<std::ptrdiff_t>(host.size()); }
  int strays_seen() const { return strays[0]; }

  ints needed() const {
    ints kept;
    std::copy_if(host.begin(), host.end(), std::back_inserter(kept), [](int item) { return item != 0; });
    return kept;
  }
  ints with_others(int other) const {
    ints all = host;
    std::replace(all.begin(), all.end(), 0, other);
    return all;
  }
};

constexpr int size = 20'011;
const auto policy = tandem::device;
using is_set = tandem::detail::convert_to<bool>;

}  // namespace

TEST_CASE("an item that its stencil rejects is not read", "[primitive]") {
  guarded_range in(size, [](int i) { return i % 3 != 1; });
  const auto stencil = in.items.begin();
  const auto out = in.out.begin();
  SECTION("copy_if") {
    CHECK(test::same_items(to_host(out, tandem::copy_if(policy, in.begin(), in.end(), stencil, out, is_set{})),
                           in.needed()));
  }
  SECTION("transform_if") {
    tandem::transform_if(policy, in.begin(), in.end(), in.begin(), stencil, out, tandem::maximum<int>{}, is_set{});
    CHECK(test::same_items(to_host(in.out), in.with_others(-1)));
  }
  SECTION("gather_if") {
    tandem::gather_if(policy, in.begin(), in.end(), stencil, tandem::counting_iterator<int>(0), out);
    CHECK(test::same_items(to_host(in.out), in.with_others(-1)));
  }
  SECTION("replace_copy_if") {
    tandem::replace_copy_if(policy, in.begin(), in.end(), stencil, out, tandem::logical_not<int>{}, 7);
    CHECK(test::same_items(to_host(in.out), in.with_others(7)));
  }
  CHECK(in.strays_seen() == 0);
}

TEST_CASE("the value of a key that is dropped is not read", "[primitive]") {
  guarded_range in(size, [](int i) { return i % 3 == 0; });
  ints thirds;
  for (int i = 0; i < size; ++i) thirds.push_back(i / 3);
  const auto keys = to_device(thirds);
  const auto dropped = tandem::make_discard_iterator();
  const auto out = in.out.begin();
  SECTION("unique_by_key_copy") {
    const auto ends = tandem::unique_by_key_copy(policy, keys.begin(), keys.end(), in.begin(), dropped, out);
    CHECK(test::same_items(to_host(out, ends.second), in.needed()));
  }
  SECTION("set_intersection_by_key") {
    const tandem::counting_iterator<int> each(0);
    const auto ends =
        tandem::set_intersection_by_key(policy, keys.begin(), keys.end(), each, each + size, in.begin(), dropped, out);
    CHECK(test::same_items(to_host(out, ends.second), in.needed()));
  }
  CHECK(in.strays_seen() == 0);
}

TEST_CASE("a scan gives its operator no padding", "[primitive]") {
  for (const std::size_t count : test::edge_sizes) {
    CAPTURE(count);
    guarded_range in(static_cast<int>(count), [](int) { return true; });
    tandem::inclusive_scan(in.items.begin(), in.items.end(), in.out.begin(), guarded_maximum{in.check()});
    CHECK(test::same_items(to_host(in.out), in.host));
    tandem::exclusive_scan(in.items.begin(), in.items.end(), in.out.begin(), 1, guarded_maximum{in.check()});
    CHECK(in.strays_seen() == 0);
  }
}

TEST_CASE("items outside every segment are neither read nor combined", "[primitive]") {
  // The gaps lie at both ends, within a word of marks, and over whole tiles.
  const ints begins{2'500, 2'513, 2'600, 20'000, 31'744};
  const ints ends{2'510, 2'600, 3'072, 29'000, 31'745};
  guarded_range in(45'000, [&](int i) {
    return std::upper_bound(begins.begin(), begins.end(), i) - begins.begin() >
           std::upper_bound(ends.begin(), ends.end(), i) - ends.begin();
  });
  const auto device_begins = to_device(begins);
  const auto device_ends = to_device(ends);
  const auto segments = tandem::by_bounds(device_begins.begin(), device_begins.end(), device_ends.begin());
  const guarded_maximum op{in.check()};
  const auto out = in.out.begin();
  SECTION("scans") {
    tandem::segmented_inclusive_scan(policy, in.begin(), in.end(), segments, out, op);
    CHECK(test::same_items(to_host(in.out), in.with_others(-1)));
    tandem::segmented_exclusive_scan(in.items.begin(), in.items.end(), segments, out, 1, op);
    CHECK(in.out[20'002] == 20'002);
  }
  SECTION("reductions") {
    CHECK(to_host(out, tandem::segmented_reduce(policy, in.begin(), in.end(), segments, out, 1, op)) == ends);
    const auto offsets = to_device<int>({20'000, 25'000, 29'000});
    const auto end = tandem::segmented_reduce(in.items.begin(), in.items.end(),
                                              tandem::by_offsets(offsets.begin(), offsets.end()), out, 1, op);
    CHECK(to_host(out, end) == ints{25'000, 29'000});
  }
  SECTION("a sort") {
    tandem::segmented_sort(policy, in.begin(), in.end(), segments, tandem::greater<int>{});
    for (std::size_t i = 0; i < begins.size(); ++i)
      std::reverse(in.host.begin() + begins[i], in.host.begin() + ends[i]);
    CHECK(test::same_items(to_host(in.items), in.host));
  }
  CHECK(in.strays_seen() == 0);
}
