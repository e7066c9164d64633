// Fails each allocation and each launch of every algorithm in turn.
#include "../support/scenario.hpp"

#include <catch2/catch_test_macros.hpp>

#include <set>

namespace {

enum class policy { waits, never_waits };

/// Arms `fail(1)`, `fail(2)` and so on until a run gets through, and returns how many runs threw an `Error`.
template <class Error>
int fail_each_step(const stress::scenario& tried, int size, policy kind, void (*fail)(std::size_t)) {
  INFO(tried.call << (kind == policy::waits ? "" : " without waiting"));
  const stress::problem posed = tried.pose(1, size);
  const stress::outcome expected = tried.expect(posed);
  const auto trial = tried.prepare(posed);
  const auto run = [&] { kind == policy::waits ? trial->run() : trial->run_without_waiting({}); };
  run();

  for (int step = 1, errors = 0;; ++step) {
    INFO("step " << step);
    trial->reset();
    tandem::release_scratch();
    const auto live = hip_simulator::live_allocations();
    fail(step);
    try {
      run();
    } catch (const Error& error) {
      fail(0);
      ++errors;
      CHECK(std::string(error.what()).find("tandem::" + tried.algorithm + ": cannot ") == 0);
      if (std::is_same_v<Error, std::bad_alloc>)
        CHECK(stress::difference(trial->read(), posed.before) == stress::no_errors);
      trial->reset();
      run();
      fail(0);
    }
    const bool is_past_the_last = hip_simulator::failure_pending();
    fail(0);
    CHECK(stress::difference(trial->read(), expected) == stress::no_errors);
    tandem::release_scratch();
    CHECK(hip_simulator::live_allocations() == live);
    if (is_past_the_last) return errors;
  }
}

/// Several tiles for most kernels. The vendor's sorts change their method before that.
int size_for(const stress::scenario& tried) {
  return tried.algorithm.find("sort") != std::string::npos ? 2'100 : 11'000;
}

}  // namespace

TEST_CASE("a failed allocation is a bad_alloc that changes no item, leaks nothing and spoils no later call") {
  std::set<std::string> failed;
  for (const stress::scenario& tried : stress::scenarios()) {
    for (const policy kind : {policy::waits, policy::never_waits}) {
      const int errors =
          fail_each_step<std::bad_alloc>(tried, size_for(tried), kind, hip_simulator::fail_allocations_from);
      if (errors > 0) failed.insert(tried.algorithm);
    }
  }
  for (const char* name : {"reduce", "find", "inclusive_scan", "copy_if", "sort", "merge", "set_union", "shuffle"}) {
    CHECK(failed.count(name) == 1);
  }
}

TEST_CASE("a failed launch is a system_error that leaks nothing and spoils no later call") {
  const std::set<std::string> without_kernels{"copy", "copy_n", "uninitialized_copy", "uninitialized_copy_n"};
  for (const stress::scenario& tried : stress::scenarios()) {
    INFO(tried.call);
    const int errors =
        fail_each_step<tandem::system_error>(tried, size_for(tried), policy::waits, hip_simulator::fail_launch);
    CHECK((errors == 0) == (without_kernels.count(tried.algorithm) == 1));
  }
}
