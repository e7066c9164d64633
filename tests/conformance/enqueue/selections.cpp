// The selections that write their counts, captured into a graph where the backend has them.
#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/partition.hpp>
#include <tandem/algorithm/remove.hpp>
#include <tandem/algorithm/unique.hpp>
#include <tandem/enqueue.hpp>

#include "../support/replay.hpp"

namespace {

using test::is_odd;

template <class Iterator>
Iterator first_end(Iterator end) {
  return end;
}
template <class First, class Second>
First first_end(tandem::pair<First, Second> ends) {
  return ends.first;
}

}  // namespace

// Checks `enqueue::name(ranges..., count, last_argument)` against the sequential `name`, whose end lies in `b.counted`.
#define CHECK_SELECTION(name, counted, last_argument, ...)                                                     \
  test::check_replays(                                                                                         \
      [](test::workbench& b, tandem::native_stream stream) {                                                   \
        tandem::enqueue::name(tandem::device.on(stream), b.items.begin(), b.items.end() __VA_ARGS__,           \
                              b.results.begin(), last_argument);                                               \
      },                                                                                                       \
      [](test::host_workbench& b) {                                                                            \
        const auto end = tandem::name(tandem::seq, b.items.begin(), b.items.end() __VA_ARGS__, last_argument); \
        b.results[0] = static_cast<int>(first_end(end) - b.counted.begin());                                   \
      })

TEST_CASE("enqueued copies write how many items they keep", "[primitive]") {
  CHECK_SELECTION(copy_if, out, is_odd{}, , b.out.begin());
  CHECK_SELECTION(copy_if, out, is_odd{}, , b.others.begin(), b.out.begin());
  CHECK_SELECTION(remove_copy, out, 7, , b.out.begin());
  CHECK_SELECTION(partition_copy, out, is_odd{}, , b.out.begin(), b.other_out.begin());
  CHECK_SELECTION(unique_copy, out, test::same_tens{}, , b.out.begin());
  CHECK_SELECTION(unique_by_key_copy, out, test::same_tens{}, , b.others.begin(), b.out.begin(), b.other_out.begin());
}

TEST_CASE("enqueued selections in place write how many items they keep", "[primitive]") {
  CHECK_SELECTION(remove, items, 7, );
  CHECK_SELECTION(remove_if, items, is_odd{}, , b.others.begin());
  CHECK_SELECTION(stable_partition, items, is_odd{}, );
  CHECK_SELECTION(stable_partition, items, is_odd{}, , b.others.begin());
  CHECK_SELECTION(unique, items, test::same_tens{}, );
  CHECK_SELECTION(unique_by_key, items, test::same_tens{}, , b.others.begin());
}
