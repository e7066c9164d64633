// Capturing a stream's work, and running it again.
#include <cstring>
#include <hip_simulator.hpp>
#include <map>
#include <thread>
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
  hipStreamCaptureMode mode = hipStreamCaptureModeGlobal;
  std::thread::id capturer = std::this_thread::get_id();
};

namespace {

using Captures = std::map<hipStream_t, hipGraph_t>;

thread_local hipStreamCaptureMode thread_mode = hipStreamCaptureModeGlobal;

template <class Predicate>
bool spoil_captures_if(Predicate is_affected) {
  bool found = false;
  for (const auto& [stream, graph] : immortal<Captures>()) {
    if (is_affected(stream, *graph)) found = graph->is_spoiled = true;
  }
  return found;
}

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

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  return api_call([&] {
    std::swap(*mode, thread_mode);
    return hipSuccess;
  });
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  return stream_call(stream, [&] {
    if (stream == nullptr || graph_of(stream) != nullptr) return hipErrorStreamCaptureUnsupported;
    immortal<Captures>().emplace(stream, new ihipGraph).first->second->mode = mode;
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
  return api_call([&] {
    if (stream_device(stream) < 0) return hipErrorInvalidHandle;
    for (const auto& capture : immortal<Captures>()) {
      if (stream == nullptr && blocks_legacy_stream(capture.first)) return hipErrorStreamCaptureImplicit;
    }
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

bool detail::is_captured(hipStream_t stream) { return graph_of(stream) != nullptr; }

bool detail::spoil_strict_captures() {
  return spoil_captures_if([](hipStream_t, const ihipGraph& graph) {
    if (thread_mode == hipStreamCaptureModeRelaxed || graph.mode == hipStreamCaptureModeRelaxed) return false;
    return graph.capturer == std::this_thread::get_id() ||
           (thread_mode == hipStreamCaptureModeGlobal && graph.mode == hipStreamCaptureModeGlobal);
  });
}

bool detail::spoil_implicit_captures(hipStream_t stream) {
  return stream == nullptr &&
         spoil_captures_if([](hipStream_t captured, const ihipGraph&) { return blocks_legacy_stream(captured); });
}

bool detail::spoil_capture(hipStream_t stream) {
  return spoil_captures_if(
      [&](hipStream_t captured, const ihipGraph&) { return stream == nullptr || stream == captured; });
}

}  // namespace hip_simulator
