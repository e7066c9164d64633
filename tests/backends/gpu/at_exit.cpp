// The real test is that the program ends with status 0.
#include <tandem/algorithm/reduce.hpp>

#include <cstdlib>
#include <optional>
#include <thread>

#include "support/data.hpp"

namespace {

struct with_destructor {
  int value = 1;
  TANDEM_HOST_DEVICE ~with_destructor() { value = 0; }
};

/// Runs an algorithm as it is destroyed, which must work unless the runtime has shut down.
struct late_user {
  ~late_user() {
    try {
      if (!items.empty() && tandem::reduce(items.begin(), items.end()) != 3'000) std::abort();
    } catch (const tandem::system_error& error) {
      if (!may_outlive_the_runtime || error.code().message().empty()) std::abort();
    }
  }

  void fill() {
    items.assign(1'000, 3);
    destructible.resize(10);
    stream.emplace();
  }

  bool may_outlive_the_runtime;
  tandem::device_vector<int> items{};
  tandem::device_vector<with_destructor> destructible{};
  std::optional<tandem::stream> stream{};
};

// Made before the runtime starts, and so destroyed after it has stopped.
late_user global{true};

#ifdef HIP_SIMULATOR_WAVEFRONT
const struct simulated_shutdown {
  ~simulated_shutdown() { hip_simulator::set_device_count(0); }
} shutdown;
#endif

thread_local late_user of_thread{false};

}  // namespace

TEST_CASE("global, static and thread-local vectors are destroyed quietly") {
  global.fill();
  of_thread.fill();
  std::thread([] { of_thread.fill(); }).join();
  static late_user local{true};
  local.fill();

  // What the library makes on first use, it makes after `global`.
  CHECK(tandem::reduce(global.items.begin(), global.items.end()) == 3'000);
  CHECK(!tandem::detail::device::runtime_category().message(1).empty());
}
