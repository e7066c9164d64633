#include "../support/huge.hpp"

#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/scan_by_key.hpp>
#include <tandem/algorithm/segmented_reduce.hpp>
#include <tandem/algorithm/segmented_scan.hpp>
#include <tandem/enqueue.hpp>

using namespace stress;

namespace {

/// Runs of this length lie across every power of two.
constexpr int run = 1'000;

TANDEM_HOST_DEVICE position phases_in_run_before(position i) { return phases_before(i) - phases_before(i / run * run); }

}  // namespace

TEST_CASE("scans carry their total across the seam") {
  AT_EACH_SEAM();
  bytes items = phases(size);
  expect_output("exclusive_scan", size, AT_I(5 + phases_before(i)),
                [&](auto out) { return tandem::exclusive_scan(items.begin(), items.end(), out, position{5}); });
  expect_output("inclusive_scan from init", size, AT_I(5 + phases_before(i + 1)), [&](auto out) {
    return tandem::inclusive_scan(items.begin(), items.end(), out, position{5}, tandem::plus<>{});
  });
  expect_output("a reproducible exclusive_scan", size, AT_I(5 + phases_before(i)), [&](auto out) {
    return tandem::exclusive_scan(tandem::reproducible, items.begin(), items.end(), out, position{5});
  });
  CHECK(tandem::reduce(tandem::reproducible, items.begin(), items.end(), position{5}) == 5 + phases_before(size));
  tandem::inclusive_scan(items.begin(), items.end(), items.begin());
  expect("inclusive_scan in place", items, size, AT_I(phases_before(i + 1)));
}

TEST_CASE("scans by key go on with a run that lies on the seam, or that is longer than it") {
  AT_EACH_SEAM();
  const bytes values = phases(size);
  bytes keys = bytes_of(size, AT_I(i < 3 ? 0 : i < size - 3 ? 1 : 2));
  const auto total_at = AT_I(phases_before(i) - phases_before(i < 3 ? 0 : i < size - 3 ? 3 : size - 3));
  expect_output("exclusive_scan_by_key", size, total_at, [&](auto out) {
    return tandem::exclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), out, position{0});
  });
  tandem::tabulate(keys.begin(), keys.end(), AT_I(i / run));
  tandem::inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), keys.begin());
  expect("inclusive_scan_by_key over its keys", keys, size, AT_I(phases_in_run_before(i) + phase(i)));
}

TEST_CASE("reduce_by_key takes more runs than the seam, and a run that is longer") {
  AT_EACH_SEAM();
  const bytes values = phases(size);
  bytes keys = bytes_of(size, AT_I(phase(i) == 0 ? 1 : phase(i)));
  bytes keys_out(size);
  bytes totals(size);
  const auto ends = tandem::reduce_by_key(keys.begin(), keys.end(), values.begin(), keys_out.begin(), totals.begin());
  CHECK(ends.second - totals.begin() == size - periods);
  expect("reduce_by_key's keys", keys_out, size - periods, AT_I(phase(nonzero_position(i))));
  expect("reduce_by_key's totals", totals, size - periods, AT_I(phase(nonzero_position(i))));

  tandem::device_vector<position> count(1);
  tandem::enqueue::reduce_by_key(keys.begin(), keys.end(), values.begin(), keys_out.begin(), totals.begin(),
                                 count.begin());
  CHECK(count[0] == size - periods);

  tandem::tabulate(keys.begin(), keys.end(), AT_I(i >= size - 3));
  const auto wide = tandem::make_transform_iterator(positions, AT_I(phase(i)));
  expect_output(
      "reduce_by_key of a long run", 2, AT_I(i == 0 ? phases_before(size - 3) : 248 + 249 + 250),
      [&](auto out) { return tandem::reduce_by_key(keys.begin(), keys.end(), wide, keys_out.begin(), out).second; });
}

TEST_CASE("segmented scans take segments on the seam, and more segments than that") {
  AT_EACH_SEAM();
  const bytes items = phases(size);
  const auto scan = [&](auto segments) {
    return [&items, segments](auto out) {
      return tandem::segmented_exclusive_scan(items.begin(), items.end(), segments, out, position{0});
    };
  };
  const bytes flags = bytes_of(size, AT_I(i % run == 0));
  expect_output("by flags", size, AT_I(phases_in_run_before(i)), scan(tandem::by_head_flags(flags.begin())));

  const tandem::device_vector<position> few{0, seam - 1, seam, seam, seam + 2, size};
  const auto total_at = AT_I(i < seam - 1   ? phases_before(i)
                             : i < seam + 2 ? (i == seam + 1) * phase(seam)
                                            : phases_before(i) - phases_before(seam + 2));
  expect_output("by few offsets", size, total_at, scan(tandem::by_offsets(few.begin(), few.end())));

  const auto many = tandem::make_transform_iterator(positions, AT_I(nonzero_position(i) - (i % (period - 1) == 0)));
  expect_output("by many offsets", size, AT_I(phase(i) == 1 ? 1 : phase(i)), [&](auto out) {
    return tandem::segmented_inclusive_scan(items.begin(), items.end(),
                                            tandem::by_offsets(many, many + (size - periods + 1)), out);
  });
}

TEST_CASE("segmented_reduce takes a segment longer than the seam, segments on it, and more segments than that") {
  AT_EACH_SEAM();
  const bytes items = phases(size);
  const auto reduce = [&](auto segments) {
    return [&items, segments](auto out) {
      return tandem::segmented_reduce(items.begin(), items.end(), segments, out, position{5});
    };
  };
  const tandem::device_vector<position> begins{seam + 9, 3};
  const tandem::device_vector<position> ends{size - 1, seam + 7};
  const auto total_at =
      AT_I(5 + (i == 0 ? phases_before(size - 1) - phases_before(seam + 9) : phases_before(seam + 7) - 3));
  expect_output("by bounds", 2, total_at, reduce(tandem::by_bounds(begins.begin(), begins.end(), ends.begin())));

  const auto even = tandem::make_transform_iterator(positions, AT_I(i * run));
  expect_output("by even offsets", size / run, AT_I(5 + phases_before(i * run + run) - phases_before(i * run)),
                reduce(tandem::by_offsets(even, even + (size / run + 1))));
  // In bytes, as each segment's total passes through scratch.
  expect_output("by an offset for each item", size, AT_I(5 + phase(i)), [&](auto out) {
    return tandem::segmented_reduce(items.begin(), items.end(), tandem::by_offsets(positions, positions + (size + 1)),
                                    out, byte{5}, tandem::plus<byte>{});
  });

  const bytes flags = bytes_of(size, AT_I(phase(i) != 1));
  expect_output("by flags", size - periods, AT_I(5 + phase(nonzero_position(i))),
                reduce(tandem::by_head_flags(flags.begin())));
}
