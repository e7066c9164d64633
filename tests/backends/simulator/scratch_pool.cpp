// The pool that CUDA's scratch comes from, which the simulator runs in its place.
#define TANDEM_HIP_USES_POOLS 1
#include <tandem/algorithm/scan.hpp>
#include <tandem/container/device_vector.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>

namespace {

template <class T>
T pool_attribute(hipMemPoolAttr attribute) {
  T value{};
  REQUIRE(hipMemPoolGetAttribute(tandem::detail::device::device_state::current().pool(), attribute, &value) ==
          hipSuccess);
  return value;
}

}  // namespace

TEST_CASE("streams take scratch from the pool in their own order, and it keeps that until it is released") {
  const std::array<tandem::stream, 2> streams;
  std::vector<tandem::device_vector<int>> items(2, tandem::device_vector<int>(20'000, 1));
  for (const int i : {0, 1})
    tandem::inclusive_scan(tandem::device_nosync.on(streams[i]), items[i].begin(), items[i].end(), items[i].begin());
  CHECK(pool_attribute<std::uint64_t>(hipMemPoolAttrUsedMemCurrent) > 0);
  REQUIRE(hipDeviceSynchronize() == hipSuccess);
  for (const auto& sums : items) CHECK(sums.back() == 20'000);

  CHECK(pool_attribute<int>(hipMemPoolReuseAllowInternalDependencies) == 0);
  CHECK(pool_attribute<std::uint64_t>(hipMemPoolAttrUsedMemCurrent) == 0);
  CHECK(pool_attribute<std::uint64_t>(hipMemPoolAttrReservedMemCurrent) > 0);
  tandem::release_scratch();
  CHECK(pool_attribute<std::uint64_t>(hipMemPoolAttrReservedMemCurrent) == 0);
  CHECK_FALSE(tandem::detail::device::scratch_cache::is_in_use);
}

TEST_CASE("a pool that reports success without memory gets a second try, and then a bad_alloc") {
  hip_simulator::set_version(60100000);
  const auto borrow = [] {
    const auto buffer = tandem::get_temporary_buffer<char>(tandem::device, 100).first;
    CHECK(buffer.get() != nullptr);
    tandem::return_temporary_buffer(tandem::device, buffer, 100);
  };
  borrow();
  hip_simulator::fail_allocation(1);
  borrow();
  hip_simulator::fail_allocations_from(1);
  CHECK_THROWS_AS(borrow(), std::bad_alloc);
  hip_simulator::fail_allocation(0);
}
