// Stream-ordered scratch from plain allocations and events: for graphs, and for a device whose pools are not used.
#pragma once

#include <tandem/backends/gpu/runtime/runtime_call.hpp>

#include <algorithm>
#include <atomic>
#include <list>
#include <utility>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

using capture_id = unsigned long long;

/// One allocation, and an event that follows the last work on it.
class scratch_block {
 public:
  scratch_block() {
    device::perform("create an event", [&] { return vendor::create_event(&event_); });
  }
  scratch_block(const scratch_block&) = delete;
  scratch_block& operator=(const scratch_block&) = delete;

  /// Waits for the whole device, as any free does.
  [[gnu::noinline]] ~scratch_block() {
    if (event_ == nullptr) return;
    if (address != nullptr) device::clean_up("free scratch", [&] { return TANDEM_RUNTIME(Free)(address); });
    device::clean_up("destroy an event", [&] { return TANDEM_RUNTIME(EventDestroy)(event_); });
  }

  /// Lets go of what a device reset has freed, and what may be someone else's by now.
  void abandon() { event_ = nullptr; }

  /// Notes that the block is free after the work now on `stream`; if that is unusable, only for a release. False during
  /// a capture, whose graph may go on using the block.
  [[gnu::noinline]] TANDEM_PER_BUILD bool retire(TANDEM_RUNTIME(Stream_t) stream) noexcept {
    const auto succeeds = [](const runtime_call& call) {
      return device::attempt_without_throwing(device::relaxed(call)) == TANDEM_RUNTIME(Success);
    };
    auto capture = TANDEM_RUNTIME(StreamCaptureStatusNone);
    is_reusable_ = succeeds([&] { return TANDEM_RUNTIME(StreamIsCapturing)(stream, &capture); }) &&
                   capture == TANDEM_RUNTIME(StreamCaptureStatusNone) &&
                   succeeds([&] { return vendor::identify_stream(stream, &stream_id_); }) &&
                   succeeds([&] { return vendor::record_event(event_, stream); });
    return capture != TANDEM_RUNTIME(StreamCaptureStatusActive);
  }

  /// The same within a graph. Unless `stream` is known to keep its work in order, the event joins the capture.
  TANDEM_PER_BUILD void retire_in_graph(TANDEM_RUNTIME(Stream_t) stream, bool is_in_order) noexcept {
    captured_on_ = stream;
    is_reusable_ = is_in_order || device::attempt_without_throwing(
                                      [&] { return vendor::record_event(event_, stream); }) == TANDEM_RUNTIME(Success);
  }

  bool was_captured_on(TANDEM_RUNTIME(Stream_t) stream) const { return is_reusable_ && captured_on_ == stream; }

  bool was_last_on(vendor::stream_id id) const { return is_reusable_ && stream_id_ == id; }

  /// Whether the last work is known to be done.
  bool is_finished() const noexcept {
    bool is_done = false;
    if (is_reusable_) {
      device::try_without_throwing(device::relaxed([&] {
        const status result = vendor::query_event(event_);
        is_done = result == TANDEM_RUNTIME(Success);
        // Not every runtime keeps this answer as its last error, and any other error there is the caller's.
        if (result != TANDEM_RUNTIME(ErrorNotReady)) return result;
        if (TANDEM_RUNTIME(PeekAtLastError)() == result) device::forget_last_error();
        return TANDEM_RUNTIME(Success);
      }));
    }
    return is_done;
  }

  /// It delays only a stream that has the id of a destroyed one. The legacy stream is never destroyed.
  TANDEM_PER_BUILD void order_before(TANDEM_RUNTIME(Stream_t) stream) const {
    if (vendor::may_be_legacy(stream)) return;
    device::perform("reuse scratch", [&] { return vendor::wait_for_event(stream, event_); });
  }

  void* address = nullptr;
  std::size_t bytes = 0;
  capture_id born_in = 0;

 private:
  TANDEM_RUNTIME(Event_t) event_ = nullptr;
  vendor::stream_id stream_id_{};
  TANDEM_RUNTIME(Stream_t) captured_on_ = nullptr;
  bool is_reusable_ = false;
};

/// The blocks that were given back during one capture, and so belong to its graph.
struct graph_scratch {
  capture_id capture = 0;
  TANDEM_RUNTIME(Stream_t) own_stream = nullptr;  // That of a `tandem::graph`. Null for a capture of the user's.
  std::list<scratch_block> blocks;
  std::atomic<bool> is_orphan{false};  // Set, on any thread, once the graph, its copies and their launches are gone.
};

/// The blocks of one device. Its owner locks it, and destroys the blocks that it gives up after unlocking, since that
/// waits.
class scratch_cache {
 public:
  using blocks = std::list<scratch_block>;

  /// Whether any device has used its cache, so that a program whose devices have pools pays for none.
  static inline std::atomic<bool> is_in_use{false};

  /// The size to allocate, up to an eighth more, so that a range which grows does not need a new block each time.
  static std::size_t roomy(std::size_t bytes) {
    std::size_t step = 4096;
    while (step <= bytes / 16) step *= 2;
    return std::max(bytes, (bytes + step - 1) / step * step);
  }

  /// An idle block that work on `stream` can use without waiting for another stream, or null.
  TANDEM_PER_BUILD void* lend(std::size_t bytes, TANDEM_RUNTIME(Stream_t) stream) {
    vendor::stream_id id{};
    device::perform("identify the stream", [&] { return vendor::identify_stream(stream, &id); });
    auto found = smallest_for(idle_, bytes, [&](const scratch_block& block) { return block.was_last_on(id); });
    if (found != idle_.end()) {
      found->order_before(stream);
    } else {
      found = smallest_for(idle_, bytes, [](const scratch_block& block) { return block.is_finished(); });
      if (found == idle_.end()) return nullptr;
    }
    idle_bytes_ -= found->bytes;
    lent_.splice(lent_.begin(), idle_, found);
    return found->address;
  }

  /// Takes over blocks that are in use.
  void adopt(blocks& lent) {
    is_in_use = true;
    lent_.splice(lent_.begin(), lent);
  }

  graph_scratch& add_graph(capture_id capture, TANDEM_RUNTIME(Stream_t) own_stream) {
    is_in_use = true;
    graph_scratch& graph = graphs_.emplace_front();
    graph.capture = capture;
    graph.own_stream = own_stream;
    return graph;
  }

  /// Null if no graph was added for `capture`, as for 0.
  graph_scratch* find_graph(capture_id capture) {
    if (capture == 0) return nullptr;
    const auto found = std::find_if(graphs_.begin(), graphs_.end(),
                                    [&](const graph_scratch& graph) { return graph.capture == capture; });
    return found != graphs_.end() ? &*found : nullptr;
  }

  /// A block that the graph's earlier work on `stream` is done with, or null. One from before the capture is never
  /// lent, as each launch may read what it holds.
  TANDEM_PER_BUILD void* lend_again(graph_scratch& graph, std::size_t bytes, TANDEM_RUNTIME(Stream_t) stream) {
    const auto found = smallest_for(graph.blocks, bytes, [&](const scratch_block& block) {
      return block.born_in == graph.capture && block.was_captured_on(stream);
    });
    if (found == graph.blocks.end()) return nullptr;
    if (stream != graph.own_stream) found->order_before(stream);
    lent_.splice(lent_.begin(), graph.blocks, found);
    return found->address;
  }

  /// False if the block at `address` is not the cache's to take. `capture` is that on `stream`, or 0.
  TANDEM_PER_BUILD bool take_back(void* address, TANDEM_RUNTIME(Stream_t) stream, capture_id capture) noexcept {
    const auto found =
        std::find_if(lent_.begin(), lent_.end(), [&](const scratch_block& block) { return block.address == address; });
    graph_scratch* graph = find_graph(capture);
    if (found == lent_.end())
      return graph != nullptr && graph->own_stream != nullptr && take_from_pool(*graph, address);
    if (graph != nullptr) {
      found->retire_in_graph(stream, stream == graph->own_stream);
      graph->blocks.splice(graph->blocks.begin(), lent_, found);
      return true;
    }
    if (!found->retire(stream)) {
      std::fputs("tandem: cannot free scratch during a capture that began after its allocation\n", stderr);
      return true;
    }
    idle_bytes_ += found->bytes;
    idle_.splice(idle_.begin(), lent_, found);
    return true;
  }

  std::size_t idle_bytes() const { return idle_bytes_; }
  bool has_lent() const { return !lent_.empty(); }

  /// Keeps the newest finished blocks that fit in `limit`, and gives up the other finished ones.
  blocks shed(std::size_t limit) noexcept {
    blocks surplus;
    for (auto next = idle_.begin(); next != idle_.end();) {
      const auto block = next++;
      if (!block->is_finished()) continue;
      if (block->bytes <= limit) {
        limit -= block->bytes;
      } else {
        idle_bytes_ -= block->bytes;
        surplus.splice(surplus.end(), idle_, block);
      }
    }
    return surplus;
  }

  bool has_orphans() const {
    return std::any_of(graphs_.begin(), graphs_.end(),
                       [](const graph_scratch& graph) -> bool { return graph.is_orphan; });
  }

  /// Gives up the blocks of graphs that are gone.
  blocks shed_orphans() noexcept {
    blocks surplus;
    graphs_.remove_if([&](graph_scratch& graph) {
      if (!graph.is_orphan) return false;
      surplus.splice(surplus.end(), graph.blocks);
      return true;
    });
    return surplus;
  }

  /// Gives up every idle block, finished or not.
  blocks shed_all() {
    idle_bytes_ = 0;
    return std::exchange(idle_, {});
  }

  /// Follows a device reset.
  [[gnu::cold, gnu::noinline]] void abandon() {
    idle_.splice(idle_.end(), lent_);
    for (graph_scratch& graph : graphs_) idle_.splice(idle_.end(), graph.blocks);
    for (scratch_block& lost : shed_all()) lost.abandon();
  }

 private:
  /// A pool's block from before the capture cannot be freed within it.
  static bool take_from_pool(graph_scratch& graph, void* address) noexcept try {
    graph.blocks.emplace_front().address = address;
    return true;
  } catch (const std::exception&) {
    return false;
  }

  /// A block of more than twice the size is left for a larger request.
  template <class Predicate>
  static blocks::iterator smallest_for(blocks& idle, std::size_t bytes, Predicate is_free) {
    auto best = idle.end();
    const std::size_t usual = roomy(bytes);
    for (auto block = idle.begin(); block != idle.end(); ++block) {
      const bool fits = block->bytes >= bytes && block->bytes / 2 <= usual;
      if (fits && (best == idle.end() || block->bytes < best->bytes) && is_free(*block)) best = block;
    }
    return best;
  }

  blocks idle_;  // The newest first.
  blocks lent_;
  std::list<graph_scratch> graphs_;
  std::size_t idle_bytes_ = 0;
};

}  // namespace detail::device
TANDEM_NAMESPACE_END
