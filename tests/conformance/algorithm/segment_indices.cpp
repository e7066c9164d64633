#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/segment_indices.hpp>
#include <tandem/enqueue.hpp>
#include <tandem/execution/graph.hpp>

#include "../support/pairwise.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

/// Offsets from `first` on, for so many segments of each length in turn.
ints offsets_of(int first, const std::vector<std::pair<int, int>>& counts_and_lengths) {
  ints offsets{first};
  for (const auto& [count, length] : counts_and_lengths) {
    for (int i = 0; i < count; ++i) offsets.push_back(offsets.back() + length);
  }
  return offsets;
}

std::vector<ints> shapes() {
  ints ragged = test::random_items(3'000, 0, 40);
  std::partial_sum(ragged.begin(), ragged.end(), ragged.begin());
  return {{},
          {4},
          {4, 4},
          {0, 1},
          ragged,
          offsets_of(5, {{1, 300'007}}),
          offsets_of(0, {{50'000, 0}}),
          offsets_of(9, {{20'000, 0}, {1, 50'000}, {5'000, 1}, {70, 0}, {9, 1'024}, {40, 63}, {3'000, 0}})};
}

auto segments_of(const tandem::device_vector<int>& offsets) {
  return tandem::by_offsets(offsets.begin(), offsets.end());
}

/// Adds one more than the segment's number at the index, so a second visit shows.
struct note_owner {
  int* owners;
  TANDEM_HOST_DEVICE void operator()(std::int64_t segment, std::int64_t index) const {
    owners[index] += static_cast<int>(segment) + 1;
  }
};

/// What that makes of `size` zeros, for the first `count` offsets.
ints owners_of(const ints& offsets, std::size_t count, std::size_t size) {
  ints owners(size);
  for (std::size_t i = 1; i < count; ++i) std::fill(&owners[offsets[i - 1]], &owners[offsets[i]], static_cast<int>(i));
  return owners;
}

struct step_at {
  note_owner note;
  TANDEM_HOST_DEVICE test::affine operator()(std::int64_t segment, std::int64_t index) const {
    if (note.owners != nullptr) note(segment, index);
    return test::affine(static_cast<int>(segment * 7 + index));
  }
};

struct square_at {
  const float* items;
  TANDEM_HOST_DEVICE float operator()(std::int64_t, std::int64_t index) const { return items[index] * items[index]; }
};

struct totals_in_one_thread {
  const int* offsets;
  std::size_t size;
  float* totals;
  square_at square;
  TANDEM_HOST_DEVICE void operator()(int) const {
    tandem::transform_reduce_segments(tandem::reproducible, tandem::by_offsets(offsets, offsets + size), totals, square,
                                      0.5F);
  }
};

/// Gives the index's distance from `lowest`, and notes one that is not below `span`.
struct distance_from {
  std::int64_t lowest;
  std::int64_t span;
  int* saw_another;
  TANDEM_HOST_DEVICE std::int64_t operator()(std::int64_t, std::int64_t index) const {
    if (index < lowest || index - lowest >= span) *saw_another = 1;
    return index - lowest;
  }
};

}  // namespace

TEST_CASE("for_each_in_segments visits each index once, with its segment", "[primitive]") {
  for (const ints& offsets : shapes()) {
    CAPTURE(offsets.size());
    tandem::device_vector<int> owners(offsets.empty() ? 1 : offsets.back() + 1, 0);
    tandem::for_each_in_segments(segments_of(to_device(offsets)), note_owner{test::raw(owners)});
    CHECK(test::same_items(to_host(owners), owners_of(offsets, offsets.size(), owners.size())));
  }
}

TEST_CASE("one graph of for_each_in_segments serves every count of offsets", "[primitive]") {
  const ints offsets = offsets_of(2, {{500, 30}});
  const auto on_device = to_device(offsets);
  tandem::device_vector<int> counts(1, 0);
  tandem::device_vector<int> owners(offsets.back() + 1, 0);
  const tandem::stream stream;
  const tandem::graph graph(stream, [&] {
    const auto counted = tandem::by_offsets(on_device.begin(), tandem::up_to(on_device.end(), counts.begin()));
    tandem::enqueue::for_each_in_segments(tandem::device.on(stream), counted, note_owner{test::raw(owners)});
  });
  for (const int count : {-1, 0, 1, 2, 334, 9'999}) {
    CAPTURE(count);
    counts[0] = count;
    owners.assign(owners.size(), 0);
    graph.launch(stream);
    stream.synchronize();
    CHECK(test::same_items(to_host(owners), owners_of(offsets, std::clamp(count, 0, 501), owners.size())));
  }
}

TEST_CASE("transform_reduce_segments asks once for each index, and keeps its operands in order", "[primitive]") {
  for (const ints& offsets : shapes()) {
    CAPTURE(offsets.size());
    std::vector<test::affine> expected;
    for (std::size_t i = 1; i < offsets.size(); ++i) {
      test::affine total(5);
      for (int index = offsets[i - 1]; index < offsets[i]; ++index)
        total = test::compose{}(total, step_at{}(static_cast<std::int64_t>(i) - 1, index));
      expected.push_back(total);
    }
    expected.emplace_back(77);
    tandem::device_vector<test::affine> totals(expected.size(), test::affine(77));
    tandem::device_vector<int> owners(offsets.empty() ? 1 : offsets.back() + 1, 0);
    CHECK(tandem::transform_reduce_segments(segments_of(to_device(offsets)), totals.begin(),
                                            step_at{{test::raw(owners)}}, test::affine(5),
                                            test::compose{}) == totals.end() - 1);
    CHECK(test::same_items(to_host(totals), expected));
    CHECK(test::same_items(to_host(owners), owners_of(offsets, offsets.size(), owners.size())));
  }
}

TEST_CASE("reproducible transform_reduce_segments has the bits of the pairwise order, in a kernel too", "[primitive]") {
  ints offsets = offsets_of(3, {{40, 3}, {1, 30'011}, {2, 0}, {20, 301}});
  std::vector<float> source = test::ill_conditioned(offsets.back());
  auto items = to_device(source);
  for (float& item : source) item *= item;
  std::vector<float> expected;
  for (std::size_t i = 1; i < offsets.size(); ++i) {
    const std::vector<float> own(source.begin() + offsets[i - 1], source.begin() + offsets[i]);
    expected.push_back(own.empty() ? 0.5F : test::prefix_totals<float>(own, 0.5F).back());
  }
  auto on_device = to_device(offsets);
  const square_at square{test::raw(items)};
  tandem::device_vector<float> totals(expected.size());
  const tandem::stream stream;
  const tandem::graph graph(stream, [&] {
    tandem::transform_reduce_segments(tandem::reproducible_nosync.on(stream), segments_of(on_device),
                                      test::write_only(totals), square, 0.5F);
  });
  graph.launch(stream);
  stream.synchronize();
  CHECK(test::same_items(to_host(totals), expected));
  totals.assign(totals.size(), 0);
  tandem::for_each(on_device.begin(), on_device.begin() + 1,
                   totals_in_one_thread{test::raw(on_device), offsets.size(), test::raw(totals), square});
  CHECK(test::same_items(to_host(totals), expected));
}

TEST_CASE("indices have 64 bits, and stay between the first and last offsets even if those between descend",
          "[primitive]") {
  const std::int64_t lowest = std::int64_t{1} << 40;
  tandem::device_vector<int> saw_another(1, 0);
  const auto run = [&](std::vector<std::int64_t> offsets) {
    const distance_from distance{lowest + offsets.front(), offsets.back() - offsets.front(), test::raw(saw_another)};
    for (std::int64_t& offset : offsets) offset += lowest;
    const auto on_device = to_device(offsets);
    const auto segments = tandem::by_offsets(on_device.begin(), on_device.end());
    tandem::device_vector<std::int64_t> totals(offsets.size(), -1);
    tandem::for_each_in_segments(segments, distance);
    tandem::transform_reduce_segments(segments, totals.begin(), distance, std::int64_t{0});
    CHECK(totals.back() == -1);
    return to_host(totals);
  };
  CHECK(run({0, 3, 10'000}) == std::vector<std::int64_t>{3, 49'994'997, -1});
#ifndef TANDEM_CHECKED
  std::vector<std::int64_t> zigzag(100'000);
  for (std::size_t i = 1; i < zigzag.size(); i += 2) zigzag[i] = 100'000;
  run(zigzag);
  run({9'000, 20'000, 5});
  run({0, 20'000, 100, 30'000});
  run({0, lowest, -lowest, 20'000, 9'000});
  run(test::random_items<std::int64_t>(5'000, 0, 50'000));
#else
  CHECK_THROWS_AS(run({0, 20'000, 5}), std::invalid_argument);
#endif
  CHECK(saw_another[0] == 0);
}

TEST_CASE("transform_reduce_segments walks lists on the host, and refuses to overwrite its offsets") {
  const std::list<int> offsets{2, 5, 5, 7};
  int saw_another = 0;
  const distance_from distance{2, 5, &saw_another};
  ints totals;
  tandem::transform_reduce_segments(tandem::by_offsets(offsets.begin(), offsets.end()), std::back_inserter(totals),
                                    distance, 10);
  CHECK(totals == ints{13, 10, 17});
  CHECK_THROWS_AS(
      tandem::transform_reduce_segments(tandem::by_offsets(totals.begin(), totals.end()), totals.begin(), distance, 0),
      std::invalid_argument);
}

TEST_CASE("offsets that end before they begin are refused") {
  const ints offsets{2, 5, 5, 7};
  int saw_another = 0;
  const distance_from distance{2, 5, &saw_another};
  const auto reversed = tandem::by_offsets(offsets.end(), offsets.begin());
  ints totals(3);
  CHECK_THROWS_AS(tandem::for_each_in_segments(reversed, distance), std::invalid_argument);
  CHECK_THROWS_AS(tandem::transform_reduce_segments(reversed, totals.begin(), distance, 0), std::invalid_argument);
}
