// One graph serves every length. The grids are made small, so that each block takes several turns.
#define TANDEM_SPLIT_SIZE 2048

#include <tandem/tandem.hpp>
#include <tandem/utility/atomic_ref.hpp>

#include "../support/counted.hpp"

namespace {

namespace enqueue = tandem::enqueue;
using test::check_counted;

struct is_below_twenty {
  TANDEM_HOST_DEVICE bool operator()(int item) const { return item < 20; }
};

/// Yields its index, and notes the highest that it is asked for.
struct watched_index {
  int* highest;
  TANDEM_HOST_DEVICE int operator()(int index) const {
    tandem::atomic_ref<int>(*highest).fetch_max(index);
    return index;
  }
};

}  // namespace

TEST_CASE("elementwise calls stop at the count", "[primitive]") {
  check_counted([](auto on, auto& b, auto end) {
    enqueue::transform(on, b.items.begin(), end(b.items), b.others.begin(), b.out.begin(), tandem::plus<int>{});
    enqueue::gather(on, b.others.begin(), end(b.others), b.items.begin(), b.other_out.begin());
    enqueue::replace(on, b.out.begin(), end(b.out), 7, -7);
    enqueue::adjacent_difference(on, b.items.begin(), end(b.items), b.items.begin());
    enqueue::swap_ranges(on, b.items.begin(), end(b.items), b.others.begin());
  });
  check_counted([](auto on, auto& b, auto end) {
    enqueue::copy(on, b.items.begin(), end(b.items), b.out.begin());
    enqueue::fill(on, b.others.begin(), end(b.others), 5);
    enqueue::sequence(on, b.other_out.begin(), end(b.other_out), 3);
    enqueue::for_each(on, b.items.begin(), end(b.items), tandem::placeholders::_1 += 2);
  });
}

TEST_CASE("reductions and searches stop at the count", "[primitive]") {
  check_counted([](auto on, auto& b, auto end) {
    const auto first = b.items.begin();
    auto answer = b.results.begin();
    enqueue::reduce(on, first, end(b.items), answer++, 9);
    enqueue::unique_count(on, first, end(b.items), answer++);
    enqueue::find(on, first, end(b.items), answer++, 39);
    enqueue::find(on, first, end(b.items), answer++, 41);
    enqueue::all_of(on, first, end(b.items), answer++, is_below_twenty{});
    enqueue::is_sorted_until(on, first, end(b.items), answer++);
    enqueue::is_partitioned(on, first, end(b.items), answer++, is_below_twenty{});
    enqueue::minmax_element(on, first, end(b.items), answer);
  });
}

TEST_CASE("scans and by-key calls stop at the count", "[primitive]") {
  check_counted([](auto on, auto& b, auto end) {
    enqueue::exclusive_scan(on, b.items.begin(), end(b.items), b.items.begin(), 4);
    enqueue::reduce_by_key(on, b.others.begin(), end(b.others), b.items.begin(), b.out.begin(), b.other_out.begin(),
                           b.results.begin());
    enqueue::inclusive_scan_by_key(on, b.others.begin(), end(b.others), b.others.begin(), b.others.begin());
  });
}

TEST_CASE("reproducible totals stop at the count", "[primitive]") {
  check_counted(
      [](auto on, auto& b, auto end) {
        enqueue::reduce(on, b.items.begin(), end(b.items), b.results.begin(), 9);
        enqueue::inclusive_scan(on, b.items.begin(), end(b.items), b.out.begin());
      },
      tandem::reproducible);
}

TEST_CASE("selections stop at the count", "[primitive]") {
  check_counted([](auto on, auto& b, auto end) {
    enqueue::copy_if(on, b.items.begin(), end(b.items), b.out.begin(), b.results.begin(), test::is_odd{});
    enqueue::unique_copy(on, b.others.begin(), end(b.others), b.other_out.begin(), b.results.begin() + 1);
    enqueue::stable_partition(on, b.items.begin(), end(b.items), b.results.begin() + 2, test::is_odd{});
  });
}

TEST_CASE("sorts and searches of sorted ranges stop at the count", "[primitive]") {
  check_counted([](auto on, auto& b, auto end) {
    const auto first = b.items.begin();
    enqueue::sort_by_key(on, first, end(b.items), b.others.begin());
    enqueue::lower_bound(on, first, end(b.items), b.others.begin(), b.others.end(), b.out.begin());
    enqueue::upper_bound(on, first, end(b.items), b.others.begin(), end(b.others), b.other_out.begin());
    enqueue::equal_range(on, first, end(b.items), b.results.begin(), 30);
    enqueue::lower_bound(on, first, end(b.items), b.results.begin() + 2, 99, tandem::less<int>{});
    enqueue::binary_search(on, first, end(b.items), b.results.begin() + 3, 0);
    enqueue::partition_point(on, first, end(b.items), b.results.begin() + 4, is_below_twenty{});
  });
}

TEST_CASE("a call may write its answer over its count, which needs no policy and may be of any integer type") {
  tandem::device_vector<int> items(10'000);
  tandem::sequence(items.begin(), items.end());
  tandem::device_vector<unsigned short> count(1, 9'001);
  enqueue::remove_if(items.begin(), tandem::up_to(items.end(), count.begin()), count.begin(), test::is_odd{});
  CHECK(count[0] == 4'501);
  CHECK(items[4'500] == 9'000);

  std::vector<int> on_host{3, 2, 1};
  const std::size_t counts[] = {2, SIZE_MAX};
  enqueue::sort(on_host.begin(), tandem::up_to(on_host.end(), counts + 0));
  CHECK(on_host == std::vector{2, 3, 1});
  enqueue::sort(on_host.begin(), tandem::up_to(on_host.end(), counts + 1));
  CHECK(on_host == std::vector{1, 2, 3});
}

TEST_CASE("no item past the count is read") {
  tandem::device_vector<int> highest(1, -1), count(1, 700), out(9'000), answer(1);
  const auto first =
      tandem::make_transform_iterator(tandem::counting_iterator<int>(0), watched_index{highest.data().get()});
  const auto last = tandem::up_to(first + 9'000, count.begin());
  enqueue::copy(first, last, out.begin());
  enqueue::reduce(first, last, answer.begin());
  CHECK(answer[0] == 699 * 700 / 2);
  enqueue::inclusive_scan(first, last, out.begin());
  enqueue::is_sorted(first, last, answer.begin());
  CHECK(highest[0] == 699);
}

TEST_CASE("a copy that overlaps moves only the counted items") {
  tandem::device_vector<int> items{1, 2, 3, 4, 5, 6}, count(1, 3);
  enqueue::copy(items.begin(), tandem::up_to(items.end() - 1, count.begin()), items.begin() + 1);
  CHECK(test::to_host(items) == std::vector{1, 1, 2, 3, 5, 6});
}
