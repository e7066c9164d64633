// Takes all of the GPU's memory, so nothing else may run beside it.
#include "../support/memory.hpp"
#include "../support/scenario.hpp"

#include <tandem/container/device_vector.hpp>

#include <set>

namespace {

using block = tandem::device_vector<char>;

std::vector<block> take_all_memory() {
  std::vector<block> taken;
  for (std::size_t bytes = std::size_t{1} << 40; bytes >= stress::mebibyte;) {
    try {
      taken.emplace_back(bytes, tandem::no_init);
    } catch (const std::bad_alloc&) {
      bytes /= 2;
    }
  }
  return taken;
}

}  // namespace

TEST_CASE("with no memory left, each algorithm works or throws a bad_alloc that changes no item") {
  std::vector<stress::problem> problems;
  std::vector<std::unique_ptr<stress::trial>> trials;
  for (const stress::scenario& tried : stress::scenarios()) {
    problems.push_back(tried.pose(9, 50'000));
    trials.push_back(tried.prepare(problems.back()));
    // The runtime needs memory to load a kernel.
    trials.back()->run();
    trials.back()->read();
    trials.back()->reset();
  }

  std::vector<block> taken = take_all_memory();
  std::set<std::string> failed;
  for (const bool is_memory_short : {true, false}) {
    for (std::size_t i = 0; i < 2 * trials.size(); ++i) {
      const stress::scenario& tried = stress::scenarios()[i / 2];
      stress::trial& trial = *trials[i / 2];
      CAPTURE(tried.call, i, is_memory_short);
      trial.reset();
      try {
        i % 2 == 0 ? trial.run() : trial.run_without_waiting({});
        CHECK(stress::difference(trial.read(), tried.expect(problems[i / 2])) == stress::no_errors);
      } catch (const std::bad_alloc& error) {
        failed.insert(tried.algorithm);
        CHECK(is_memory_short);
        CHECK(std::string(error.what()).find("tandem::" + tried.algorithm + ": cannot allocate") == 0);
        CHECK(stress::difference(trial.read(), problems[i / 2].before) == stress::no_errors);
      }
    }
    taken.clear();
  }
  CHECK(failed.count("sort") == 1);
  CHECK(stress::is_all_scratch_returned());
}

TEST_CASE("the program's own allocation gets the memory that was kept for scratch") {
  const std::int64_t kept = 256 * stress::mebibyte;
  const std::int64_t free_at_first = stress::free_bytes();
  tandem::return_temporary_buffer(tandem::device, tandem::get_temporary_buffer<char>(tandem::device, kept).first, kept);
  const std::int64_t free_now = stress::free_bytes();
  REQUIRE(free_now < free_at_first - kept / 2);
  // The driver takes from a pool by itself.
  if (!tandem::detail::device::device_state::current().uses_pool()) tandem::release_scratch();
  void* own = nullptr;
  CHECK(TANDEM_RUNTIME(Malloc)(&own, free_now + kept / 4) == TANDEM_RUNTIME(Success));
  CHECK(TANDEM_RUNTIME(Free)(own) == TANDEM_RUNTIME(Success));
}
