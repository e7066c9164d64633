#include "../support/scenario.hpp"

#include <tandem/container/device_vector.hpp>

#include <catch2/catch_test_macros.hpp>

#include <thread>

namespace {

void reset_device() { REQUIRE(TANDEM_RUNTIME(DeviceReset)() == TANDEM_RUNTIME(Success)); }

/// Uses the workspaces and the pool.
void check_every_algorithm() {
  for (const stress::scenario& tried : stress::scenarios()) {
    INFO(tried.call);
    const stress::problem posed = tried.pose(8, 300);
    CHECK(tried.errors_in(posed) == stress::no_errors);
    const auto trial = tried.prepare(posed);
    trial->run_without_waiting({});
    CHECK(stress::difference(trial->read(), tried.expect(posed)) == stress::no_errors);
  }
}

/// Vectors of the sizes that the library keeps, which are likely to get the addresses that it had.
struct heirs {
  std::vector<tandem::device_vector<char>> vectors;

  heirs() {
    for (const std::size_t size : {1, 1, (4 << 20) + 256, (4 << 20) + 256}) vectors.emplace_back(size, 'h');
  }
  std::ptrdiff_t spoiled() const {
    return std::count_if(vectors.begin(), vectors.end(),
                         [](const auto& heir) { return heir != std::vector<char>(heir.size(), 'h'); });
  }
};

}  // namespace

TEST_CASE("calls work after a device reset, and leave alone the memory that was theirs before it") {
  check_every_algorithm();
  reset_device();
  const heirs newer;
  CHECK(newer.vectors[0][0] == 'h');  // A read borrows a workspace, if it finds one.
  check_every_algorithm();
  CHECK(newer.spoiled() == 0);
}

TEST_CASE("releasing the scratch after a reset frees nothing of anyone else's, also from a new thread") {
  check_every_algorithm();
  reset_device();
  const heirs newer;
  std::thread(tandem::release_scratch).join();
  CHECK(newer.spoiled() == 0);
  check_every_algorithm();
}
