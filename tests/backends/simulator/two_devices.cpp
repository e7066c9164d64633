#define TANDEM_CHECKED
#include <tandem/algorithm/reduce.hpp>

#include <catch2/matchers/catch_matchers.hpp>

#include <optional>

#include "support/data.hpp"

namespace {

struct two_devices {
  two_devices() { hip_simulator::set_device_count(2); }
  ~two_devices() { hip_simulator::set_device_count(1); }
};

struct with_destructor {
  int value = 1;
  ~with_destructor() { value = 0; }
};

int current_device() {
  int id = -1;
  REQUIRE(hipGetDevice(&id) == hipSuccess);
  return id;
}

int total_on(int id) {
  REQUIRE(hipSetDevice(id) == hipSuccess);
  const tandem::device_vector<int> items(5'000, 2);
  return tandem::reduce(items.begin(), items.end());
}

}  // namespace

TEST_CASE_METHOD(two_devices, "each device has scratch of its own") {
  CHECK(total_on(1) == 10'000);
  tandem::release_scratch();
  CHECK(total_on(0) == 10'000);
  const auto live = hip_simulator::live_allocations();
  CHECK(total_on(1) == 10'000);
  CHECK(hip_simulator::live_allocations() > live);
  tandem::release_scratch();
  CHECK(hip_simulator::live_allocations() == live);
}

TEST_CASE_METHOD(two_devices, "a vector is destroyed on its own device, whichever is current") {
  const auto live = hip_simulator::live_allocations();
  std::optional<tandem::device_vector<int>> plain(std::in_place, 100);
  std::optional<tandem::device_vector<with_destructor>> items(std::in_place, 100);
  const std::size_t work_on_owner = hip_simulator::work_count(nullptr);

  REQUIRE(hipSetDevice(1) == hipSuccess);
  const std::size_t work_on_other = hip_simulator::work_count(nullptr);
  plain.reset();
  items.reset();
  CHECK(current_device() == 1);
  CHECK(hip_simulator::work_count(nullptr) == work_on_other);
  CHECK(hip_simulator::live_allocations() == live);

  REQUIRE(hipSetDevice(0) == hipSuccess);
  CHECK(hip_simulator::work_count(nullptr) == work_on_owner + 1);
}

TEST_CASE_METHOD(two_devices, "a reset of one device leaves the scratch of the other") {
  CHECK(total_on(0) == 10'000);
  CHECK(total_on(1) == 10'000);
  REQUIRE(hipDeviceReset() == hipSuccess);
  const std::size_t allocations = hip_simulator::allocation_count();
  CHECK(total_on(0) == 10'000);
  CHECK(hip_simulator::allocation_count() == allocations + 1);
  CHECK(total_on(1) == 10'000);
}

TEST_CASE_METHOD(two_devices, "a checked call refuses the memory of a device that is no peer") {
  const tandem::device_vector<int> items(10);
  REQUIRE(hipSetDevice(1) == hipSuccess);
  CHECK_THROWS_WITH(tandem::reduce(items.begin(), items.end()),
                    "tandem::reduce: `first` is in the memory of device 0, which the current device cannot reach");
}
