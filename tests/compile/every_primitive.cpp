// One small program that reaches every primitive: the check of a toolchain that is too slow for the whole suite.
#include <tandem/tandem.hpp>

#include "support/data.hpp"
#include "support/types.hpp"

namespace {

using items = std::vector<int>;
using test::to_host;

struct add_one {
  TANDEM_HOST_DEVICE void operator()(int& item) const { ++item; }
};

struct note_segment {
  int* of_index;
  TANDEM_HOST_DEVICE void operator()(std::int64_t segment, std::int64_t index) const {
    of_index[index] = static_cast<int>(segment);
  }
};

struct ranges {
  tandem::device_vector<int> keys = test::to_device<int>({1, 1, 2, 2, 2, 5});
  tandem::device_vector<int> values = test::to_device<int>({30, 11, 4, 25, 12, 7});
  tandem::device_vector<int> out = tandem::device_vector<int>(6);
  tandem::device_vector<int> other_out = tandem::device_vector<int>(6);
};

}  // namespace

TEST_CASE_METHOD(ranges, "for_each and transform") {
  tandem::for_each(keys.begin(), keys.end(), add_one{});
  tandem::transform(keys.begin(), keys.end(), values.begin(), out.begin(), tandem::plus<int>{});
  CHECK(to_host(out) == items{32, 13, 7, 28, 15, 13});
  tandem::transform_if(values.begin(), values.end(), out.begin(), tandem::negate<int>{}, test::is_odd{});
  CHECK(to_host(out) == items{32, -11, 7, -25, 15, -7});
}

TEST_CASE_METHOD(ranges, "find and reduce") {
  CHECK(tandem::find_if(values.begin(), values.end(), test::is_odd{}) - values.begin() == 1);
  CHECK(tandem::reduce(values.begin(), values.end(), 100) == 189);
  tandem::reduce_into(values.begin(), values.end(), out.begin(), 0);
  CHECK(to_host(out).front() == 89);
}

TEST_CASE_METHOD(ranges, "scan") {
  tandem::inclusive_scan(keys.begin(), keys.end(), out.begin());
  CHECK(to_host(out) == items{1, 2, 4, 6, 8, 13});
  tandem::exclusive_scan(keys.begin(), keys.end(), out.begin(), -1);
  CHECK(to_host(out) == items{-1, 0, 1, 3, 5, 7});
}

TEST_CASE_METHOD(ranges, "scan by key, by offsets and by head flags") {
  const items totals{30, 41, 4, 29, 41, 7};
  tandem::inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), out.begin());
  CHECK(to_host(out) == totals);

  const auto offsets = test::to_device<int>({0, 2, 5, 6});
  tandem::segmented_inclusive_scan(values.begin(), values.end(), tandem::by_offsets(offsets.begin(), offsets.end()),
                                   other_out.begin());
  CHECK(to_host(other_out) == totals);

  const auto heads = test::to_device<int>({1, 0, 1, 0, 0, 1});
  tandem::segmented_exclusive_scan(values.begin(), values.end(), tandem::by_head_flags(heads.begin()), out.begin(), 0);
  CHECK(to_host(out) == items{0, 30, 0, 4, 29, 0});
}

TEST_CASE_METHOD(ranges, "reduce and sort segments") {
  const auto offsets = test::to_device<int>({0, 2, 2, 6});
  const auto segments = tandem::by_offsets(offsets.begin(), offsets.end());
  const auto end = tandem::segmented_reduce(values.begin(), values.end(), segments, out.begin(), 0);
  CHECK(to_host(out.begin(), end) == items{41, 0, 48});
  tandem::segmented_sort(values.begin(), values.end(), segments);
  CHECK(to_host(values) == items{11, 30, 4, 7, 12, 25});
}

TEST_CASE_METHOD(ranges, "pairwise totals") {
  CHECK(tandem::reduce(tandem::reproducible, values.begin(), values.end()) == 89);
  tandem::exclusive_scan(tandem::reproducible, keys.begin(), keys.end(), out.begin());
  CHECK(to_host(out) == items{0, 1, 2, 4, 6, 8});
}

TEST_CASE_METHOD(ranges, "reduce by key") {
  const auto ends = tandem::reduce_by_key(keys.begin(), keys.end(), values.begin(), out.begin(), other_out.begin());
  CHECK(to_host(out.begin(), ends.first) == items{1, 2, 5});
  CHECK(to_host(other_out.begin(), ends.second) == items{41, 41, 7});
}

TEST_CASE_METHOD(ranges, "select and partition") {
  const auto end = tandem::copy_if(values.begin(), values.end(), out.begin(), test::is_odd{});
  CHECK(to_host(out.begin(), end) == items{11, 25, 7});
  const auto ends = tandem::partition_copy(keys.begin(), keys.end(), out.begin(), other_out.begin(), test::is_odd{});
  CHECK(to_host(out.begin(), ends.first) == items{1, 1, 5});
  CHECK(to_host(other_out.begin(), ends.second) == items{2, 2, 2});
  CHECK(to_host(values.begin(), tandem::remove_if(values.begin(), values.end(), test::is_odd{})) == items{30, 4, 12});
}

TEST_CASE_METHOD(ranges, "unique") {
  const auto ends = tandem::unique_by_key(keys.begin(), keys.end(), values.begin());
  CHECK(to_host(keys.begin(), ends.first) == items{1, 2, 5});
  CHECK(to_host(values.begin(), ends.second) == items{30, 4, 7});
}

TEST_CASE_METHOD(ranges, "sort by comparison and by radix") {
  tandem::stable_sort(values.begin(), values.end(), test::by_tens{});
  CHECK(to_host(values) == items{4, 7, 11, 12, 25, 30});
  tandem::stable_sort_by_key(keys.begin(), keys.end(), values.begin(), tandem::greater<int>{});
  CHECK(to_host(values) == items{30, 11, 12, 25, 4, 7});
}

TEST_CASE_METHOD(ranges, "merge") {
  tandem::merge(keys.begin() + 1, keys.end(), values.begin() + 2, values.begin() + 3, out.begin());
  CHECK(to_host(out) == items{1, 2, 2, 2, 4, 5});
}

TEST_CASE_METHOD(ranges, "combine sets") {
  const auto end = tandem::set_union(keys.begin(), keys.begin() + 3, keys.begin() + 2, keys.end(), out.begin());
  CHECK(to_host(out.begin(), end) == items{1, 1, 2, 2, 2, 5});
}

TEST_CASE_METHOD(ranges, "tally") {
  tandem::histogram_even(values.begin(), values.end(), out.begin(), out.begin() + 3, 0, 30);
  CHECK(to_host(out) == items{2, 2, 1, 0, 0, 0});
  const auto terms = test::to_device<float>({1e30F, 1, -1e30F});
  CHECK(tandem::exact_sum(terms.begin(), terms.end()) == 1);
}

TEST_CASE_METHOD(ranges, "the indices of segments") {
  const auto segments = tandem::by_offsets(keys.begin(), keys.end());
  tandem::for_each_in_segments(segments, note_segment{out.data().get()});
  CHECK(to_host(out) == items{0, 1, 4, 4, 4, 0});
  tandem::transform_reduce_segments(segments, out.begin(), tandem::plus<std::int64_t>{}, 0);
  CHECK(to_host(out) == items{0, 2, 0, 0, 21, 0});
}

TEST_CASE_METHOD(ranges, "a length on the device") {
  const auto last = tandem::up_to(values.end(), keys.begin() + 5);
  tandem::enqueue::sort(values.begin(), last);
  tandem::enqueue::inclusive_scan(values.begin(), last, out.begin());
  CHECK(to_host(out) == items{4, 15, 27, 52, 82, 0});
}
