// When a copy goes through the pinned buffers, and what becomes of them.
#include <tandem/container/universal_vector.hpp>

#include "support/data.hpp"

namespace {

constexpr std::size_t size = tandem::detail::tuning::least_staged_bytes;

/// How many copies the runtime is asked for.
template <class From, class To>
std::size_t copies_for(const From& from, To& to, std::size_t count = size) {
  const std::size_t before = hip_simulator::work_count(nullptr);
  tandem::copy_n(tandem::device, from.begin(), count, to.begin());
  return hip_simulator::work_count(nullptr) - before;
}

}  // namespace

TEST_CASE("only a long copy of pageable memory is staged") {
  std::vector<char> pageable(size);
  tandem::device_vector<char> items(size);
  tandem::universal_host_pinned_vector<char> pinned(size);
  CHECK(copies_for(pageable, items) > 1);
  CHECK(copies_for(items, pageable) > 1);
  CHECK(copies_for(pageable, items, size - 1) == 1);
  CHECK(copies_for(pinned, items) == 1);
}

TEST_CASE("the buffers are allocated once, and release_scratch frees them") {
  const std::vector<char> pageable(size);
  tandem::device_vector<char> items(size);
  copies_for(pageable, items);
  const std::size_t allocations = hip_simulator::allocation_count();
  copies_for(pageable, items);
  CHECK(hip_simulator::allocation_count() == allocations);

  tandem::release_scratch();
  const std::size_t live = hip_simulator::live_allocations();
  copies_for(pageable, items);
  CHECK(hip_simulator::live_allocations() == live + 1);
  tandem::release_scratch();
  CHECK(hip_simulator::live_allocations() == live);
}

TEST_CASE("without memory for buffers or scratch, a copy does without") {
  const std::vector<char> pageable(size, 7);
  tandem::device_vector<char> items(size);
  tandem::device_vector<short> wider(size);
  tandem::release_scratch();
  hip_simulator::fail_allocations_from(1);
  CHECK(copies_for(pageable, items) == 1);
  tandem::copy(pageable.begin(), pageable.end(), wider.begin());
  hip_simulator::fail_allocation(0);
  CHECK(items == pageable);
  CHECK(wider == std::vector<short>(size, 7));
}

TEST_CASE("the buffers of before a device reset are not used after it") {
  const std::vector<char> pageable(size, 7);
  CHECK(test::to_device(pageable) == pageable);
  REQUIRE(hipDeviceReset() == hipSuccess);
  const std::size_t allocations = hip_simulator::allocation_count();
  tandem::device_vector<char> items(size, tandem::no_init);
  copies_for(pageable, items);
  CHECK(hip_simulator::allocation_count() == allocations + 3);  // The vector, the witness of resets, and the buffers.
  CHECK(items == pageable);
}
