// Events: points in a stream's work that other streams and the host can wait for.
#include <map>

#include "streams.hpp"

using namespace hip_simulator::detail;

struct ihipEvent_t {
  int device;
  bool has_timing;
  Marks marks{};                   // Empty until it is recorded.
  const Stream* stream = nullptr;  // The one that recorded it, while that lives.
  unsigned long long capture = 0;  // The one in which it was last recorded, if any.
};

namespace {

using Event = ihipEvent_t;
using Events = std::map<hipEvent_t, std::unique_ptr<Event>>;

bool exists(hipEvent_t event) { return immortal<Events>().count(event) != 0; }

/// An `api_call` that looks at the stream which recorded `event`, as HIP's query and wait do from 6.2.
template <class Body>
hipError_t event_call(hipEvent_t event, Body body) {
  return api_call([&] {
    if (!exists(event)) return hipErrorInvalidHandle;
    if (is_at_least(6, 2) && !event->marks.empty()) {
      if (event->stream == nullptr) die("HIP reads freed memory when asked about an event of a destroyed stream");
      if (spoil_capture(event->stream)) return hipErrorCapturedEvent;
    }
    return body();
  });
}

}  // namespace

hipError_t hipEventCreate(hipEvent_t* event) { return hipEventCreateWithFlags(event, hipEventDefault); }

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return api_call([&] {
    if (flags != hipEventDefault && flags != hipEventDisableTiming) return hipErrorInvalidValue;
    auto created = std::make_unique<Event>(Event{current_device(), flags == hipEventDefault});
    *event = created.get();
    immortal<Events>().emplace(*event, std::move(created));
    return hipSuccess;
  });
}

hipError_t hipEventDestroy(hipEvent_t event) {
  return api_call([&] { return immortal<Events>().erase(event) != 0 ? hipSuccess : hipErrorInvalidHandle; });
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t handle) {
#ifdef hipStreamLegacy
  if (handle == hipStreamLegacy) die("HIP's events take hipStreamLegacy for an address");
#endif
  return stream_call(handle, [&](Stream& stream) {
    if (!exists(event) || event->device != stream.device()) return hipErrorInvalidHandle;
    event->capture = capture_id(stream);
    if (event->capture != 0) {
      event->marks.clear();
      return hipSuccess;
    }
    push(stream.queue, nullptr);
    event->marks = {ends_of(stream.queue).front()};
    event->stream = &stream;
    return hipSuccess;
  });
}

hipError_t hipEventQuery(hipEvent_t event) {
  return event_call(event, [&] { return poll_marks(Marks(event->marks)) ? hipSuccess : hipErrorNotReady; });
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return event_call(event, [&] {
    if (spoil_strict_captures()) return hipErrorStreamCaptureUnsupported;
    synchronize(Marks(event->marks));
    return hipSuccess;
  });
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  return api_call([&] {
    Marks both;
    for (hipEvent_t event : {start, stop}) {
      if (!exists(event) || !event->has_timing || event->marks.empty()) return hipErrorInvalidHandle;
      both.push_back(event->marks.front());
    }
    *milliseconds = (static_cast<float>(both[1].steps) - static_cast<float>(both[0].steps)) / 1000;
    return poll_marks(both) ? hipSuccess : hipErrorNotReady;
  });
}

hipError_t hipStreamWaitEvent(hipStream_t handle, hipEvent_t event, unsigned flags) {
  return stream_call(handle, [&](Stream& stream) {
    if (!exists(event)) return hipErrorInvalidHandle;
    if (flags != 0) return hipErrorInvalidValue;
    if (event->capture != 0 && event->capture == capture_id(stream)) return hipSuccess;
    if (spoil_capture(&stream) || event->capture != 0) return hipErrorStreamCaptureUnsupported;
    push(stream.queue, nullptr, event->marks);
    return hipSuccess;
  });
}

void hip_simulator::detail::orphan_events(const Stream& stream) {
  for (const auto& [handle, event] : immortal<Events>()) {
    if (event->stream == &stream) event->stream = nullptr;
  }
}

void hip_simulator::detail::destroy_events(int device) {
  Events& events = immortal<Events>();
  for (auto next = events.begin(); next != events.end();)
    next = next->second->device == device ? events.erase(next) : std::next(next);
}
