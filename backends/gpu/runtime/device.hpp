// The ground layer on a GPU: streams, memory and copies. Any C++ compiler can build it.
#pragma once

#include <tandem/backends/gpu/runtime/device_state.hpp>

#include <cstring>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

using stream_handle = TANDEM_RUNTIME(Stream_t);

inline int count() {
  int devices = 0;
  const status result = device::attempt([&] { return TANDEM_RUNTIME(GetDeviceCount)(&devices); });
  if (result == TANDEM_RUNTIME(ErrorNoDevice) || result == TANDEM_RUNTIME(ErrorInsufficientDriver)) return 0;
  device::check(result, "count the GPUs");
  return devices;
}

inline void choose(int id) {
  device::ask(("choose device " + std::to_string(id)).c_str(), [&] { return TANDEM_RUNTIME(SetDevice)(id); });
}

/// Any failure counts, since a launch can meet most. HIP also keeps a query's "not ready", which is none.
inline void check_last_error() {
  const status last = TANDEM_RUNTIME(GetLastError)();
  if (last == TANDEM_RUNTIME(Success) || last == TANDEM_RUNTIME(ErrorNotReady)) return;
  detail::throw_system_error({static_cast<int>(last), device::runtime_category()}, "cannot launch a kernel");
}

/// For code that files with different default streams share: a handle that means the same in all of them.
TANDEM_PER_BUILD inline stream_handle by_name(stream_handle stream) {
  return stream != stream_handle{} ? stream : vendor::default_stream();
}

TANDEM_PER_BUILD inline bool is_legacy(stream_handle stream) { return vendor::may_be_legacy(device::by_name(stream)); }

inline stream_handle create_stream() {
  stream_handle stream{};
  device::perform("create a stream",
                  [&] { return TANDEM_RUNTIME(StreamCreateWithFlags)(&stream, TANDEM_RUNTIME(StreamNonBlocking)); });
  return stream;
}

inline void destroy_stream(stream_handle stream, int owner) noexcept {
  const device_scope scope(owner);
  device::clean_up("destroy a stream", [&] { return TANDEM_RUNTIME(StreamDestroy)(stream); });
}

/// Throws for the legacy default stream while a blocking stream is captured: any use of it would spoil that capture.
[[gnu::noinline]] inline bool is_named_stream_capturing(stream_handle stream) {
  auto capture = TANDEM_RUNTIME(StreamCaptureStatusNone);
  const status result =
      device::attempt_without_throwing([&] { return TANDEM_RUNTIME(StreamIsCapturing)(stream, &capture); });
  if (result == TANDEM_RUNTIME(ErrorStreamCaptureImplicit)) {
    device::throw_failure(result,
                          "cannot use the default stream while a blocking stream is being captured; "
                          "capture a non-blocking one, such as a tandem::stream");
  }
  // Any other failure is reported by the work that follows.
  return result == TANDEM_RUNTIME(Success) && capture != TANDEM_RUNTIME(StreamCaptureStatusNone);
}

TANDEM_PER_BUILD inline bool is_capturing(stream_handle stream) {
  return device::is_named_stream_capturing(device::by_name(stream));
}

/// Comes before any work, which must not join another stream's capture.
TANDEM_PER_BUILD inline void refuse_implicit_capture(stream_handle stream) {
  if (vendor::may_be_legacy(stream)) device::is_capturing(stream);
}

/// For clean-up, which cannot be refused: a stream that follows the default one, if a capture has made that unusable.
TANDEM_PER_BUILD inline std::optional<stream_handle> substitute_for_default_stream() {
  auto capture = TANDEM_RUNTIME(StreamCaptureStatusNone);
  const status result = device::attempt_without_throwing(
      [&] { return TANDEM_RUNTIME(StreamIsCapturing)(device::by_name({}), &capture); });
  if (result != TANDEM_RUNTIME(ErrorStreamCaptureImplicit)) return std::nullopt;
  return TANDEM_RUNTIME(StreamPerThread);
}

[[noreturn, gnu::cold]] inline void refuse_in_graph(const char* cause) {
  device::throw_failure(TANDEM_RUNTIME(ErrorStreamCaptureUnsupported), cause);
}

/// Comes before work that ends in a wait, which would spoil the graph that is being captured.
[[gnu::noinline]] TANDEM_PER_BUILD inline void refuse_capture(stream_handle stream) {
  if (device::is_capturing(stream)) device::refuse_in_graph(cannot_wait_in_graph);
}

struct active_capture {
  capture_id id = 0;
  TANDEM_RUNTIME(Graph_t) graph = nullptr;
};

/// Zeros if `stream` is not being captured, or its capture is spoiled.
TANDEM_PER_BUILD inline active_capture capture_on(stream_handle stream) noexcept {
  auto state = TANDEM_RUNTIME(StreamCaptureStatusNone);
  active_capture found;
  if (!device::is_legacy(stream))
    device::try_without_throwing([&] { return vendor::query_capture(stream, &state, &found.id, &found.graph); });
  ++found.id;  // No runtime promises that its own is never 0.
  return state == TANDEM_RUNTIME(StreamCaptureStatusActive) ? found : active_capture{};
}

/// Follows a wait, which is when a pool would shrink.
inline void bound_cache() noexcept {
  if (scratch_cache::is_in_use && device::current_id_if_any() >= 0) device_state::current().bound_cache();
}

[[gnu::noinline]] TANDEM_PER_BUILD inline void wait(stream_handle stream) {
  device::perform("finish the work on the stream", [&] { return TANDEM_RUNTIME(StreamSynchronize)(stream); });
  device::bound_cache();
}

/// For destructors. A kernel's fault is not lost: every later call reports it.
TANDEM_PER_BUILD inline void wait_without_throwing(stream_handle stream) noexcept {
  device::try_without_throwing(device::relaxed([&] { return TANDEM_RUNTIME(StreamSynchronize)(stream); }));
  device::bound_cache();
}

/// Enqueues a copy between any two kinds of memory.
[[gnu::noinline]] TANDEM_PER_BUILD inline void copy_bytes(void* to, const void* from, std::size_t bytes,
                                                          stream_handle stream) {
  if (bytes == 0) return;
  device::refuse_implicit_capture(stream);
  device::perform("copy memory",
                  [&] { return TANDEM_RUNTIME(MemcpyAsync)(to, from, bytes, TANDEM_RUNTIME(MemcpyDefault), stream); });
}

[[gnu::noinline]] TANDEM_PER_BUILD inline void copy_and_wait(void* to, const void* from, std::size_t bytes,
                                                             stream_handle stream = {}) {
  device::refuse_capture(stream);
  if (bytes == 0) return device::wait(stream);
  // In one step, because what surrounds each call of the runtime is a tenth of the time of a short copy.
  device::perform("copy memory", [&] {
    const status result = TANDEM_RUNTIME(MemcpyAsync)(to, from, bytes, TANDEM_RUNTIME(MemcpyDefault), stream);
    return result == TANDEM_RUNTIME(Success) ? TANDEM_RUNTIME(StreamSynchronize)(stream) : result;
  });
  device::bound_cache();
}

/// The same into pageable memory. The runtime fills pinned memory 2 us sooner, so an idle workspace lends its own.
[[gnu::noinline]] TANDEM_PER_BUILD inline void read_back(void* to, const void* from, std::size_t bytes,
                                                         stream_handle stream) {
  const auto idle = bytes <= workspace::result_bytes ? device_state::current().take_idle_workspace() : nullptr;
  device::copy_and_wait(idle ? idle->result() : to, from, bytes, stream);
  if (idle) std::memcpy(to, idle->result(), bytes);
}

/// Enqueues setting device memory to zero.
[[gnu::noinline]] TANDEM_PER_BUILD inline void clear_bytes(void* block, std::size_t bytes, stream_handle stream) {
  if (bytes == 0) return;
  device::perform("clear memory", [&] { return TANDEM_RUNTIME(MemsetAsync)(block, 0, bytes, stream); });
}

[[gnu::cold, gnu::noinline]] inline void release_scratch() { device_state::current().release(); }

/// Runs `call`, which sets `block`. HIP's pools up to 6.1, and its graphs at least up to 6.3, report success with a
/// null block.
inline status try_to_allocate(void* const& block, const runtime_call& call) {
  const status result = device::attempt(device::relaxed(call));
  return result == TANDEM_RUNTIME(Success) && block == nullptr ? vendor::no_memory : result;
}

/// The `block` that `call` sets, if need be at a second try without the kept scratch.
[[gnu::noinline]] inline void* allocate_or_throw(void* const& block, std::size_t bytes, const char* kind,
                                                 const runtime_call& call) {
  status result = device::try_to_allocate(block, call);
  if (result == vendor::no_memory) {
    device::release_scratch();
    result = device::try_to_allocate(block, call);
  }
  if (result == vendor::no_memory) detail::throw_out_of_memory(bytes, kind);
  device::check(result, "allocate memory");
  return block;
}

/// For as long as it lives, what this thread allocates is a policy's own scratch for work on one stream.
class scratch_loan {
 public:
  TANDEM_PER_BUILD explicit scratch_loan(stream_handle stream)
      : stream_(device::by_name(stream)), outer_(std::exchange(innermost_, this)) {}
  scratch_loan(const scratch_loan&) = delete;
  scratch_loan& operator=(const scratch_loan&) = delete;
  ~scratch_loan() { innermost_ = outer_; }

  /// Such memory may be freed when the call returns, and a graph would go on using it.
  static void refuse_capture() {
    if (innermost_ == nullptr || !device::is_named_stream_capturing(innermost_->stream_)) return;
    device::refuse_in_graph(
        "cannot allocate a graph's scratch outside the graph; use a policy without an allocator, or a pool that has "
        "the memory already");
  }

 private:
  static inline thread_local const scratch_loan* innermost_ = nullptr;
  stream_handle stream_;
  const scratch_loan* outer_;
};

/// An aligned block within one allocation that `call(&start, bytes)` makes. Null for no bytes.
template <class Call>
void* allocate_with(std::size_t bytes, std::size_t alignment, const char* kind, Call call) {
  if (bytes == 0) return nullptr;
  scratch_loan::refuse_capture();
  const std::size_t padding = detail::padding_for(alignment);
  void* start = nullptr;
  device::allocate_or_throw(start, bytes, kind, [&] { return call(&start, bytes + padding); });
  return padding == 0 ? start : detail::align_up(start, alignment);
}

/// The start of `memory`, if `block` was aligned within it. The runtime knows, so no record is kept.
inline void* unaligned(void* block, const allocation& memory) noexcept {
  const auto address = reinterpret_cast<std::uintptr_t>(block);
  const std::uintptr_t skipped = address - memory.start;
  const std::uintptr_t alignment = address & -address;
  return skipped <= detail::padding_for(alignment) && skipped < address ? static_cast<char*>(block) - skipped : block;
}

/// Memory straight from the runtime. Null for no bytes.
[[gnu::noinline]] inline void* allocate(std::size_t bytes, memory_kind kind,
                                        std::size_t alignment = runtime_alignment) {
  return device::allocate_with(bytes, alignment, detail::name_of(kind), [kind](void** start, std::size_t padded) {
    if (kind == memory_kind::pinned) return vendor::allocate_pinned(start, padded);
    if (kind == memory_kind::device) return TANDEM_RUNTIME(Malloc)(start, padded);
    return TANDEM_RUNTIME(MallocManaged)(start, padded, TANDEM_RUNTIME(MemAttachGlobal));
  });
}

[[gnu::noinline]] inline void deallocate(void* block, memory_kind kind) noexcept {
  if (block == nullptr) return;
  const allocation memory = device::allocation_or_none(block);
  const owner_scope owner(memory);
  free_block{kind == memory_kind::pinned}(device::unaligned(block, memory));
}

/// A new block, which the cache counts as lent.
[[gnu::cold, gnu::noinline]] inline void* grow_cache(device_state& state, std::size_t bytes, capture_id capture = 0) {
  // A program that waits by its own means gives the cache no other moment to shrink.
  state.bound_cache();
  scratch_cache::blocks fresh(1);
  scratch_block& block = fresh.front();
  block.born_in = capture;
  void* start = nullptr;
  block.address = device::allocate_or_throw(start, bytes, "scratch", [&] {
    // The second try asks for no room to grow.
    block.bytes = block.bytes == 0 ? scratch_cache::roomy(bytes) : bytes;
    return TANDEM_RUNTIME(Malloc)(&start, block.bytes);
  });
  state.with_cache([&](scratch_cache& cache) { cache.adopt(fresh); });
  return block.address;
}

#if TANDEM_HAS_USER_OBJECTS
/// Gives a user's graph scratch that lasts as long as it does, or any clone, parent, instance or launch of it.
inline void tie_scratch_to(active_capture capture, scratch_cache& cache) {
  graph_scratch& scratch = cache.add_graph(0, nullptr);
  device::ask("give a graph its scratch", [&] {
    // The runtime calls this on a thread of its own, where no call of the runtime is allowed.
    const auto orphan = [](void* owned) { static_cast<graph_scratch*>(owned)->is_orphan = true; };
    TANDEM_RUNTIME(UserObject_t) object = nullptr;
    status result =
        TANDEM_RUNTIME(UserObjectCreate)(&object, &scratch, orphan, 1, TANDEM_RUNTIME(UserObjectNoDestructorSync));
    if (result != TANDEM_RUNTIME(Success)) return orphan(&scratch), result;
    result = TANDEM_RUNTIME(GraphRetainUserObject)(capture.graph, object, 1, TANDEM_RUNTIME(GraphUserObjectMove));
    if (result != TANDEM_RUNTIME(Success)) static_cast<void>(TANDEM_RUNTIME(UserObjectRelease)(object, 1));
    return result;
  });
  scratch.capture = capture.id;
}
#else
/// Where nothing else can be tied to a user's graph, its scratch is a node of it.
TANDEM_PER_BUILD inline void* allocate_as_node(device_state& state, std::size_t bytes, stream_handle stream) {
  if (!state.has_scratch_in_graphs()) {
    const std::string needs =
        vendor::graph_memory_needs + std::string(", or a policy with a pool that has the memory already");
    device::throw_failure(TANDEM_RUNTIME(ErrorStreamCaptureUnsupported),
                          "cannot capture a call that needs scratch, which takes ", needs.c_str());
  }
  state.expect_graph_memory();
  void* block = nullptr;
  const auto call = [&] { return TANDEM_RUNTIME(MallocAsync)(&block, bytes, stream); };
  device::check(device::try_to_allocate(block, call), "allocate memory");
  return block;
}
#endif

/// Scratch for the graph that is being captured on `stream`, to which it belongs once it is given back.
[[gnu::cold, gnu::noinline]] TANDEM_PER_BUILD inline void* allocate_in_graph(device_state& state, std::size_t bytes,
                                                                             stream_handle stream) {
  const active_capture capture = device::capture_on(stream);
  if (capture.id == 0) device::check(TANDEM_RUNTIME(ErrorStreamCaptureInvalidated), "allocate a graph's scratch");
  graph_scratch* graph = nullptr;
  void* idle = state.with_cache([&](scratch_cache& cache) {
#if TANDEM_HAS_USER_OBJECTS
    if (cache.find_graph(capture.id) == nullptr) device::tie_scratch_to(capture, cache);
#endif
    graph = cache.find_graph(capture.id);
    return graph != nullptr ? cache.lend_again(*graph, bytes, stream) : nullptr;
  });
#if !TANDEM_HAS_USER_OBJECTS
  if (graph == nullptr) return device::allocate_as_node(state, bytes, stream);
#endif
  return idle != nullptr ? idle : device::grow_cache(state, bytes, capture.id);
}

TANDEM_PER_BUILD inline void* allocate_from_cache(device_state& state, std::size_t bytes, stream_handle stream) {
  void* idle = state.with_cache([&](scratch_cache& cache) { return cache.lend(bytes, stream); });
  return idle != nullptr ? idle : device::grow_cache(state, bytes);
}

/// Device memory for work enqueued on `stream` from now on.
[[gnu::noinline]] TANDEM_PER_BUILD inline void* allocate_scratch(std::size_t bytes, stream_handle stream) {
  if (bytes == 0) return nullptr;
  const bool is_captured = device::is_capturing(stream);
  device_state& state = device_state::current();
  if (is_captured) return device::allocate_in_graph(state, bytes, device::by_name(stream));
  if (!state.uses_pool()) return device::allocate_from_cache(state, bytes, device::by_name(stream));
  const auto pool = state.pool();
  void* block = nullptr;
  return device::allocate_or_throw(block, bytes, "scratch",
                                   [&] { return TANDEM_RUNTIME(MallocFromPoolAsync)(&block, bytes, pool, stream); });
}

/// False if `block` goes back to a pool, or is a graph's node.
TANDEM_PER_BUILD inline bool return_to_cache(void* block, stream_handle stream) noexcept {
  if (!scratch_cache::is_in_use || device::current_id_if_any() < 0) return false;
  const capture_id capture = device::capture_on(stream).id;
  if (device_state::current().return_to_cache(block, device::by_name(stream), capture)) return true;
  const owner_scope owner(block);
  return device_state::current().return_to_cache(block, device::by_name(stream), capture);
}

/// Frees `block` for reuse once the work enqueued so far is done; `then_wait` leaves the stream idle.
[[gnu::noinline]] TANDEM_PER_BUILD inline void free_scratch(void* block, stream_handle stream,
                                                            bool then_wait) noexcept {
  if (block == nullptr) return;
  const bool is_cached = device::return_to_cache(block, stream);
  if (!is_cached) device::clean_up("free scratch", [&] { return TANDEM_RUNTIME(FreeAsync)(block, stream); });
  if (then_wait) device::wait_without_throwing(stream);
}

}  // namespace detail::device
TANDEM_NAMESPACE_END
