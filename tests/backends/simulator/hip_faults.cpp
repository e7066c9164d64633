// Where HIP's runtime gives less than CUDA's.
#define TANDEM_CHECKED
#include <tandem/algorithm/fill.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/container/device_vector.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/graph.hpp"

namespace {

using Catch::Matchers::ContainsSubstring;

void borrow_and_return(tandem::native_stream stream) {
  const auto policy = tandem::device_nosync.on(stream);
  tandem::return_temporary_buffer(policy, tandem::get_temporary_buffer<char>(policy, 100).first, 100);
}

struct empty_kernel : tandem::detail::gpu::kernel<256> {
  static void run(storage& /*shared*/) {}
};

}  // namespace

TEST_CASE("checked mode knows the size of an allocation of 4 GiB or more") {
  const std::size_t size = (std::size_t{1} << 32) + 100;
  tandem::device_vector<char> items(size, tandem::no_init);
  tandem::fill(items.end() - 10, items.end(), 'x');
  CHECK(items.back() == 'x');
  CHECK_THROWS_WITH(tandem::fill_n(items.end() - 10, 11, 'x'), ContainsSubstring("room for 10 of its 11"));
}

TEST_CASE("a graph that gets no memory is a bad_alloc, though HIP reports success") {
  borrow_and_return({});  // The first use of a device allocates too.
  test::capture([](tandem::native_stream stream) {
    hip_simulator::fail_allocation(1);
    CHECK_THROWS_AS(borrow_and_return(stream), std::bad_alloc);
  })();
}

TEST_CASE("before HIP 5.5, a call that needs scratch refuses a capture of the user's, which can go on") {
  // The library asks for the version when it first uses a device.
  hip_simulator::set_device_count(2);
  hip_simulator::set_version(50400000);
  REQUIRE(hipSetDevice(1) == hipSuccess);
  {
    const tandem::stream stream;
    hipGraph_t graph = nullptr;
    REQUIRE(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) == hipSuccess);
    CHECK_THROWS_WITH(borrow_and_return(stream), ContainsSubstring("HIP 5.5 or newer"));
    REQUIRE(hipStreamEndCapture(stream, &graph) == hipSuccess);
    CHECK(hipGraphDestroy(graph) == hipSuccess);
    CHECK_NOTHROW(borrow_and_return(stream));
    CHECK_NOTHROW(tandem::graph(stream, [&] { borrow_and_return(stream); }).launch(stream));
  }
  hip_simulator::set_version(HIP_VERSION);
  hip_simulator::set_device_count(1);
}

TEST_CASE("a grid of 2^32 threads or more is refused, and never cut short") {
  auto policy = tandem::device;
  tandem::detail::gpu::call call(policy);
  for (const std::int64_t blocks : {std::int64_t{1} << 24, (std::int64_t{1} << 32) + 1})
    CHECK_THROWS_WITH(call.launch<empty_kernel>(blocks), ContainsSubstring("more threads than a grid has"));
}
