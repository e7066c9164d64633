// Capturing a stream's work, and running it again.
#include <set>
#include <utility>

#include "memory.hpp"
#include "streams.hpp"

using namespace hip_simulator::detail;

struct hipUserObject {
  void* pointer;
  void (*destroy)(void*);
};

namespace {

void release(hipUserObject_t object) {
  object->destroy(object->pointer);
  delete object;
}

/// What a graph, its instances and their pending launches share. It must be destroyed without `runtime_mutex`.
struct Recording {
  std::vector<Work> work;
  std::vector<std::pair<void*, std::size_t>> allocations;  // With their ids, as a reset may free them first.
  std::vector<hipUserObject_t> objects;

  ~Recording() {
    const Unwatched unwatched;
    const std::lock_guard lock(runtime_mutex);
    // Under the lock, so that one which calls the runtime, as none may, hangs.
    for (hipUserObject_t object : objects) release(object);
    for (const auto& [pointer, id] : allocations) {
      const Allocation* allocation = locate(pointer).allocation;
      if (allocation != nullptr && allocation->id == id) deallocate(pointer);
    }
  }
};

}  // namespace

/// An instance is a copy of the graph.
struct ihipGraph {
  hipStreamCaptureMode mode;
  unsigned long long id;
  std::shared_ptr<Recording> recording = std::make_shared<Recording>();
  int capturer = thread_number();
  bool is_spoiled = false;
};

namespace {

struct Captures {
  std::set<Stream*> streams;
  std::vector<hipGraph_t> abandoned;
  unsigned long long count = 0;
};

thread_local hipStreamCaptureMode thread_mode = hipStreamCaptureModeGlobal;

template <class Predicate>
bool spoil_captures_if(Predicate is_affected) {
  bool found = false;
  for (const Stream* stream : immortal<Captures>().streams) {
    if (is_affected(*stream)) found = stream->capture->is_spoiled = true;
  }
  return found;
}

bool waits_for(const Stream& stream, const Stream& other) {
  return stream.queue->kind == Queue::Kind::legacy && other.queue->kind == Queue::Kind::blocking &&
         stream.device() == other.device();
}

hipGraph_t end_capture(Stream& stream) {
  immortal<Captures>().streams.erase(&stream);
  return std::exchange(stream.capture, nullptr);
}

}  // namespace

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  return api_call([&] {
    std::swap(*mode, thread_mode);
    return hipSuccess;
  });
}

hipError_t hipStreamBeginCapture(hipStream_t handle, hipStreamCaptureMode mode) {
  return stream_call(handle, [&](Stream& stream) {
    if (stream.queue->kind == Queue::Kind::legacy || stream.capture != nullptr) return hipErrorStreamCaptureUnsupported;
    stream.capture = new ihipGraph{mode, ++immortal<Captures>().count};
    immortal<Captures>().streams.insert(&stream);
    return hipSuccess;
  });
}

hipError_t hipStreamEndCapture(hipStream_t handle, hipGraph_t* graph) {
  std::unique_ptr<ihipGraph> spoiled;
  return stream_call(handle, [&](Stream& stream) {
    *graph = end_capture(stream);
    if (*graph == nullptr) return hipErrorInvalidValue;
    if (!(*graph)->is_spoiled) return hipSuccess;
    spoiled.reset(std::exchange(*graph, nullptr));
    return hipErrorStreamCaptureInvalidated;
  });
}

hipError_t hipStreamIsCapturing(hipStream_t handle, hipStreamCaptureStatus* status) {
  return api_call([&] {
    const Stream* stream = find_stream(handle);
    if (stream == nullptr) return hipErrorInvalidHandle;
    for (const Stream* captured : immortal<Captures>().streams) {
      if (waits_for(*stream, *captured)) return hipErrorStreamCaptureImplicit;
    }
    *status = hipStreamCaptureStatusNone;
    if (stream->capture != nullptr)
      *status = stream->capture->is_spoiled ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusActive;
    return hipSuccess;
  });
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t handle, hipStreamCaptureStatus* status, unsigned long long* id,
                                      hipGraph_t* graph) {
  const hipError_t error = hipStreamIsCapturing(handle, status);
  if (error != hipSuccess || *status != hipStreamCaptureStatusActive) return error;
  return stream_call(handle, [&](Stream& stream) {
    *graph = stream.capture;
    *id = capture_id(stream);
    return hipSuccess;
  });
}

hipError_t hipUserObjectCreate(hipUserObject_t* object, void* pointer, void (*destroy)(void*), unsigned references,
                               unsigned flags) {
  return api_call([&] {
    if (references != 1 || flags != hipUserObjectNoDestructorSync) return hipErrorInvalidValue;
    *object = new hipUserObject{pointer, destroy};
    return hipSuccess;
  });
}

hipError_t hipUserObjectRelease(hipUserObject_t object, unsigned /*references*/) {
  return api_call([&] {
    release(object);
    return hipSuccess;
  });
}

hipError_t hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t object, unsigned references, unsigned flags) {
  return api_call([&] {
    if (references != 1 || flags != hipGraphUserObjectMove) return hipErrorInvalidValue;
    graph->recording->objects.push_back(object);
    return hipSuccess;
  });
}

hipError_t hipGraphInstantiate(hipGraphExec_t* instance, hipGraph_t graph, void* /*error_node*/, char* /*log*/,
                               std::size_t /*log_bytes*/) {
  return api_call([&] {
    *instance = new ihipGraph(*graph);
    return hipSuccess;
  });
}

hipError_t hipGraphLaunch(hipGraphExec_t instance, hipStream_t handle) {
  return stream_call(handle, [&](Stream& stream) {
    const std::shared_ptr<const Recording> recording = instance->recording;
    for (std::size_t i = 0; i < recording->work.size(); ++i) submit(stream, [recording, i] { recording->work[i](); });
    return hipSuccess;
  });
}

hipError_t hipGraphExecDestroy(hipGraphExec_t instance) { return hipGraphDestroy(instance); }

hipError_t hipGraphDestroy(hipGraph_t graph) {
  delete graph;
  return api_call([] { return hipSuccess; });
}

namespace hip_simulator {

bool detail::capture(Stream& stream, const Work& work) {
  if (stream.capture != nullptr) stream.capture->recording->work.push_back(work);
  return stream.capture != nullptr;
}

unsigned long long detail::capture_id(const Stream& stream) {
  return stream.capture != nullptr ? stream.capture->id : 0;
}

void detail::capture_allocation(Stream& stream, void* pointer) {
  stream.capture->recording->allocations.emplace_back(pointer, locate(pointer).allocation->id);
}

void detail::abandon_capture(Stream& stream) {
  if (stream.capture != nullptr) immortal<Captures>().abandoned.push_back(end_capture(stream));
}

bool detail::spoil_strict_captures() {
  return spoil_captures_if([](const Stream& stream) {
    const ihipGraph& graph = *stream.capture;
    if (thread_mode == hipStreamCaptureModeRelaxed || graph.mode == hipStreamCaptureModeRelaxed) return false;
    return graph.capturer == thread_number() ||
           (thread_mode == hipStreamCaptureModeGlobal && graph.mode == hipStreamCaptureModeGlobal);
  });
}

bool detail::spoil_implicit_captures(const Stream& stream) {
  return spoil_captures_if([&](const Stream& captured) { return waits_for(stream, captured); });
}

bool detail::spoil_capture(const Stream* stream) {
  return spoil_captures_if([&](const Stream& captured) { return stream == nullptr || stream == &captured; });
}

}  // namespace hip_simulator
