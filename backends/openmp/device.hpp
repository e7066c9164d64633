// The ground layer where the device is the CPU: the names of gpu/runtime/, over host memory. Work runs at once, unless
// a graph records it.
#pragma once

#include <tandem/execution/alignment.hpp>
#include <tandem/execution/memory_kind.hpp>
#include <tandem/utility/error.hpp>

#ifdef TANDEM_CHECKED
#include <tandem/backends/openmp/allocations.hpp>
#endif

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

using stream_handle = void*;

inline const std::error_category& runtime_category() { return std::generic_category(); }

inline int count() { return 1; }
inline int current_id() { return 0; }
inline void check_last_error() {}

inline void choose(int id) {
  if (id == 0) return;
  throw system_error(std::make_error_code(std::errc::no_such_device),
                     detail::error_message("cannot choose device " + std::to_string(id)));
}

inline stream_handle by_name(stream_handle stream) { return stream; }
inline bool is_legacy(stream_handle stream) { return stream == nullptr; }

/// The address only tells streams apart.
inline stream_handle create_stream() { return new char; }
inline void destroy_stream(stream_handle stream, int) noexcept { delete static_cast<char*>(stream); }

/// What a graph holds: the steps that it runs, and the scratch that they use.
struct recording {
  std::vector<std::shared_ptr<void>> scratch;
  std::vector<std::function<void()>> steps;
};

/// The streams that are being recorded.
class recorder {
 public:
  recorder(stream_handle stream, recording& into) : stream_(stream), into_(into) {
    const std::lock_guard lock(mutex_);
    next_ = first_.exchange(this);
  }
  recorder(const recorder&) = delete;
  recorder& operator=(const recorder&) = delete;
  ~recorder() {
    const std::lock_guard lock(mutex_);
    std::atomic<recorder*>* link = &first_;
    while (*link != this) link = &link->load()->next_;
    *link = next_.load();
  }

  /// Calls `use(recording)` under the lock, or returns false if `stream` has none.
  template <class Use>
  static bool with(stream_handle stream, Use use) {
    if (first_ == nullptr) return false;
    const std::lock_guard lock(mutex_);
    for (recorder* each = first_; each != nullptr; each = each->next_) {
      if (each->stream_ == stream) return use(each->into_), true;
    }
    return false;
  }

 private:
  static inline std::mutex mutex_;
  static inline std::atomic<recorder*> first_{nullptr};
  std::atomic<recorder*> next_{nullptr};
  stream_handle stream_;
  recording& into_;
};

inline bool is_capturing(stream_handle stream) {
  return recorder::with(stream, [](recording&) {});
}

[[noreturn, gnu::cold]] inline void refuse_in_graph(const char* cause) {
  detail::throw_system_error(std::make_error_code(std::errc::operation_not_permitted), cause);
}

/// Comes before work that ends in a wait, which no graph can hold.
inline void refuse_capture(stream_handle stream) {
  if (device::is_capturing(stream)) device::refuse_in_graph(cannot_wait_in_graph);
}

/// Appends `step` to the stream's recording, or else runs it now.
inline void record(stream_handle stream, std::function<void()> step) {
  if (!recorder::with(stream, [&](recording& graph) { graph.steps.push_back(std::move(step)); })) step();
}

inline void wait(stream_handle) {}

inline void copy_bytes(void* to, const void* from, std::size_t bytes, stream_handle stream) {
  if (bytes != 0) device::record(stream, [=] { std::memmove(to, from, bytes); });
}

inline void copy_and_wait(void* to, const void* from, std::size_t bytes, stream_handle stream = {}) {
  device::refuse_capture(stream);
  if (bytes != 0) std::memmove(to, from, bytes);
}

inline void clear_bytes(void* block, std::size_t bytes, stream_handle stream) {
  if (bytes != 0) device::record(stream, [=] { std::memset(block, 0, bytes); });
}

inline void release_scratch() {}

/// There is only one device.
using owner_scope = const void*;

inline std::optional<stream_handle> substitute_for_default_stream() { return std::nullopt; }

/// A graph takes no scratch from a policy's allocator.
using scratch_loan = stream_handle;

/// Linux's `madvise`, without its header, whose macros would clash with a program's names, as `MAP_TYPE` does.
int advise_linux(void* start, std::size_t bytes, int advice) __asm__("madvise");

/// Pages of a GPU's size spare a long block most of its faults, and scattered reads their misses in the TLB.
inline void ask_for_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t page_bytes = 2 << 20;
  constexpr int huge_pages = 14;  // MADV_HUGEPAGE
  if (bytes >= 2 * page_bytes) advise_linux(detail::align_up(block, page_bytes), bytes - page_bytes, huge_pages);
#endif
}

inline void* allocate(std::size_t bytes, memory_kind kind, std::size_t alignment = runtime_alignment) {
  if (bytes == 0) return nullptr;
  void* block = detail::allocate_on_heap(bytes, alignment > runtime_alignment ? alignment : runtime_alignment);
  if (block == nullptr) detail::throw_out_of_memory(bytes, detail::name_of(kind));
  device::ask_for_huge_pages(block, bytes);
#ifdef TANDEM_CHECKED
  allocations::all().add(block, bytes, kind);
#endif
  return block;
}

inline void deallocate(void* block, memory_kind) noexcept {
#ifdef TANDEM_CHECKED
  allocations::all().remove(block);
#endif
  ::free(block);
}

inline void* allocate_scratch(std::size_t bytes, stream_handle) { return device::allocate(bytes, memory_kind::device); }

/// During a recording, `block` becomes the graph's.
inline void free_scratch(void* block, stream_handle stream, bool) noexcept {
  const auto release = [](void* owned) { device::deallocate(owned, memory_kind::device); };
  if (!recorder::with(stream, [&](recording& graph) { graph.scratch.emplace_back(block, release); })) release(block);
}

/// An event. All work before it is done when it is recorded.
class marker {
 public:
  explicit marker(bool /*has_timing*/) {}
  void record(stream_handle) { time_ = std::chrono::steady_clock::now(); }
  void order_before(stream_handle) const {}
  void wait() const {}
  std::chrono::duration<double, std::milli> since(const marker& start) const { return time_ - start.time_; }

 private:
  std::chrono::steady_clock::time_point time_;
};

/// The work of a `graph`.
class recorded_work {
 public:
  recorded_work(stream_handle stream, const std::function<void()>& work) {
    const recorder scope(stream, recording_);
    work();
  }

  void launch(stream_handle) {
    const std::lock_guard lock(mutex_);
    for (const auto& step : recording_.steps) step();
  }

 private:
  std::mutex mutex_;
  recording recording_;
};

}  // namespace detail::device
TANDEM_NAMESPACE_END
