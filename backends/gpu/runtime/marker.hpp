#pragma once

#include <tandem/backends/gpu/runtime/device.hpp>

#include <chrono>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

/// Owns one of the runtime's events. It must have been recorded before anything else is asked of it.
class marker {
 public:
  explicit marker(bool has_timing) {
    device::perform("create an event",
                    [&] { return has_timing ? TANDEM_RUNTIME(EventCreate)(&event_) : vendor::create_event(&event_); });
  }
  marker(const marker&) = delete;
  marker& operator=(const marker&) = delete;
  ~marker() {
    const device_scope scope(device_);
    device::clean_up("destroy an event", [&] { return TANDEM_RUNTIME(EventDestroy)(event_); });
  }

  TANDEM_PER_BUILD void record(stream_handle stream) {
    device::perform("record an event", [&] { return vendor::record_event(event_, stream); });
  }

  TANDEM_PER_BUILD void order_before(stream_handle stream) const {
    device::perform("wait for an event", [&] { return vendor::wait_for_event(stream, event_); });
  }

  void wait() const {
    device::perform("finish the work before an event", [&] { return vendor::finish_event(event_); });
    device::bound_cache();
  }

  void wait_without_throwing() const noexcept {
    device::try_without_throwing(device::relaxed([&] { return vendor::finish_event(event_); }));
  }

  /// Both must be done.
  std::chrono::duration<double, std::milli> since(const marker& start) const {
    float time = 0;
    device::perform("time two events", [&] { return TANDEM_RUNTIME(EventElapsedTime)(&time, start.event_, event_); });
    return std::chrono::duration<double, std::milli>(time);
  }

 private:
  int device_ = device::current_id();
  TANDEM_RUNTIME(Event_t) event_ = nullptr;
};

}  // namespace detail::device
TANDEM_NAMESPACE_END
