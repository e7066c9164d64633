// Records work once, and runs it again on new data.
#pragma once

#include <tandem/execution/policy.hpp>

#include <catch2/catch_test_macros.hpp>

#include <functional>

namespace test {

#if TANDEM_HAS_GPU

/// Captures what `work(stream)` enqueues, and returns a function that runs it to its end.
inline std::function<void()> record(const std::function<void(tandem::native_stream)>& work) {
  namespace device = tandem::detail::device;
  if (!device::device_state::current().has_scratch_in_graphs())
    SKIP("Capturing scratch takes " << tandem::detail::vendor::graph_memory_needs);
  const auto stream = std::make_shared<tandem::stream>();
  TANDEM_RUNTIME(Graph_t) graph{};
  TANDEM_RUNTIME(GraphExec_t) instance{};
  device::check(TANDEM_RUNTIME(StreamBeginCapture)(*stream, TANDEM_RUNTIME(StreamCaptureModeGlobal)), "begin");
  CHECK_NOTHROW(work(*stream));
  device::check(TANDEM_RUNTIME(StreamEndCapture)(*stream, &graph), "end the capture");
  device::check(TANDEM_RUNTIME(GraphInstantiate)(&instance, graph, nullptr, nullptr, 0), "instantiate the graph");
  device::ignore(TANDEM_RUNTIME(GraphDestroy)(graph));
  const std::shared_ptr<std::remove_pointer_t<decltype(instance)>> owner(instance, TANDEM_RUNTIME(GraphExecDestroy));
  return [stream, owner] {
    device::check(TANDEM_RUNTIME(GraphLaunch)(owner.get(), *stream), "launch the graph");
    stream->synchronize();
  };
}

#else

/// The CPU has no graphs, so the calls are made afresh.
inline std::function<void()> record(const std::function<void(tandem::native_stream)>& work) {
  return [work] { work({}); };
}

#endif

}  // namespace test
