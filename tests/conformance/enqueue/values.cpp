// The calls that write a value or a position, captured into a graph where the backend has them.
#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/equal.hpp>
#include <tandem/algorithm/extrema.hpp>
#include <tandem/algorithm/find.hpp>
#include <tandem/algorithm/is_sorted.hpp>
#include <tandem/algorithm/logical.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/segmented_reduce.hpp>
#include <tandem/algorithm/unique.hpp>
#include <tandem/enqueue/find.hpp>
#include <tandem/enqueue/reduce.hpp>

#include "../support/replay.hpp"

namespace {

namespace enqueue = tandem::enqueue;
using test::host_workbench;
using test::is_odd;
using test::workbench;

}  // namespace

TEST_CASE("enqueued reductions write their totals", "[primitive]") {
  test::check_replays(
      [](workbench& b, tandem::native_stream stream) {
        const auto on = tandem::device.on(stream);
        const auto first = b.items.begin(), last = b.items.end();
        auto result = b.results.begin();
        enqueue::reduce(on, first, last, result++);
        enqueue::reduce(tandem::reproducible.on(stream), first, last, result++, 7, tandem::maximum<int>{});
        enqueue::transform_reduce(on, first, last, result++, tandem::negate<int>{}, 5, tandem::plus<int>{});
        enqueue::inner_product(on, first, last, b.others.begin(), result++, 3);
        enqueue::count(on, first, last, result++, 7);
        enqueue::count_if(on, first, last, result++, is_odd{});
        enqueue::unique_count(on, first, last, result++);
        enqueue::min_element(on, first, last, result++);
        enqueue::max_element(on, first, last, result++);
        enqueue::minmax_element(on, first, last, result);
      },
      [](host_workbench& b) {
        const auto first = b.items.begin(), last = b.items.end();
        const auto least = std::min_element(first, last) - first;
        const auto greatest = std::max_element(first, last) - first;
        std::vector<int> copies = b.items;
        const std::vector<std::ptrdiff_t> results{std::accumulate(first, last, 0),
                                                  first == last ? 7 : std::max(7, first[greatest]),
                                                  5 - std::accumulate(first, last, 0),
                                                  std::inner_product(first, last, b.others.begin(), 3),
                                                  std::count(first, last, 7),
                                                  std::count_if(first, last, is_odd{}),
                                                  std::unique(copies.begin(), copies.end()) - copies.begin(),
                                                  least,
                                                  greatest,
                                                  least,
                                                  greatest};
        std::copy(results.begin(), results.end(), b.results.begin());
      });
}

TEST_CASE("enqueued searches write positions, and tests their answers", "[primitive]") {
  test::check_replays(
      [](workbench& b, tandem::native_stream stream) {
        const auto on = tandem::device.on(stream);
        const auto first = b.items.begin(), last = b.items.end();
        auto result = b.results.begin();
        enqueue::find(on, first, last, result++, 39);
        enqueue::find_if(on, first, last, result++, is_odd{});
        enqueue::find_if_not(on, first, last, result++, is_odd{});
        enqueue::mismatch(on, first, last, b.others.begin(), result++);
        enqueue::is_sorted_until(on, first, last, result++);
        enqueue::is_sorted(on, first, last, result++);
        enqueue::equal(on, first, last, b.others.begin(), result++);
        enqueue::all_of(on, first, last, result++, tandem::not_fn(is_odd{}));
        enqueue::any_of(on, first, last, result++, is_odd{});
        enqueue::none_of(on, first, last, result, is_odd{});
      },
      [](host_workbench& b) {
        const auto first = b.items.begin(), last = b.items.end();
        const bool has_odd = std::any_of(first, last, is_odd{});
        const std::vector<std::ptrdiff_t> results{std::find(first, last, 39) - first,
                                                  std::find_if(first, last, is_odd{}) - first,
                                                  std::find_if_not(first, last, is_odd{}) - first,
                                                  std::mismatch(first, last, b.others.begin()).first - first,
                                                  std::is_sorted_until(first, last) - first,
                                                  std::is_sorted(first, last),
                                                  b.items == b.others,
                                                  !has_odd,
                                                  has_odd,
                                                  !has_odd};
        std::copy(results.begin(), results.end(), b.results.begin());
      });
}

TEST_CASE("enqueued reductions by key and by flags write how many totals there are", "[primitive]") {
  test::check_replays(
      [](workbench& b, tandem::native_stream stream) {
        enqueue::reduce_by_key(tandem::device.on(stream), b.others.begin(), b.others.end(), b.items.begin(),
                               tandem::make_discard_iterator(), b.out.begin(), b.results.begin());
        enqueue::segmented_reduce(tandem::device.on(stream), b.items.begin(), b.items.end(),
                                  tandem::by_head_flags(b.others.begin()), b.other_out.begin(), b.results.begin() + 1,
                                  100);
      },
      [](host_workbench& b) {
        int& runs = b.results[0] = 0;
        int& segments = b.results[1] = 0;
        for (std::size_t i = 0; i < b.items.size(); ++i) {
          if (i == 0 || b.others[i] != b.others[i - 1]) b.out[runs++] = 0;
          if (i == 0 || b.others[i] != 0) b.other_out[segments++] = 100;
          b.out[runs - 1] += b.items[i];
          b.other_out[segments - 1] += b.items[i];
        }
      });
}

TEST_CASE("without a policy, an enqueued call runs where its iterators are") {
  const std::vector<int> on_host{4, 9, 2};
  int total = 0;
  enqueue::reduce(on_host.begin(), on_host.end(), &total);
  CHECK(total == 15);

  const auto items = test::to_device(on_host);
  tandem::device_vector<int> result(1);
  enqueue::reduce(items.begin(), items.end(), result.begin());
  CHECK(result[0] == 15);
}

TEST_CASE("an enqueued call takes its scratch from the policy's allocator") {
  struct counting_allocator : tandem::device_allocator<char> {
    int calls = 0;
    tandem::device_ptr<char> allocate(std::size_t bytes) {
      ++calls;
      return device_allocator::allocate(bytes);
    }
  } allocator;
  const tandem::device_vector<int> ones(100'000, 1);
  tandem::device_vector<int> result(1);
  tandem::reduce_into(tandem::device(allocator), ones.begin(), ones.end(), result.begin());
  const bool needs_scratch = std::exchange(allocator.calls, 0) > 0;
  enqueue::reduce(tandem::device(allocator), ones.begin(), ones.end(), result.begin(), 5);
  CHECK(result[0] == 100'005);
  CHECK((allocator.calls > 0) == needs_scratch);
}
