#pragma once

#include <tandem/backends/gpu/runtime/marker.hpp>

#include <functional>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

/// The work of a `graph`: an instance of what a capture found, and its scratch.
class recorded_work {
 public:
  TANDEM_PER_BUILD recorded_work(stream_handle stream, const std::function<void()>& work) : recorded_work() {
    // The graph may take over scratch that earlier work still uses.
    last_use_.record(stream);
    is_used_ = true;
    // In this mode a call that no graph can hold is an error, but not on other threads.
    device::ask("begin a capture", [&] {
      return TANDEM_RUNTIME(StreamBeginCapture)(stream, TANDEM_RUNTIME(StreamCaptureModeThreadLocal));
    });
    const auto end_capture = [&] { return TANDEM_RUNTIME(StreamEndCapture)(stream, &graph_); };
    try {
      const capture_id id = device::capture_on(stream).id;
      scratch_ = device_state::current().with_cache([&](scratch_cache& cache) { return &cache.add_graph(id, stream); });
      work();
    } catch (...) {
      device::try_without_throwing(end_capture);
      throw;
    }
    device::ask("end the capture", end_capture);
    device::perform("instantiate a graph", [&] { return vendor::instantiate(&instance_, graph_); });
  }
  recorded_work(const recorded_work&) = delete;
  recorded_work& operator=(const recorded_work&) = delete;

  /// Not every version of HIP keeps an instance alive for its launches, so this waits for them.
  ~recorded_work() {
    const device_scope scope(device_);
    if (is_used_) last_use_.wait_without_throwing();
    if (instance_ != nullptr)
      device::clean_up("destroy a graph", [&] { return TANDEM_RUNTIME(GraphExecDestroy)(instance_); });
    if (graph_ != nullptr) device::clean_up("destroy a graph", [&] { return TANDEM_RUNTIME(GraphDestroy)(graph_); });
    if (scratch_ != nullptr) scratch_->is_orphan = true;
    device::bound_cache();
  }

  /// Launches share the scratch, so each follows the one before.
  TANDEM_PER_BUILD void launch(stream_handle stream) {
    const std::lock_guard lock(mutex_);
    last_use_.order_before(stream);
    device::perform("launch a graph", [&] { return TANDEM_RUNTIME(GraphLaunch)(instance_, stream); });
    last_use_.record(stream);
  }

 private:
  /// Once this has run, an exception from the other constructor runs the destructor.
  recorded_work() = default;

  int device_ = device::current_id();
  std::mutex mutex_;
  marker last_use_{false};
  bool is_used_ = false;
  graph_scratch* scratch_ = nullptr;
  TANDEM_RUNTIME(Graph_t) graph_ = nullptr;
  TANDEM_RUNTIME(GraphExec_t) instance_ = nullptr;
};

}  // namespace detail::device
TANDEM_NAMESPACE_END
