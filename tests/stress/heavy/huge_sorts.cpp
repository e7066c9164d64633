#include "../support/huge.hpp"

#include <tandem/algorithm/merge.hpp>
#include <tandem/algorithm/segmented_sort.hpp>
#include <tandem/algorithm/set_operations.hpp>
#include <tandem/algorithm/sort.hpp>

using namespace stress;

namespace {

/// Ties each even phase with the next, so that a stable sort leaves the two alternating.
struct by_halves {
  TANDEM_HOST_DEVICE bool operator()(byte a, byte b) const { return a / 2 < b / 2; }
};

}  // namespace

TEST_CASE("a sort by digits is stable") {
  AT_EACH_SEAM();
  bytes keys = phases(size);
  tandem::sort(keys.begin(), keys.end(), tandem::greater<>{});
  expect("sort", keys, size, AT_I(period - 1 - i / periods));

  tandem::tabulate(keys.begin(), keys.end(), AT_I(phase(i)));
  bytes values = bytes_of(size, AT_I(i % 241));
  tandem::stable_sort_by_key(keys.begin(), keys.end(), values.begin());
  expect("stable_sort_by_key's keys", keys, size, AT_I(i / periods));
  expect("stable_sort_by_key's values", values, size, AT_I((i % periods * period + i / periods) % 241));
}

TEST_CASE("a sort by a comparator is stable") {
  AT_EACH_SEAM();
  bytes keys = phases(size);
  tandem::stable_sort(keys.begin(), keys.end(), by_halves{});
  expect("stable_sort", keys, size, AT_I(i >= size - periods ? period - 1 : i / (2 * periods) * 2 + i % 2));
}

TEST_CASE("segmented_sort takes segments on the seam, and one that is longer") {
  AT_EACH_SEAM();
  const auto descending = AT_I(period - 1 - phase(i));
  bytes keys = bytes_of(size, descending);
  const auto even = tandem::make_transform_iterator(positions, AT_I(i * period));
  tandem::segmented_sort(keys.begin(), keys.end(), tandem::by_offsets(even, even + (periods + 1)));
  expect("short segments", keys, size, AT_I(phase(i)));

  tandem::tabulate(keys.begin(), keys.end(), descending);
  const tandem::device_vector<position> offsets{0, size - period, size};
  tandem::segmented_sort(keys.begin(), keys.end(), tandem::by_offsets(offsets.begin(), offsets.end()));
  expect("a long segment", keys, size, AT_I(i < size - period ? i / (periods - 1) : phase(i)));
}

TEST_CASE("merge and the set operations take an input and an output longer than the seam") {
  AT_EACH_SEAM();
  const auto zeros = tandem::make_transform_iterator(positions, AT_I(i * period));
  const auto others = tandem::make_transform_iterator(positions, AT_I(nonzero_position(i)));
  const position other_count = size - periods;
  expect_output("merge", size, AT_I(i),
                [&](auto out) { return tandem::merge(zeros, zeros + periods, others, others + other_count, out); });
  expect_output("set_union", size, AT_I(i), [&](auto out) {
    return tandem::set_union(others, others + other_count, positions, positions + size, out);
  });
  expect_output("set_difference", other_count, AT_I(nonzero_position(i)), [&](auto out) {
    return tandem::set_difference(positions, positions + size, zeros, zeros + periods, out);
  });
}

TEST_CASE("a set operation pairs the items of a run that is longer than the seam") {
  AT_EACH_SEAM();
  const bytes items = bytes_of(size, AT_I(i >= size - 3));
  bytes out(size, 9);
  const auto end =
      tandem::set_intersection(items.begin(), items.end(), items.begin() + 5, items.end() - 1, out.begin());
  CHECK(end - out.begin() == size - 6);
  expect("set_intersection", out, size, AT_I(i < size - 8 ? 0 : i < size - 6 ? 1 : 9));
}
