// The by-key and segmented calls under `reproducible`, against the documented order applied to each segment alone.
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/scan_by_key.hpp>
#include <tandem/algorithm/segmented_reduce.hpp>
#include <tandem/algorithm/segmented_scan.hpp>
#include <tandem/enqueue.hpp>
#include <tandem/execution/graph.hpp>

#include "../support/pairwise.hpp"
#include "../support/segments.hpp"

namespace {

using floats = std::vector<float>;
using ints = std::vector<int>;
using bounds = test::segments::bounds;
using tandem::reproducible;
using test::to_device;
using test::to_host;

constexpr float init = 0.3F;

/// What the calls should make of the segments in `list`. Scans leave the other items as they are.
template <class T>
struct model {
  template <class Op = std::plus<>>
  model(const std::vector<T>& items, const bounds& list, T start, Op op = {}) : inclusive(items), exclusive(items) {
    for (const auto& [begin, end] : list) {
      const std::vector<T> own(items.begin() + begin, items.begin() + end);
      const std::vector<T> plain = test::prefix_totals<T>(own, std::nullopt, op);
      std::vector<T> from_start = test::prefix_totals<T>(own, start, op);
      from_start.insert(from_start.begin(), start);
      std::copy(plain.begin(), plain.end(), inclusive.begin() + begin);
      std::copy(from_start.begin(), from_start.end() - 1, exclusive.begin() + begin);
      totals.push_back(from_start.back());
      if (!plain.empty()) plain_totals.push_back(plain.back());
    }
  }

  std::vector<T> inclusive, exclusive, totals, plain_totals;
};

/// Each run's key is the position at which it begins.
ints keys_of(const bounds& runs) {
  ints keys;
  for (const auto& [begin, end] : runs) keys.insert(keys.end(), end - begin, begin);
  return keys;
}

ints distinct(ints keys) {
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

/// The scans work in place.
template <class Form>
void check_segmented(const floats& source, Form form, const bounds& list) {
  const model<float> expected(source, list, init);
  auto items = to_device(source);
  tandem::device_vector<float> totals(list.size());
  CHECK(tandem::segmented_reduce(reproducible, items.begin(), items.end(), form, totals.begin(), init) == totals.end());
  CHECK(test::same_items(to_host(totals), expected.totals));
  tandem::segmented_inclusive_scan(reproducible, items.begin(), items.end(), form, items.begin());
  CHECK(test::same_items(to_host(items), expected.inclusive));
}

void check_by_key(const floats& source, const bounds& runs) {
  const model<float> expected(source, runs, init);
  auto keys = to_device(keys_of(runs));
  auto values = to_device(source);
  auto out = values;
  tandem::exclusive_scan_by_key(reproducible, keys.begin(), keys.end(), out.begin(), out.begin(), init);
  CHECK(test::same_items(to_host(out), expected.exclusive));
  tandem::inclusive_scan_by_key(reproducible, keys.begin(), keys.end(), values.begin(), out.begin());
  CHECK(test::same_items(to_host(out), expected.inclusive));

  tandem::device_vector<int> keys_out(runs.size());
  for (const auto& [to_keys, to_values] :
       {std::pair(keys_out.begin(), out.begin()), std::pair(keys.begin(), values.begin())}) {
    const auto ends = tandem::reduce_by_key(reproducible, keys.begin(), keys.end(), values.begin(), to_keys, to_values);
    CHECK(test::same_items(to_host(to_keys, ends.first), distinct(keys_of(runs))));
    CHECK(test::same_items(to_host(to_values, ends.second), expected.plain_totals));
  }
}

struct total_in_one_thread {
  const int* keys;
  const float* values;
  std::size_t size;
  int* keys_out;
  float* totals;
  TANDEM_HOST_DEVICE void operator()(int) const {
    tandem::reduce_by_key(reproducible, keys, keys + size, values, keys_out, totals);
  }
};

/// Notes an operand that no items add up to: each is 1 or a gap's -1.
struct add_positive {
  int* saw_another;
  TANDEM_HOST_DEVICE int operator()(int a, int b) const {
    if (a <= 0 || b <= 0) *saw_another = 1;
    return a + b;
  }
};

}  // namespace

TEST_CASE("reproducible totals of runs and segments have the bits of the pairwise order", "[primitive]") {
  for (const auto& [size, longest] :
       bounds{{0, 1}, {1, 1}, {300, 3}, {3'001, 1}, {9'001, 40}, {20'011, 1'500}, {40'009, 30'000}}) {
    CAPTURE(size, longest);
    const floats source = test::ill_conditioned(size);
    const test::segments segments(size, longest);
    check_segmented(source, segments.by_offsets(), segments.all);
    check_segmented(source, segments.by_head_flags(), segments.filled);
    check_segmented(source, segments.by_bounds(), segments.scattered);
    check_by_key(source, segments.filled);
  }
}

TEST_CASE("reproducible totals of segments do not depend on where powers of two fall", "[primitive]") {
  ints powers{3};
  for (int length = 1; length <= 4'096; length *= 2) {
    for (const int more : {0, -1, 1, 0}) powers.push_back(powers.back() + length + more);
  }
  for (const ints& offsets : {powers, ints{0, 512, 1'536, 1'536, 3'583}, ints{700, 703, 131'775, 131'776, 520'000}}) {
    CAPTURE(offsets.back());
    bounds list;
    for (std::size_t i = 1; i < offsets.size(); ++i) list.emplace_back(offsets[i - 1], offsets[i]);
    const auto on_device = to_device(offsets);
    check_segmented(test::ill_conditioned(offsets.back() + 5), tandem::by_offsets(on_device.begin(), on_device.end()),
                    list);
  }
}

TEST_CASE("reproducible scans of segments keep their operands in order, however wide", "[primitive]") {
  const test::segments segments(9'001, 3'000);
  const auto check = [&](auto start, auto op) {
    using T = decltype(start);
    const auto source = test::random_items<T>(9'001);
    auto items = to_device(source);
    tandem::segmented_exclusive_scan(reproducible, items.begin(), items.end(), segments.by_offsets(), items.begin(),
                                     start, op);
    CHECK(test::same_items(to_host(items), model<T>(source, segments.all, start, op).exclusive));
  };
  check(test::affine(5), test::compose{});
  check(test::wide<128>(5), tandem::plus<>{});
}

TEST_CASE("reproducible scans of segments give the operator neither padding nor gaps", "[primitive]") {
  ints source(9'001, -1);
  std::fill(source.begin() + 7, source.end() - 3, 1);
  auto items = to_device(source);
  const auto offsets = to_device(ints{7, 7, 10, 1'034, 1'100, 8'998});
  tandem::device_vector<int> saw_another(1, 0);
  tandem::segmented_inclusive_scan(reproducible, items.begin(), items.end(),
                                   tandem::by_offsets(offsets.begin(), offsets.end()), items.begin(),
                                   add_positive{test::raw(saw_another)});
  CHECK(to_host(items.end() - 4, items.end()) == ints{7'898, -1, -1, -1});
  CHECK(saw_another[0] == 0);
}

TEST_CASE("reproducible totals by key are the same in a kernel, and in a graph of any length", "[primitive]") {
  const floats source = test::ill_conditioned(9'001);
  const bounds runs = test::segments(source.size(), 2'000).filled;
  auto keys = to_device(keys_of(runs));
  auto values = to_device(source);
  auto keys_out = keys;
  tandem::device_vector<float> totals(runs.size());
  tandem::for_each(
      keys.begin(), keys.begin() + 1,
      total_in_one_thread{test::raw(keys), test::raw(values), source.size(), test::raw(keys_out), test::raw(totals)});
  CHECK(test::same_items(to_host(totals), model<float>(source, runs, init).plain_totals));

  auto counts = to_device(ints{0, 0});
  auto scanned = values;
  auto reduced = values;
  const tandem::stream stream;
  const tandem::graph graph(stream, [&] {
    const auto last = tandem::up_to(keys.end(), counts.begin());
    const auto policy = reproducible.on(stream);
    tandem::enqueue::inclusive_scan_by_key(policy, keys.begin(), last, values.begin(), scanned.begin());
    tandem::enqueue::reduce_by_key(policy, keys.begin(), last, reduced.begin(), keys_out.begin(), reduced.begin(),
                                   counts.begin() + 1);
  });
  for (const int length : {5'000, 0, 1}) {
    CAPTURE(length);
    counts[0] = length;
    scanned = values;
    reduced = values;
    graph.launch(stream);
    stream.synchronize();

    bounds kept;
    for (const auto& [begin, end] : runs) {
      if (begin < length) kept.emplace_back(begin, std::min(end, length));
    }
    const model<float> expected(source, kept, init);
    floats in_place = source;
    std::copy(expected.plain_totals.begin(), expected.plain_totals.end(), in_place.begin());
    CHECK(test::same_items(to_host(scanned), expected.inclusive));
    CHECK(test::same_items(to_host(reduced), in_place));
    CHECK(counts[1] == static_cast<int>(kept.size()));
  }
}
