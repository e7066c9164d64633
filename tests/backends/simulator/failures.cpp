// Fails each allocation and launch of each primitive in turn.
#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/find.hpp>
#include <tandem/algorithm/partition.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/set_operations.hpp>
#include <tandem/algorithm/sort.hpp>
#include <tandem/algorithm/unique.hpp>

#include <functional>
#include <string>

#include "support/data.hpp"
#include "support/types.hpp"

namespace {

using items = tandem::device_vector<int>;

struct scenario {
  std::string algorithm;
  std::function<void(items& in, items& out)> run;
};

const std::vector<scenario> scenarios{
    {"reduce", [](items& in, items& out) { out[0] = tandem::reduce(in.begin(), in.end()); }},
    {"find",
     [](items& in, items& out) { out[0] = static_cast<int>(tandem::find(in.begin(), in.end(), 7) - in.begin()); }},
    {"inclusive_scan", [](items& in, items& out) { tandem::inclusive_scan(in.begin(), in.end(), out.begin()); }},
    {"copy_if", [](items& in, items& out) { tandem::copy_if(in.begin(), in.end(), out.begin(), test::is_odd{}); }},
    {"stable_partition", [](items& in, items&) { tandem::stable_partition(in.begin(), in.end(), test::is_odd{}); }},
    {"unique", [](items& in, items&) { tandem::unique(in.begin(), in.end()); }},
    {"reduce_by_key",
     [](items& in, items& out) {
       tandem::reduce_by_key(in.begin(), in.end(), in.begin(), tandem::make_discard_iterator(), out.begin());
     }},
    {"set_difference",
     [](items& in, items& out) {
       const auto numbers = tandem::make_counting_iterator(0);
       tandem::set_difference(numbers, numbers + in.size(), numbers + 5, numbers + 50, out.begin());
     }},
    {"stable_sort", [](items& in, items&) { tandem::stable_sort(in.begin(), in.end(), test::by_tens{}); }},
};

constexpr std::size_t size = 11'000;

/// The input and the output after a run, side by side.
std::vector<int> outcome(const scenario& tried) {
  items in = test::to_device(test::random_items(size, 0, 50));
  items out(size);
  tried.run(in, out);
  in.insert(in.end(), out.begin(), out.end());
  return test::to_host(in);
}

/// Arms `fail(1)`, `fail(2)` and so on until a run gets through, and returns how many runs threw an `Error`.
template <class Error>
int fail_each_step(const scenario& tried, void (*fail)(std::size_t), bool keeps_input) {
  const std::vector<int> input = test::random_items(size, 0, 50);
  const std::vector<int> expected = outcome(tried);
  for (int step = 1, errors = 0;; ++step) {
    items in = test::to_device(input);
    items out(size);
    tandem::release_scratch();
    const auto live = hip_simulator::live_allocations();
    fail(step);
    try {
      tried.run(in, out);
    } catch (const Error& error) {
      ++errors;
      CHECK(std::string(error.what()).find("tandem::" + tried.algorithm + ":") == 0);
      if (keeps_input) CHECK(test::to_host(in) == input);
    }
    const bool got_through = hip_simulator::failure_pending();
    fail(0);
    tandem::release_scratch();
    CHECK(hip_simulator::live_allocations() == live);
    CHECK(outcome(tried) == expected);
    if (got_through) return errors;
  }
}

}  // namespace

TEST_CASE("a failed allocation is a bad_alloc that leaves the input, leaks nothing and spoils no later call") {
  for (const scenario& tried : scenarios) {
    INFO(tried.algorithm);
    CHECK(fail_each_step<std::bad_alloc>(tried, hip_simulator::fail_allocation, true) > 0);
  }
}

TEST_CASE("a failed launch is a system_error that leaks nothing and spoils no later call") {
  for (const scenario& tried : scenarios) {
    INFO(tried.algorithm);
    CHECK(fail_each_step<tandem::system_error>(tried, hip_simulator::fail_launch, false) > 0);
  }
}

TEST_CASE("an error left by the caller's own runtime call is not ours") {
  items in(size, 1);
  for (const scenario& tried : scenarios) {
    REQUIRE(hipSetDevice(99) != hipSuccess);
    items out(size);
    CHECK_NOTHROW(tried.run(in, out));
  }
}

TEST_CASE("each device has scratch of its own") {
  hip_simulator::set_device_count(2);
  const std::vector<int> expected = outcome(scenarios.front());
  const auto live = hip_simulator::live_allocations();
  REQUIRE(hipSetDevice(1) == hipSuccess);
  CHECK(outcome(scenarios.front()) == expected);
  CHECK(hip_simulator::live_allocations() > live);
  tandem::release_scratch();
  CHECK(hip_simulator::live_allocations() == live);
  REQUIRE(hipSetDevice(0) == hipSuccess);
}

TEST_CASE("calls that work in place are right when later tiles overtake earlier ones") {
  for (const scenario& tried : scenarios) {
    if (tried.algorithm != "unique" && tried.algorithm != "stable_partition") continue;
    const std::vector<int> expected = outcome(tried);
    hip_simulator::set_stragglers(true);
    CHECK(outcome(tried) == expected);
    hip_simulator::set_stragglers(false);
  }
}
