// Calls that find an error of the caller's pending.
#include "../support/scenario.hpp"

#include <tandem/container/device_vector.hpp>
#include <tandem/container/universal_vector.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace {

namespace device = tandem::detail::device;
namespace vendor = tandem::detail::vendor;

constexpr device::status success = TANDEM_RUNTIME(Success);

__global__ void nothing() {}

/// Launches too many threads, and returns the error that this leaves pending.
device::status fail_a_launch() {
  static_cast<void>(vendor::launch(nothing, 1, 4096, {}, true));
  const device::status pending = TANDEM_RUNTIME(PeekAtLastError)();
  REQUIRE(pending != success);
  return pending;
}

/// What the owner of a failed launch is to find. Before HIP 7 any call erases the code, so another stands in for it.
device::status fail_a_launch_and_expect() {
  static_cast<void>(fail_a_launch());
  int id = 0;
  REQUIRE(TANDEM_RUNTIME(GetDevice)(&id) == success);
  const bool is_erased = TANDEM_RUNTIME(GetLastError)() == success;
  const device::status failure = fail_a_launch();
  return is_erased ? TANDEM_RUNTIME(ErrorInvalidValue) : failure;
}

/// The simulator runs each test twice: as a HIP that erases errors, and as one that keeps them.
struct either_runtime {
#ifdef HIP_SIMULATOR_WAVEFRONT
  either_runtime() { hip_simulator::set_version(GENERATE(60400000, 70200000)); }
#endif
};

/// Runs `work` after a failed launch, and tells whether it threw that error. If not, the error must still be pending.
bool throws_earlier_launch(const std::function<void()>& work) {
  const device::status original = fail_a_launch();
  const device::status failure = fail_a_launch_and_expect();
  try {
    work();
  } catch (const tandem::system_error& error) {
    const auto thrown = static_cast<device::status>(error.code().value());
    CHECK((thrown == failure || thrown == original));
    CHECK(std::string(error.what()).find("predates this call") != std::string::npos);
    CHECK(TANDEM_RUNTIME(GetLastError)() == success);
    return true;
  }
  CHECK(TANDEM_RUNTIME(GetLastError)() == failure);
  return false;
}

struct with_destructor {
  int value = 1;
  TANDEM_HOST_DEVICE ~with_destructor() { value = 0; }
};

void use_memory() {
  const tandem::stream stream;
  tandem::device_vector<int> items(100, 3);
  items.resize(1'000);
  items[999] = items[0];
  CHECK(items.back() == 3);
  const tandem::device_vector<with_destructor> destructible(10);
  const tandem::universal_host_pinned_vector<int> pinned(10);
  CHECK(device::allocation_at(items.data().get()).has_value());
  stream.synchronize();
  tandem::release_scratch();
}

constexpr std::size_t too_many_bytes = std::size_t{1} << 46;

}  // namespace

TEST_CASE_METHOD(either_runtime, "an error that the caller was told of fails no call") {
  for (const stress::scenario& tried : stress::scenarios()) {
    INFO(tried.call);
    const stress::problem posed = tried.pose(7, 1'500);
    const auto trial = tried.prepare(posed);
    for (const bool waits : {true, false}) {
      trial->reset();
      void* block = nullptr;
      REQUIRE((waits ? TANDEM_RUNTIME(Malloc)(&block, too_many_bytes) : TANDEM_RUNTIME(SetDevice)(99)) != success);
      CHECK_NOTHROW(waits ? trial->run() : trial->run_without_waiting({}));
      CHECK(stress::difference(trial->read(), tried.expect(posed)) == stress::no_errors);
    }
  }
}

TEST_CASE_METHOD(either_runtime, "a failed launch stays pending, or is thrown before any item changes") {
  for (const stress::scenario& tried : stress::scenarios()) {
    INFO(tried.call);
    const stress::problem posed = tried.pose(7, 1'500);
    const auto trial = tried.prepare(posed);
    for (const bool waits : {true, false}) {
      trial->reset();
      const bool threw = throws_earlier_launch([&] { waits ? trial->run() : trial->run_without_waiting({}); });
      CHECK(stress::difference(trial->read(), threw ? posed.before : tried.expect(posed)) == stress::no_errors);
    }
  }
}

TEST_CASE_METHOD(either_runtime, "vectors, streams and their destructors leave a failed launch pending") {
  CHECK_FALSE(throws_earlier_launch(use_memory));
}

TEST_CASE_METHOD(either_runtime, "a failure of the library's own neither stays pending nor hides a failed launch") {
  const auto allocate_too_much = [] { tandem::device_malloc(too_many_bytes); };
  CHECK_THROWS_AS(allocate_too_much(), std::bad_alloc);
  CHECK(TANDEM_RUNTIME(GetLastError)() == success);
  CHECK(throws_earlier_launch(allocate_too_much));

  const int on_stack = 0;
  const auto probe = [&] { device::allocation_at(&on_stack); };
  probe();
  CHECK(TANDEM_RUNTIME(GetLastError)() == success);
  throws_earlier_launch(probe);  // In HIP the query fails, and in CUDA it does not.
}

TEST_CASE_METHOD(either_runtime,
                 "a free that fails cannot throw, so it leaves an error pending in the launch's place") {
  const auto block = tandem::device_malloc<char>(1'000);
  static_cast<void>(fail_a_launch());
  tandem::device_free(block + 1);
  CHECK(TANDEM_RUNTIME(GetLastError)() != success);
  tandem::device_free(block);
}
