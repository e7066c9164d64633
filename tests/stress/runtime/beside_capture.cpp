// Calls that are made while some other stream is being captured, and what graphs leave behind.
#include "../support/scenario.hpp"

#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/container/universal_vector.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <future>

#include "support/graph.hpp"

namespace {

namespace device = tandem::detail::device;
using Catch::Matchers::ContainsSubstring;

constexpr device::status success = TANDEM_RUNTIME(Success);

/// Runs `work` during a global capture of `stream`, which it must not spoil.
void beside_capture(tandem::native_stream stream, const std::function<void()>& work) {
  REQUIRE(TANDEM_RUNTIME(StreamBeginCapture)(stream, TANDEM_RUNTIME(StreamCaptureModeGlobal)) == success);
  CHECK_NOTHROW(work());
  TANDEM_RUNTIME(Graph_t) graph{};
  REQUIRE(TANDEM_RUNTIME(StreamEndCapture)(stream, &graph) == success);
  CHECK(TANDEM_RUNTIME(GraphDestroy)(graph) == success);
}

void on_another_thread(const std::function<void()>& work) { std::async(std::launch::async, work).get(); }

template <class Vector>
void check_made_and_freed() {
  const void* address = nullptr;
  {
    const Vector items(1'000, 4);
    address = items.data().get();
    CHECK(items[999] == 4);
  }
  CHECK_FALSE(device::allocation_at(address).has_value());
}

void use_memory() {
  check_made_and_freed<tandem::device_vector<int>>();
  check_made_and_freed<tandem::universal_vector<int>>();
  check_made_and_freed<tandem::universal_host_pinned_vector<int>>();
  tandem::stream().synchronize();
  tandem::release_scratch();
}

/// Sets a flag when it is destroyed.
struct flagging {
  int* flag = nullptr;
  TANDEM_HOST_DEVICE ~flagging() { *flag = 1; }
};

struct point_at {
  int* flags;
  const flagging* first;
  TANDEM_HOST_DEVICE void operator()(flagging& item) const { item.flag = flags + (&item - first); }
};

template <class Policy>
void borrow_and_return(Policy policy) {
  constexpr std::ptrdiff_t bytes = 1 << 20;
  const auto buffer = tandem::get_temporary_buffer<char>(policy, bytes).first;
  device::clear_bytes(buffer.get(), bytes, tandem::detail::stream_of(policy));
  tandem::return_temporary_buffer(policy, buffer, bytes);
}

}  // namespace

// This comes first, so that the pool and the workspaces are made during the capture.
TEST_CASE("every algorithm works while another thread captures") {
  beside_capture(tandem::stream(), [] {
    on_another_thread([] {
      const tandem::stream own;
      for (const stress::scenario& tried : stress::scenarios()) {
        INFO(tried.call);
        const stress::problem posed = tried.pose(9, 300);
        CHECK(tried.errors_in(posed, own) == stress::no_errors);
        const auto trial = tried.prepare(posed);
        trial->run_without_waiting(own);
        CHECK(stress::difference(trial->read(own), tried.expect(posed)) == stress::no_errors);
      }
    });
  });
}

TEST_CASE("memory comes and goes during a capture, on any thread") {
  beside_capture(tandem::stream(), [] { on_another_thread(use_memory); });
  beside_capture(tandem::stream(), use_memory);

  auto mode = TANDEM_RUNTIME(StreamCaptureModeGlobal);
  REQUIRE(TANDEM_RUNTIME(ThreadExchangeStreamCaptureMode)(&mode) == success);
  CHECK(mode == TANDEM_RUNTIME(StreamCaptureModeGlobal));
}

TEST_CASE("the default stream is refused while a blocking stream is captured, but items and memory still go") {
  tandem::native_stream blocking{};
  REQUIRE(TANDEM_RUNTIME(StreamCreate)(&blocking) == success);
  auto items = std::make_unique<tandem::device_vector<int>>(10);
  const auto first = items->data();
  tandem::device_vector<int> flags(10);
  auto owners = std::make_unique<tandem::device_vector<flagging>>(10);
  tandem::for_each(owners->begin(), owners->end(), point_at{flags.data().get(), owners->data().get()});
  beside_capture(blocking, [&] {
    const auto refusal = ContainsSubstring("cannot use the default stream");
    CHECK_THROWS_WITH(tandem::device_vector<int>(10), refusal);
    CHECK_THROWS_WITH(tandem::fill_n(tandem::device_nosync, first, 10, 1), refusal);
    CHECK_THROWS_WITH(tandem::copy_n(tandem::device_nosync, first, 5, first + 5), refusal);
    CHECK_THROWS_WITH(borrow_and_return(tandem::device_nosync), refusal);
    items.reset();
    owners.reset();
  });
  CHECK(tandem::count(flags.begin(), flags.end(), 1) == 10);
  CHECK_FALSE(device::allocation_at(first.get()).has_value());
  CHECK(TANDEM_RUNTIME(StreamDestroy)(blocking) == success);
}

TEST_CASE("a graph is not given scratch that is freed when the call returns") {
  const tandem::stream stream;
  const auto policy = tandem::device_nosync(tandem::device_allocator<char>()).on(stream);
  beside_capture(stream, [&] { CHECK_THROWS_WITH(borrow_and_return(policy), ContainsSubstring("graph's scratch")); });
}

#if !TANDEM_HAS_USER_OBJECTS && HIP_VERSION >= 50300000
TEST_CASE("the allocation nodes of a destroyed graph go back on request, and when memory is short") {
  const auto reserved = [] {
    std::uint64_t bytes = 0;
    REQUIRE(TANDEM_RUNTIME(DeviceGetGraphMemAttribute)(0, TANDEM_RUNTIME(GraphMemAttrReservedMemCurrent), &bytes) ==
            success);
    return bytes;
  };
  for (const bool is_short : {false, true}) {
    test::capture([](tandem::native_stream stream) { borrow_and_return(tandem::device_nosync.on(stream)); })();
    REQUIRE(TANDEM_RUNTIME(DeviceSynchronize)() == success);
    CHECK(reserved() > 0);
    if (is_short) {
      CHECK_THROWS_AS(tandem::device_malloc(std::size_t{1} << 46), std::bad_alloc);
    } else {
      beside_capture(tandem::stream(), [] { on_another_thread(tandem::release_scratch); });
    }
    CHECK(reserved() == 0);
  }
}
#endif

#ifdef TANDEM_BACKEND_CUDA_CUB
TEST_CASE("the pool makes no stream wait for another") {
  if (!device::device_state::current().uses_pool()) SKIP("The device has no pools");
  int is_allowed = 1;
  REQUIRE(TANDEM_RUNTIME(MemPoolGetAttribute)(device::device_state::current().pool(),
                                              TANDEM_RUNTIME(MemPoolReuseAllowInternalDependencies),
                                              &is_allowed) == success);
  CHECK(is_allowed == 0);
}
#endif
