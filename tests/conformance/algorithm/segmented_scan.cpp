#include <tandem/algorithm/segmented_scan.hpp>
#include <tandem/iterator/discard_iterator.hpp>

#include "../support/segments.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

/// Checks the inclusive scan over one form of `segments`, and the exclusive scan, in place, over another.
template <class T, class Op, class First, class Second>
void check_scans(const std::vector<T>& source, const test::segments& segments, First first, Second second, T init,
                 Op op) {
  auto items = to_device(source);
  auto out = items;
  CHECK(tandem::segmented_inclusive_scan(items.begin(), items.end(), first, out.begin(), op) == out.end());
  CHECK(test::same_items(to_host(out), segments.inclusive_scan<T>(source, op)));
  CHECK(tandem::segmented_exclusive_scan(items.begin(), items.end(), second, items.begin(), init, op) == items.end());
  CHECK(test::same_items(to_host(items), segments.exclusive_scan(source, init, op)));
}

template <class T, class Op>
void check_all_forms(std::size_t size, int longest, T init, Op op) {
  CAPTURE(size, longest);
  const auto source = test::random_items<T>(size);
  const test::segments segments(size, longest);
  check_scans(source, segments, segments.by_offsets(), segments.by_head_flags(), init, op);
  check_scans(source, segments, segments.by_head_flags(), segments.by_offsets(), init, op);
}

}  // namespace

TEST_CASE("segmented scans sum segments of 0 to 30,000 items", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    for (const int longest : {1, 10, 1'000, 30'000}) check_all_forms(size, longest, -100, tandem::plus<>{});
  }
  for (const int longest : {100, 30'000}) check_all_forms(1'000'000, longest, 5, tandem::plus<>{});
}

TEST_CASE("segmented scans keep their operands in order", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    for (const int longest : {10, 30'000}) check_all_forms(size, longest, test::affine(5), test::compose{});
  }
}

TEST_CASE("segmented scans take minima and maxima", "[primitive]") {
  const ints source = test::random_items(40'009, -1'000'000, 1'000'000);
  for (const int longest : {10, 30'000}) {
    CAPTURE(longest);
    const test::segments segments(source.size(), longest);
    check_scans(source, segments, segments.by_offsets(), segments.by_head_flags(), 500, tandem::minimum<int>{});
    check_scans(source, segments, segments.by_head_flags(), segments.by_offsets(), -500, tandem::maximum<int>{});
  }
}

TEST_CASE("segmented scans leave the outputs outside every segment as they are", "[primitive]") {
  const int size = 20'000;
  tandem::device_vector<int> ones(size + 1, 1);
  for (const ints& bounds : {ints{}, ints{7}, ints{0, 0}, ints{size, size}, ints{3, 3, 5, 5, 5, 9},
                             ints{9'000, 9'001, 14'000}, ints{0, 0, size, size}}) {
    CAPTURE(bounds);
    ints expected(size + 2, -1);
    for (std::size_t i = 1; i < bounds.size(); ++i) {
      std::iota(expected.begin() + 1 + bounds[i - 1], expected.begin() + 1 + bounds[i], 1);
    }
    const auto offsets = to_device(bounds);
    const auto segments = tandem::by_offsets(offsets.begin(), offsets.end());
    tandem::device_vector<int> out(size + 2, -1);
    CHECK(tandem::segmented_inclusive_scan(tandem::device, ones.begin() + 1, ones.end(), segments, out.begin() + 1) ==
          out.end() - 1);
    CHECK(to_host(out) == expected);

    out.assign(size + 2, -1);
    tandem::segmented_exclusive_scan(ones.begin() + 1, ones.end(), segments, out.begin() + 1, 1);
    CHECK(to_host(out) == expected);
  }
}

TEST_CASE("segmented scans take bounds with gaps, in any order", "[primitive]") {
  for (const std::size_t size : {0, 1, 64, 4'097, 300'007}) {
    for (const int longest : {1, 40, 30'000}) {
      CAPTURE(size, longest);
      const ints source = test::random_items(size);
      const test::segments segments(size, longest);
      auto items = to_device(source);
      tandem::segmented_inclusive_scan(items.begin(), items.end(), segments.by_bounds(), items.begin());
      const auto scan = [](int* first, int* last) { std::partial_sum(first, last, first); };
      CHECK(test::same_items(to_host(items), test::segments::change_each<int>(segments.scattered, source, scan)));
    }
  }
}

TEMPLATE_TEST_CASE("segmented scans take items of any width, and an output without a value type", "[primitive]",
                   test::tiny, test::wide<512>) {
  const auto source = test::random_items<TestType>(9'001);
  const test::segments segments(source.size(), 700);
  auto items = to_device(source);
  auto out = items;
  tandem::segmented_inclusive_scan(items.begin(), items.end(), segments.by_offsets(), test::write_only(out));
  CHECK(to_host(out) == segments.inclusive_scan<TestType>(source, std::plus<>{}));
}

TEST_CASE("without a policy, segments on the host bring a segmented scan there") {
  const std::list<int> offsets{0, 2, 5};
  const auto first = tandem::make_counting_iterator(1);
  const auto segments = tandem::by_offsets(offsets.begin(), offsets.end());
  ints seen;
  const auto note = [&](int total, int item) {
    seen.push_back(item);
    return total + item;
  };
  tandem::segmented_inclusive_scan(first, first + 5, segments, tandem::make_discard_iterator(), note);
  CHECK(seen == ints{2, 4, 5});

  const std::list<bool> flags{true, false, true, false, false};
  ints totals;
  tandem::segmented_exclusive_scan(first, first + 5, tandem::by_head_flags(flags.begin()), std::back_inserter(totals),
                                   10);
  CHECK(totals == ints{10, 11, 10, 13, 17});
}
