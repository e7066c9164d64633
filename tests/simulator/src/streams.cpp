// Making, finding and waiting for streams.
#include "streams.hpp"

#include <hip_simulator.hpp>
#include <map>
#include <set>
#include <utility>

using namespace hip_simulator::detail;

namespace {

constexpr int every_thread = -1;

struct Streams {
  std::map<std::pair<int, int>, Stream> defaults;  // By device and thread.
  std::set<Stream*> created;
  std::vector<std::unique_ptr<Stream>> destroyed;  // The last gives its handle to the next stream.
};

Streams& streams() { return immortal<Streams>(); }

Stream fresh_stream(Queue::Kind kind) { return {std::make_shared<Queue>(Queue{current_device(), kind})}; }

Stream* default_stream(int thread, Queue::Kind kind) {
  Stream& stream = streams().defaults[{current_device(), thread}];
  if (!stream.queue) stream = fresh_stream(kind);
  return &stream;
}

/// Its work stays pending, as HIP's documentation allows.
void destroy(Stream* stream) {
  abandon_capture(*stream);
  orphan_events(*stream);
  streams().created.erase(stream);
  streams().destroyed.emplace_back(stream);
}

}  // namespace

hipError_t hipStreamCreate(hipStream_t* stream) { return hipStreamCreateWithFlags(stream, hipStreamDefault); }

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return api_call([&] {
    if (flags != hipStreamDefault && flags != hipStreamNonBlocking) return hipErrorInvalidValue;
    auto& destroyed = streams().destroyed;
    if (destroyed.empty()) destroyed.push_back(std::make_unique<Stream>());
    *stream = destroyed.back().release();
    destroyed.pop_back();
    **stream = fresh_stream(flags == hipStreamDefault ? Queue::Kind::blocking : Queue::Kind::non_blocking);
    streams().created.insert(*stream);
    return hipSuccess;
  });
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  return api_call([&] {
    if (streams().created.count(stream) == 0) return hipErrorInvalidHandle;
    destroy(stream);
    return hipSuccess;
  });
}

hipError_t hipStreamSynchronize(hipStream_t handle) {
  return stream_call(handle, [](Stream& stream) {
    if (spoil_capture(&stream) || spoil_strict_captures()) return hipErrorStreamCaptureUnsupported;
    synchronize(ends_of(stream.queue));
    return hipSuccess;
  });
}

hipError_t hipStreamQuery(hipStream_t handle) {
  return stream_call(handle, [](Stream& stream) {
    if (spoil_capture(&stream)) return hipErrorStreamCaptureUnsupported;
    return poll_marks(ends_of(stream.queue)) ? hipSuccess : hipErrorNotReady;
  });
}

hipError_t hipStreamGetDevice(hipStream_t handle, hipDevice_t* device) {
  return api_call([&] {
    const Stream* stream = find_stream(handle);
    if (stream == nullptr) return hipErrorInvalidHandle;
    *device = stream->device();
    return hipSuccess;
  });
}

int hipGetStreamDeviceId(hipStream_t stream) {
  hipDevice_t device = -1;
  static_cast<void>(hipStreamGetDevice(stream, &device));
  return device;
}

namespace hip_simulator {

Stream* detail::find_stream(hipStream_t handle) {
#ifdef hipStreamLegacy
  if (handle == hipStreamLegacy) handle = nullptr;
#endif
  if (handle == nullptr) return default_stream(every_thread, Queue::Kind::legacy);
  if (handle == hipStreamPerThread) return default_stream(thread_number(), Queue::Kind::blocking);
  return streams().created.count(handle) != 0 ? handle : nullptr;
}

void detail::submit(Stream& stream, Work work) {
  ++stream.work_count;
  if (!capture(stream, work)) push(stream.queue, std::move(work));
}

void detail::synchronize(const Marks& marks) {
  finish(marks);
  release_pool_memory();
}

void detail::destroy_streams(int device) {
  for (Stream* stream : std::set(streams().created)) {
    if (stream->device() == device) destroy(stream);
  }
}

std::size_t work_count(hipStream_t handle) {
  const std::lock_guard lock(runtime_mutex);
  const Stream* stream = find_stream(handle);
  if (stream == nullptr) die("work_count needs a stream that exists");
  return stream->work_count;
}

}  // namespace hip_simulator
