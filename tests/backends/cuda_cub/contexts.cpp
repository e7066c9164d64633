// A context takes hundreds of megabytes, so none is made on a device that the program does not use.
#include <tandem/container/device_vector.hpp>
#include <tandem/execution/policy.hpp>

#include <catch2/catch_test_macros.hpp>

#include <future>

namespace {

namespace device = tandem::detail::device;
namespace vendor = tandem::detail::vendor;

}  // namespace

TEST_CASE("queries make no context current") {
  const tandem::device_vector<int> items(10);
  const auto query = [&] {
    tandem::release_scratch();
    const bool is_known = device::allocation_at(items.data().get()).has_value();
    return is_known && !vendor::has_context();
  };
  CHECK(std::async(std::launch::async, query).get());
}

TEST_CASE("a thread that visits a device is left without a context, as it came") {
  const auto block = tandem::device_malloc<int>(10);
  const auto visit = [&] {
    const bool has_entered = vendor::enter_device(0) == cudaSuccess && vendor::has_context();
    tandem::device_free(block);
    return has_entered && vendor::leave_device(0, 0) == cudaSuccess && !vendor::has_context();
  };
  CHECK(std::async(std::launch::async, visit).get());
  CHECK_FALSE(device::allocation_at(block.get()).has_value());
}
