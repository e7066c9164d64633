#pragma once

#include <tandem/execution/stream.hpp>

#if TANDEM_HAS_GPU
#include <tandem/backends/gpu/runtime/marker.hpp>
#endif

#include <chrono>
#include <memory>

TANDEM_NAMESPACE_BEGIN

/// A point in a stream's work, for the host or another stream to wait for. Until it is recorded, nothing waits for it.
/// It belongs to the device that is current when it is first recorded. No graph can hold one.
class event {
 public:
  /// Moves the event to the end of the work now on `stream`. Waits that were enqueued before keep the old point.
  TANDEM_PER_BUILD void record(native_stream stream) {
    refuse_capture(stream);
    if (marker_) return marker_->record(stream);
    auto marker = std::make_unique<detail::device::marker>(/*has_timing=*/true);
    marker->record(stream);
    marker_ = std::move(marker);
  }

  /// Returns once the work before the event is done.
  void synchronize() const {
    if (marker_) marker_->wait();
  }

  /// Makes later work on `stream` wait for the event, as `stream::wait` does, but for any handle.
  TANDEM_PER_BUILD void order_before(native_stream stream) const {
    refuse_capture(stream);
    if (marker_) marker_->order_before(stream);
  }

 private:
  friend std::chrono::duration<double, std::milli> elapsed(const event& start, const event& stop);

  TANDEM_PER_BUILD static void refuse_capture(native_stream stream) {
    if (detail::device::is_capturing(stream))
      detail::device::refuse_in_graph(
          "cannot use an event on a stream that is being captured; put it around the launch");
  }

  std::unique_ptr<detail::device::marker> marker_;
};

/// Waits for two events of one device, and returns the time from the first to the second.
inline std::chrono::duration<double, std::milli> elapsed(const event& start, const event& stop) {
  if (!start.marker_ || !stop.marker_)
    throw std::invalid_argument(detail::error_message("an event was never recorded", "elapsed"));
  start.synchronize();
  stop.synchronize();
  return stop.marker_->since(*start.marker_);
}

TANDEM_NAMESPACE_END
