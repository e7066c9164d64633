// Capturing a stream's work, and running it again.
#include <cstring>
#include <hip_simulator.hpp>
#include <map>
#include <utility>
#include <vector>

#include "memory.hpp"

using namespace hip_simulator::detail;

/// An instance is the graph itself, with one more owner.
struct ihipGraph {
  std::vector<std::function<void()>> work;
  std::vector<void*> allocations;
  int owners = 1;
  bool is_spoiled = false;
};

namespace {

using Captures = std::map<hipStream_t, hipGraph_t>;

hipGraph_t graph_of(hipStream_t stream) {
  const auto entry = immortal<Captures>().find(stream);
  return entry != immortal<Captures>().end() ? entry->second : nullptr;
}

hipError_t release(hipGraph_t graph) {
  if (--graph->owners > 0) return hipSuccess;
  for (void* pointer : graph->allocations) free_device_memory(pointer);
  delete graph;
  return hipSuccess;
}

}  // namespace

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode /*mode*/) {
  return stream_call(stream, [&] {
    if (stream == nullptr || graph_of(stream) != nullptr) return hipErrorStreamCaptureUnsupported;
    immortal<Captures>().emplace(stream, new ihipGraph);
    return hipSuccess;
  });
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
  return stream_call(stream, [&] {
    *graph = graph_of(stream);
    if (immortal<Captures>().erase(stream) == 0) return hipErrorInvalidValue;
    if (!(*graph)->is_spoiled) return hipSuccess;
    release(std::exchange(*graph, nullptr));
    return hipErrorStreamCaptureInvalidated;
  });
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
  return stream_call(stream, [&] {
    const ihipGraph* graph = graph_of(stream);
    *status = hipStreamCaptureStatusNone;
    if (graph != nullptr)
      *status = graph->is_spoiled ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusActive;
    return hipSuccess;
  });
}

hipError_t hipGraphInstantiate(hipGraphExec_t* instance, hipGraph_t graph, void* /*error_node*/, char* /*log*/,
                               std::size_t /*log_bytes*/) {
  return api_call([&] {
    ++graph->owners;
    *instance = graph;
    return hipSuccess;
  });
}

hipError_t hipGraphLaunch(hipGraphExec_t instance, hipStream_t stream) {
  if (const hipError_t error = hipStreamQuery(stream)) return error;
  for (const auto& step : instance->work) step();
  return hipSuccess;
}

hipError_t hipGraphExecDestroy(hipGraphExec_t instance) { return hipGraphDestroy(instance); }

hipError_t hipGraphDestroy(hipGraph_t graph) {
  return api_call([&] { return release(graph); });
}

namespace hip_simulator {

bool detail::capture(hipStream_t stream, std::function<void()> work) {
  ihipGraph* graph = graph_of(stream);
  if (graph != nullptr) graph->work.push_back(std::move(work));
  return graph != nullptr;
}

void detail::capture_allocation(hipStream_t stream, void* pointer, std::size_t bytes) {
  if (capture(stream, [=] { std::memset(pointer, poison, bytes); })) graph_of(stream)->allocations.push_back(pointer);
}

bool detail::spoil_capture(hipStream_t stream) {
  bool found = false;
  for (const auto& [captured, graph] : immortal<Captures>()) {
    if (stream == nullptr || stream == captured) found = graph->is_spoiled = true;
  }
  return found;
}

}  // namespace hip_simulator
