// What functors are shown, in the algorithms whose own tests do not watch them.
#include <tandem/algorithm/binary_search.hpp>
#include <tandem/algorithm/extrema.hpp>
#include <tandem/algorithm/is_sorted.hpp>
#include <tandem/algorithm/merge.hpp>
#include <tandem/algorithm/partition.hpp>
#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/remove.hpp>
#include <tandem/algorithm/replace.hpp>
#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/scan_by_key.hpp>
#include <tandem/algorithm/segmented_reduce.hpp>
#include <tandem/algorithm/unique.hpp>
#include <tandem/enqueue/select.hpp>

#include "../support/segments.hpp"

namespace {

using items = tandem::device_vector<int>;

/// An operator whose results are real items too.
struct watched_maximum {
  test::watcher<tandem::less<int>> is_less;
  TANDEM_HOST_DEVICE int operator()(int a, int b) const { return is_less(a, b) ? b : a; }
};

/// Runs `call(range, out)` at each size, and checks the sightings.
template <class Call>
void watch(const char* algorithm, bool asks_once, Call call) {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(algorithm, size);
    test::watched_range range(size);
    items out(2 * size + 1);
    call(range, out);
    CHECK(range.saw_only_real_items());
    if (asks_once) CHECK(range.saw_each_item_once());
  }
}

}  // namespace

#define WATCH(asks_once, ...) \
  watch(#__VA_ARGS__, asks_once, [](test::watched_range& in, [[maybe_unused]] items& out) { tandem::__VA_ARGS__; })

TEST_CASE("selections ask once about each item, and about nothing else") {
  WATCH(true, remove_if(in.begin(), in.end(), in.watch(test::is_odd{})));
  WATCH(true, replace_if(in.begin(), in.end(), in.watch(test::is_odd{}), 0));
  WATCH(true, enqueue::partition_copy(in.begin(), in.end(), out.begin(), out.rbegin() + 1, out.end() - 1,
                                      in.watch(test::is_odd{})));
}

TEST_CASE("comparators see real items only") {
  WATCH(false, merge(in.begin(), in.end(), in.begin() + (in.end() - in.begin()) / 3, in.end(), out.begin(),
                     in.watch(test::by_tens{})));
  WATCH(false, upper_bound(in.begin(), in.end(), in.begin(), in.end(), out.begin(), in.watch(test::by_tens{})));
  WATCH(false, is_sorted(in.begin(), in.end(), in.watch(test::by_tens{})));
  WATCH(false, minmax_element(in.begin(), in.end(), in.watch(test::by_tens{})));
  WATCH(false, unique_count(in.begin(), in.end(), in.watch(test::same_tens{})));
}

TEST_CASE("the by-key, segmented and reproducible calls give an operator no padding") {
  WATCH(false, inclusive_scan_by_key(in.begin(), in.end(), in.begin(), out.begin(), test::same_tens{},
                                     watched_maximum{in.watch(tandem::less<int>{})}));
  WATCH(false, reduce_by_key(in.begin(), in.end(), in.begin(), tandem::make_discard_iterator(), out.begin(),
                             test::same_tens{}, watched_maximum{in.watch(tandem::less<int>{})}));
  WATCH(false, inclusive_scan(tandem::reproducible, in.begin(), in.end(), out.begin(),
                              watched_maximum{in.watch(tandem::less<int>{})}));
  watch("segmented_reduce", false, [](test::watched_range& in, items& out) {
    const test::segments segments(in.end() - in.begin(), 70);
    out.resize(out.size() + 100);
    tandem::segmented_reduce(in.begin(), in.end(), segments.by_offsets(), out.begin(), 1,
                             watched_maximum{in.watch(tandem::less<int>{})});
  });
}
