#include <tandem/algorithm/segmented_reduce.hpp>

#include "../support/segments.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

/// Checks the totals over one `form` of the segments in `list`, and that nothing is written after them.
template <class Item, class Form, class T, class Op>
void check_totals(const std::vector<Item>& source, Form form, const test::segments::bounds& list, T init, Op op) {
  std::vector<T> expected(list.size() + 1, T(77));
  auto out = to_device(expected);
  for (std::size_t i = 0; i < list.size(); ++i) {
    expected[i] = std::accumulate(source.begin() + list[i].first, source.begin() + list[i].second, init, op);
  }
  const auto items = to_device(source);
  CHECK(tandem::segmented_reduce(items.begin(), items.end(), form, out.begin(), init, op) == out.end() - 1);
  CHECK(test::same_items(to_host(out), expected));
}

template <class Item, class T, class Op>
void check_all_forms(std::size_t size, int longest, T init, Op op) {
  CAPTURE(size, longest);
  const auto source = test::random_items<Item>(size);
  const test::segments segments(size, longest);
  check_totals(source, segments.by_offsets(), segments.all, init, op);
  check_totals(source, segments.by_head_flags(), segments.filled, init, op);
  check_totals(source, segments.by_bounds(), segments.scattered, init, op);
}

/// Adds positive numbers, and notes any other.
struct add_positive {
  int* saw_another;
  TANDEM_HOST_DEVICE int operator()(int a, int b) const {
    if (a <= 0 || b <= 0) *saw_another = 1;
    return a + b;
  }
};

}  // namespace

TEST_CASE("segmented_reduce sums segments of 0 to 30,000 items", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    for (const int longest : {1, 10, 1'000, 30'000}) check_all_forms<int>(size, longest, -100, tandem::plus<>{});
  }
  for (const int longest : {100, 300'000}) check_all_forms<int>(1 << 19, longest, 5, tandem::plus<>{});
}

TEST_CASE("segmented_reduce keeps its operands in order", "[primitive]") {
  for (const std::size_t size : {1, 33, 2'048, 40'009}) {
    for (const int longest : {10, 300, 30'000}) {
      check_all_forms<test::affine>(size, longest, test::affine(5), test::compose{});
    }
  }
}

TEST_CASE("segmented_reduce takes offsets that leave items out, or lie on a kernel's seams", "[primitive]") {
  const ints source = test::random_items(4'096);
  for (const ints& offsets :
       {ints{}, ints{7}, ints{0, 0}, ints{4'096, 4'096}, ints{3, 3, 5, 5, 5, 9}, ints{5, 5, 4'096},
        ints{0, 1'024, 3'072, 4'096}, ints{0, 1'023, 1'025, 4'095}, ints{2'048, 4'096}}) {
    CAPTURE(offsets);
    test::segments::bounds list;
    for (std::size_t i = 1; i < offsets.size(); ++i) list.emplace_back(offsets[i - 1], offsets[i]);
    const auto on_device = to_device(offsets);
    check_totals(source, tandem::by_offsets(on_device.cbegin(), on_device.cend()), list, 9, tandem::plus<>{});
  }
  const auto zeros = to_device(ints(4, 0));
  check_totals(ints{}, tandem::by_offsets(zeros.begin(), zeros.end()), {{0, 0}, {0, 0}, {0, 0}}, 9, tandem::plus<>{});
}

TEST_CASE("segmented_reduce widens bytes to the type that the operator returns", "[primitive]") {
  const auto bytes = test::random_items<std::uint8_t>(9'001, 0, 255);
  const test::segments segments(bytes.size(), 700);
  check_totals(bytes, segments.by_offsets(), segments.all, std::int64_t{1} << 40, tandem::plus<>{});

  int total = 0;
  const ints offsets{0, 9'001};
  tandem::segmented_reduce(bytes.begin(), bytes.end(), tandem::by_offsets(offsets.begin(), offsets.end()), &total,
                           std::uint8_t{1});
  CHECK(total == std::accumulate(bytes.begin(), bytes.end(), 1));
}

TEMPLATE_TEST_CASE("segmented_reduce takes items of any width", "[primitive]", test::tiny, test::wide<512>) {
  const test::segments segments(9'001, 700);
  check_totals(test::random_items<TestType>(9'001), segments.by_offsets(), segments.all, TestType(3), tandem::plus<>{});
}

TEST_CASE("segmented_reduce gives the operator no padding, from a misaligned range to a void output", "[primitive]") {
  tandem::device_vector<int> saw_another(1, 0);
  for (const int size : {1, 130, 5'001}) {
    tandem::device_vector<int> ones(size + 2, 1);
    ones.front() = 0;
    ones.back() = 0;
    const auto offsets = to_device(ints{0, size / 3, size});
    tandem::device_vector<int> out(2);
    tandem::segmented_reduce(ones.begin() + 1, ones.end() - 1, tandem::by_offsets(offsets.begin(), offsets.end()),
                             test::write_only(out), 1, add_positive{test::raw(saw_another)});
    CHECK(to_host(out) == ints{1 + size / 3, 1 + size - size / 3});
  }
  CHECK(saw_another[0] == 0);
}

TEST_CASE("segmented_reduce walks lists on the host") {
  const std::list<int> items{1, 2, 3, 4, 5};
  const std::list<bool> flags{false, false, true, true, false};
  ints totals;
  tandem::segmented_reduce(items.begin(), items.end(), tandem::by_head_flags(flags.begin()), std::back_inserter(totals),
                           10);
  CHECK(totals == ints{13, 13, 19});
}
