// Streams, and the captures on them. Everything here but `stream_call` needs `runtime_mutex`.
#pragma once

#include "queue.hpp"
#include "runtime.hpp"

struct ihipStream_t {
  std::shared_ptr<hip_simulator::detail::Queue> queue;
  std::size_t work_count = 0;
  hipGraph_t capture = nullptr;

  int device() const { return queue->device; }
};

namespace hip_simulator::detail {

using Stream = ihipStream_t;

/// What `handle` means to this thread, or null if there is no such stream.
Stream* find_stream(hipStream_t handle);

/// Counts a kernel, copy or fill, and enqueues or captures it.
void submit(Stream& stream, Work work);

/// Runs what the marks need, and lets the pools shrink. It lets go of `runtime_mutex` meanwhile.
void synchronize(const Marks& marks);

/// What a reset does to a device's streams and events.
void destroy_streams(int device);
void destroy_events(int device);

/// Notes, for the events that it recorded, that `stream` is gone.
void orphan_events(const Stream& stream);

/// If `stream` is being captured, keeps `work` for each launch of the graph, and returns true.
bool capture(Stream& stream, const Work& work);

/// A number that no other capture has, or 0 if there is none on `stream`.
unsigned long long capture_id(const Stream& stream);

/// Gives the graph that is being captured the memory at `pointer`, to free when it and its launches are gone.
void capture_allocation(Stream& stream, void* pointer);

/// Ends any capture on `stream`, whose graph is lost.
void abandon_capture(Stream& stream);

/// Spoils the captures that work on `stream` would depend on, as it is the legacy one. True if there was one.
bool spoil_implicit_captures(const Stream& stream);

/// Spoils the capture on `stream`, or with null every capture, for a call that it forbids. True if there was one.
bool spoil_capture(const Stream* stream);

/// An `api_call` of `body(stream)`. The stream must exist.
template <class Body>
hipError_t stream_call(hipStream_t handle, Body body) {
  return api_call([&] {
    Stream* stream = find_stream(handle);
    if (stream == nullptr) return hipErrorInvalidHandle;
    return spoil_implicit_captures(*stream) ? hipErrorStreamCaptureImplicit : body(*stream);
  });
}

}  // namespace hip_simulator::detail
