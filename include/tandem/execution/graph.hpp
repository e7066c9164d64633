#pragma once

#include <tandem/execution/stream.hpp>

#if TANDEM_HAS_GPU
#include <tandem/backends/gpu/runtime/recorded_work.hpp>
#endif

#include <functional>
#include <memory>

TANDEM_NAMESPACE_BEGIN

/// Calls that are recorded once, and run any number of times. It owns their scratch, and its destructor waits for its
/// launches.
class graph {
 public:
  /// Holds no work, as after a move.
  graph() = default;

  /// Calls `work()` once, and records the calls that it makes on `stream` without running them. Their arguments are
  /// frozen, and one that would wait throws. After an exception, the stream is usable and nothing has run on it.
  template <class Work>
  TANDEM_PER_BUILD graph(native_stream stream, Work&& work) {
    static_assert(detail::is_device_apart || std::is_void_v<Work>,
                  "tandem::graph: Thrust's CPU systems record nothing; define TANDEM_BACKEND_HOST instead of "
                  "THRUST_DEVICE_SYSTEM");
    if (detail::device::is_legacy(stream))
      detail::device::refuse_in_graph("cannot record a graph on the default stream; use a tandem::stream");
    if (detail::device::is_capturing(stream))
      detail::device::refuse_in_graph("cannot record a graph on a stream that is being captured");
    work_ = std::make_unique<detail::device::recorded_work>(stream, [&] { work(); });
  }

  /// Enqueues the recorded calls on `stream`, which may be any of the same device, behind this graph's earlier
  /// launches.
  TANDEM_PER_BUILD void launch(native_stream stream) const {
    if (!work_)
      throw std::invalid_argument(
          detail::error_message("cannot launch a graph that was never recorded, or was moved from"));
    if (detail::device::is_capturing(stream))
      detail::device::refuse_in_graph(
          "cannot launch a graph on a stream that is being captured; record its calls again");
    work_->launch(stream);
  }

 private:
  std::unique_ptr<detail::device::recorded_work> work_;
};

TANDEM_NAMESPACE_END
