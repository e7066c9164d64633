// A fault on one rank must be an exception on all. A hang is the test's timeout.
#include "support/shares.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include <functional>

namespace {

using Catch::Matchers::StartsWith;
using test::to_device;
using test::to_host;

/// Fails the nth time that it is asked.
struct countdown {
  int left = 0;
  bool is_due() { return left > 0 && --left == 0; }
};
countdown scratch_failure;
[[maybe_unused]] thread_local countdown new_failure;

std::size_t scratch_bytes = 0;
std::size_t most_scratch_bytes = 0;

struct watched_allocator {
  using value_type = char;

  char* allocate(std::size_t bytes) const {
    if (scratch_failure.is_due()) throw std::bad_alloc();
    char* const block = tandem::device_malloc<char>(bytes).get();
    scratch_bytes += bytes;
    most_scratch_bytes = std::max(most_scratch_bytes, scratch_bytes);
    return block;
  }
  void deallocate(char* block, std::size_t bytes) const {
    scratch_bytes -= bytes;
    tandem::device_free(tandem::device_ptr<char>(block));
  }
};

auto watched() { return tandem::mpi::across(MPI_COMM_WORLD, tandem::device(watched_allocator{})); }

using iterator = tandem::device_vector<int>::iterator;

struct scenario {
  std::string name;
  std::function<void(iterator keys, iterator last, iterator values)> run;
};

const scenario scenarios[] = {
    {"sort_by_key", [](auto keys, auto last, auto values) { tandem::sort_by_key(watched(), keys, last, values); }},
    {"count", [](auto keys, auto last, auto) { tandem::count(watched(), keys, last, 1); }},
    {"histogram_even", [](auto keys, auto last,
                          auto values) { tandem::histogram_even(watched(), keys, last, values, values + 4, 0, 4); }},
    {"is_sorted", [](auto keys, auto last, auto) { tandem::is_sorted(watched(), keys, last); }},
    {"any_of", [](auto keys, auto last, auto) { tandem::any_of(watched(), keys, last, tandem::logical_not<>()); }},
    {"exclusive_scan", [](auto keys, auto last, auto) { tandem::exclusive_scan(watched(), keys, last, keys); }},
    {"unique_by_key", [](auto keys, auto last, auto values) { tandem::unique_by_key(watched(), keys, last, values); }},
    {"reduce_by_key",
     [](auto keys, auto last, auto values) { tandem::reduce_by_key(watched(), keys, last, values, keys, values); }}};

/// Makes the victim's first, second, ... request fail, by `arm(n)`, until `disarm()` says that none did. Returns how
/// many calls threw.
template <class Error, class Arm, class Disarm>
int fail_each_request(bool keeps_items, Arm arm, Disarm disarm) {
  const auto keys = test::random_items(200, 0, 3);
  const auto all_values = test::positions(keys.size());
  const test::share share = test::even_share(keys.size());
  int failures = 0;
  for (const scenario& each : scenarios) {
    for (int victim = 0; victim < test::ranks_in(); ++victim) {
      for (int nth = 1, has_struck = 1; has_struck != 0; ++nth) {
        CAPTURE(each.name, victim, nth);
        auto own = to_device(share.of(keys));
        auto values = to_device(share.of(all_values));
        std::string message;
        if (test::rank_in() == victim) arm(nth);
        try {
          each.run(own.begin(), own.end(), values.begin());
        } catch (const Error& error) {
          message = error.what();
        }
        has_struck = disarm();
        MPI_Bcast(&has_struck, 1, MPI_INT, victim, MPI_COMM_WORLD);
        CHECK(scratch_bytes == 0);
        const int threw = message.empty() ? 0 : 1;
        CHECK(test::joined({threw}) == std::vector<int>(test::ranks_in(), threw));
        if (threw == 0) continue;
        ++failures;
        CHECK(has_struck == 1);
        if (test::rank_in() != victim) {
          CHECK_THAT(message, StartsWith("tandem::" + each.name + ": on rank " + std::to_string(victim) + ", "));
        }
        if (!keeps_items) continue;

        // A sort may have moved items, and any other call must have changed none.
        const std::vector<int> moved_keys = test::joined(to_host(own));
        const std::vector<int> moved_values = test::joined(to_host(values));
        std::vector<int> keys_by_value(keys.size(), -1);
        for (std::size_t i = 0; i < keys.size(); ++i) keys_by_value.at(moved_values[i]) = moved_keys[i];
        CHECK(keys_by_value == keys);
        if (each.name != "sort_by_key") CHECK(moved_values == all_values);
      }
    }
  }
  return failures;
}

/// Throws at its nth call.
struct brittle_less {
  countdown* failure;
  bool operator()(int a, int b) const { return failure->is_due() ? throw std::domain_error("broken") : a < b; }
};

}  // namespace

TEST_CASE("a rank whose scratch runs out fails all, and no item is lost") {
  const auto disarm = [] { return std::exchange(scratch_failure.left, 0) == 0; };
  CHECK(fail_each_request<std::bad_alloc>(
            true, [](int nth) { scratch_failure.left = nth; }, disarm) >= 5 * test::ranks_in());
}

#if !TANDEM_HAS_GPU
// NOLINTBEGIN(misc-new-delete-overloads)
void* operator new(std::size_t bytes) {
  void* const block = new_failure.is_due() ? nullptr : std::malloc(bytes);
  return block != nullptr ? block : throw std::bad_alloc();
}
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept { return std::malloc(bytes); }
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept { std::free(block); }
// NOLINTEND(misc-new-delete-overloads)

TEST_CASE("so does a rank whose host memory runs out") {
  const auto disarm = [] { return std::exchange(new_failure.left, 0) == 0; };
  CHECK(fail_each_request<std::bad_alloc>(
            true, [](int nth) { new_failure.left = nth; }, disarm) >= 5 * test::ranks_in());
}
#endif

#ifdef HIP_SIMULATOR_WAVEFRONT
TEST_CASE("so does a rank whose GPU refuses memory, pinned memory or a launch") {
  const auto disarm = [] {
    const bool has_struck = !hip_simulator::failure_pending();
    hip_simulator::fail_allocation(0);
    hip_simulator::fail_launch(0);
    static_cast<void>(hipGetLastError());
    return has_struck;
  };
  CHECK(fail_each_request<std::bad_alloc>(true, hip_simulator::fail_allocations_from, disarm) >= 5 * test::ranks_in());
  CHECK(fail_each_request<tandem::system_error>(false, hip_simulator::fail_launch, disarm) >= 5 * test::ranks_in());
}
#endif

TEST_CASE("a reversed range on one rank fails all", "[short]") {
  for (const scenario& each : scenarios) {
    for (int victim = 0; victim < test::ranks_in(); ++victim) {
      tandem::device_vector<int> keys(5, 1), values(5, 1);
      iterator first = keys.begin(), last = keys.end();
      if (test::rank_in() == victim) std::swap(first, last);
      std::string message;
      try {
        each.run(first, last, values.begin());
      } catch (const std::invalid_argument& error) {
        message = error.what();
      }
      CHECK(message ==
            "tandem::" + each.name + ": on rank " + std::to_string(victim) + ", a range ends before it begins");
    }
  }
}

TEST_CASE("a comparator's exception reaches its own rank as it is, and no item is lost") {
  const auto keys = test::random_items(60);
  const int victim = test::ranks_in() / 2;
  for (int nth = 1, has_struck = 1; has_struck != 0; nth += 17) {
    std::vector<int> own = test::even_share(keys.size()).of(keys);
    countdown failure{test::rank_in() == victim ? nth : 0};
    std::string message;
    try {
      tandem::sort(test::world(), own.begin(), own.end(), brittle_less{&failure});
    } catch (const std::exception& error) {
      message = error.what();
    }
    has_struck = failure.left == 0;
    MPI_Bcast(&has_struck, 1, MPI_INT, victim, MPI_COMM_WORLD);
    const std::string prefix =
        test::rank_in() == victim ? "" : "tandem::sort: on rank " + std::to_string(victim) + ", ";
    CHECK(message == (has_struck != 0 ? prefix + "broken" : ""));
    CHECK(test::sorted(test::joined(own)) == test::sorted(keys));
  }
}

TEST_CASE("a sort's scratch is about one share") {
  const auto keys = test::random_items(20'000 * test::ranks_in());
  auto own = to_device(test::even_share(keys.size()).of(keys));
  auto values = own;
  most_scratch_bytes = 0;
  tandem::sort_by_key(watched(), own.begin(), own.end(), values.begin());
  CHECK(most_scratch_bytes >= 20'000 * 8);
  CHECK(most_scratch_bytes <= 20'000 * 8 * 3 / 2);
}

TEST_CASE("a communicator that cannot serve is refused", "[short]") {
  const int item = 1;
  CHECK_THROWS_WITH(tandem::reduce(tandem::mpi::across(MPI_COMM_NULL), &item, &item + 1),
                    "tandem::reduce: the communicator is MPI_COMM_NULL");
  if (test::ranks_in() == 1) return;
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm bridge = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, test::rank_in() % 2, 0, &half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - test::rank_in() % 2, 0, &bridge);
  CHECK_THROWS_WITH(tandem::reduce(tandem::mpi::across(bridge), &item, &item + 1),
                    "tandem::reduce: the communicator is an intercommunicator");
  MPI_Comm_free(&bridge);
  MPI_Comm_free(&half);
}
