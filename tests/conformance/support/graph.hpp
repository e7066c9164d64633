// Records work once, and runs it again on new data.
#pragma once

#include <tandem/execution/graph.hpp>
#include <tandem/execution/policy.hpp>

#include <catch2/catch_test_macros.hpp>

#include <functional>

namespace test {

/// Records what `work(stream)` enqueues, and returns a function that runs it to its end.
inline std::function<void()> record(const std::function<void(tandem::native_stream)>& work) {
  const auto stream = std::make_shared<tandem::stream>();
  const auto graph = std::make_shared<tandem::graph>(*stream, [&] { work(*stream); });
  return [stream, graph] {
    graph->launch(*stream);
    stream->synchronize();
  };
}

#if TANDEM_HAS_GPU

/// The same with the runtime's own calls, as a user may make them.
inline std::function<void()> capture(const std::function<void(tandem::native_stream)>& work) {
  namespace device = tandem::detail::device;
  if (!device::device_state::current().has_scratch_in_graphs()) SKIP("This runtime's graphs cannot own scratch");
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

#endif

}  // namespace test
