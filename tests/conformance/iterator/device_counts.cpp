// Arguments that lie on the device, where earlier work on the call's stream may still be writing them.
#include <tandem/algorithm/find.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/merge.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/segmented_reduce.hpp>
#include <tandem/enqueue/find.hpp>
#include <tandem/iterator/offset_iterator.hpp>

#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/graph.hpp"
#include "support/probes.hpp"

#define CHECK_REFUSED(call, algorithm) \
  CHECK_THROWS_MATCHES(call, std::invalid_argument, refusal_by("tandem::" algorithm ": .* must not wait .*"))

namespace {

using ints = std::vector<int>;
using items = tandem::device_vector<int>;

auto refusal_by(const char* pattern) { return Catch::Matchers::MessageMatches(Catch::Matchers::Matches(pattern)); }

/// Takes a GPU some milliseconds, in which a read on another stream would find the old value.
struct set_slowly {
  int value;
  TANDEM_HOST_DEVICE void operator()(int& item) const {
    volatile int steps = 0;
    while (steps < 500'000) steps = steps + 1;
    item = value;
  }
};

struct pipeline {
  tandem::stream stream;
  items numbers{1, 2, 3, 4, 5, 6};
  items zero{0};
  items count{0};

  auto waiting() const { return tandem::device.on(stream); }
  auto nosync() const { return tandem::device_nosync.on(stream); }
  auto first() { return tandem::offset_iterator(numbers.begin(), zero.begin()); }
  auto last() { return tandem::offset_iterator(numbers.begin(), count.begin()); }
  void enqueue_count(int value) { tandem::for_each(nosync(), count.begin(), count.end(), set_slowly{value}); }
};

}  // namespace

TEST_CASE_METHOD(pipeline, "a call that waits reads the end of any range in the order of its stream") {
  items out(6);
  // Loading a kernel waits for the device, so only the second round could read early.
  for (int round = 0; round < 2; ++round) {
    enqueue_count(3);
    CHECK(tandem::reduce(waiting(), first(), last()) == 6);

    enqueue_count(4);
    const tandem::offset_iterator raw_first(test::raw(numbers), test::raw(zero));
    const tandem::offset_iterator raw_last(test::raw(numbers), test::raw(count));
    CHECK(tandem::inner_product(waiting(), raw_first, raw_last, numbers.begin(), 0) == 30);

    enqueue_count(2);
    CHECK(tandem::merge(waiting(), numbers.begin(), numbers.begin() + 1, first(), last(), out.begin()) ==
          out.begin() + 3);

    enqueue_count(3);
    CHECK(tandem::segmented_reduce(waiting(), numbers.begin(), numbers.end(), tandem::by_offsets(first(), last()),
                                   out.begin(), 0) == out.begin() + 2);
  }
}

TEST_CASE_METHOD(pipeline, "a call that must not wait refuses such an end, but takes such a start") {
  count[0] = 2;
  items found{7};
  CHECK_REFUSED(tandem::fill(nosync(), first(), last(), 0), "fill");
  CHECK_REFUSED(tandem::enqueue::find(waiting(), first(), last(), found.begin(), 2), "enqueue::find");
  CHECK_REFUSED(tandem::merge(nosync(), numbers.begin(), numbers.begin() + 1, first(), last(), found.begin()), "merge");
#if TANDEM_HAS_GPU
  test::record([&](tandem::native_stream captured) {
    CHECK_REFUSED(tandem::fill(tandem::device.on(captured), first(), last(), 0), "fill");
  });
#endif
  CHECK(found[0] == 7);

  enqueue_count(3);
  tandem::fill(nosync(), last(), last() + 2, 0);
  stream.synchronize();
  CHECK(test::to_host(numbers) == ints{1, 2, 3, 0, 0, 6});
}

TEST_CASE_METHOD(pipeline, "an end stays where it was if the call overwrites its count") {
  const tandem::offset_iterator third(numbers.begin(), numbers.begin() + 2);
  tandem::for_each(first(), third, set_slowly{5});
  CHECK(test::to_host(numbers) == ints{5, 5, 5, 4, 5, 6});

  const ints left{1};
  const ints right{2, 3, 4, 5, 6};
  const int no_offset = 0;
  ints out{4, 0, 0, 0, 0, 0};
  const tandem::offset_iterator<const int*, const int*> right_first(right.data(), &no_offset);
  const tandem::offset_iterator<const int*, const int*> right_last(right.data(), out.data());
  tandem::merge(left.begin(), left.end(), right_first, right_last, out.begin());
  CHECK(out == ints{1, 2, 3, 4, 5, 0});
}

TEST_CASE_METHOD(pipeline, "offsets that lie in no memory need no wait") {
  const tandem::offset_iterator from(numbers.begin(), tandem::make_constant_iterator(1));
  const tandem::offset_iterator to(numbers.begin(), tandem::make_constant_iterator(4));
  CHECK(tandem::reduce(nosync(), from, to) == 9);
}

TEST_CASE_METHOD(pipeline, "a reference that stands for a count or a value is read in the order of the stream") {
  for (int round = 0; round < 2; ++round) {
    enqueue_count(2 + round);
    CHECK(tandem::fill_n(nosync(), numbers.begin(), count[0], count[0]) == numbers.begin() + 2 + round);
    enqueue_count(100);
    CHECK(tandem::reduce(waiting(), numbers.begin(), numbers.begin() + 2, count[0]) == 104 + 2 * round);
    CHECK(count[0] == 100);
  }
  CHECK_REFUSED(tandem::enqueue::find(waiting(), numbers.begin(), numbers.end(), zero.begin(), count[0]),
                "enqueue::find");
}
