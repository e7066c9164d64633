// The ground layer on a GPU: streams, memory and copies. Any C++ compiler can build it.
#pragma once

#include <tandem/backends/gpu/device_state.hpp>
#include <tandem/execution/memory_kind.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

using stream_handle = TANDEM_RUNTIME(Stream_t);

inline stream_handle create_stream() {
  stream_handle stream{};
  device::check(TANDEM_RUNTIME(StreamCreateWithFlags)(&stream, TANDEM_RUNTIME(StreamNonBlocking)), "create a stream");
  return stream;
}

inline void destroy_stream(stream_handle stream) noexcept { device::ignore(TANDEM_RUNTIME(StreamDestroy)(stream)); }

inline bool is_capturing(stream_handle stream) {
  auto capture = TANDEM_RUNTIME(StreamCaptureStatusNone);
  const status result = TANDEM_RUNTIME(StreamIsCapturing)(stream, &capture);
  // Any other failure is reported by the work that follows.
  device::ignore(result);
  return result == TANDEM_RUNTIME(ErrorStreamCaptureImplicit) ||
         (result == TANDEM_RUNTIME(Success) && capture != TANDEM_RUNTIME(StreamCaptureStatusNone));
}

/// Comes before work that ends in a wait, which would spoil the graph that is being captured.
inline void refuse_capture(stream_handle stream) {
  if (!device::is_capturing(stream)) return;
  throw system_error(static_cast<int>(TANDEM_RUNTIME(ErrorStreamCaptureUnsupported)), device::runtime_category(),
                     detail::error_message("cannot wait for a stream that is being captured; use the policy "
                                           "device_nosync, or tandem::enqueue for a call that returns a result"));
}

inline void wait(stream_handle stream) {
  device::check(TANDEM_RUNTIME(StreamSynchronize)(stream), "finish the work on the stream");
}

/// Enqueues a copy between any two kinds of memory.
inline void copy_bytes(void* to, const void* from, std::size_t bytes, stream_handle stream) {
  if (bytes == 0) return;
  device::check(TANDEM_RUNTIME(MemcpyAsync)(to, from, bytes, TANDEM_RUNTIME(MemcpyDefault), stream), "copy memory");
}

inline void copy_and_wait(void* to, const void* from, std::size_t bytes, stream_handle stream = {}) {
  device::refuse_capture(stream);
  device::copy_bytes(to, from, bytes, stream);
  device::wait(stream);
}

/// Enqueues setting device memory to zero.
inline void clear_bytes(void* block, std::size_t bytes, stream_handle stream) {
  if (bytes != 0) device::check(TANDEM_RUNTIME(MemsetAsync)(block, 0, bytes, stream), "clear memory");
}

inline void release_scratch() { device_state::current().release(); }

/// Runs `attempt`, which returns a status, and once more without the kept scratch if memory was short.
template <class Attempt>
void allocate_or_throw(std::size_t bytes, const char* kind, Attempt attempt) {
  status result = attempt();
  if (result == vendor::no_memory) {
    device::release_scratch();
    result = attempt();
  }
  if (result == vendor::no_memory) {
    device::forget_last_error();
    detail::throw_out_of_memory(bytes, kind);
  }
  device::check(result, "allocate memory");
}

/// Memory straight from the runtime, aligned to 256 bytes. Null for no bytes.
inline void* allocate(std::size_t bytes, memory_kind kind) {
  void* block = nullptr;
  if (bytes == 0) return block;
  device::allocate_or_throw(bytes, detail::name_of(kind), [&] {
    if (kind == memory_kind::pinned) return vendor::allocate_pinned(&block, bytes);
    if (kind == memory_kind::device) return TANDEM_RUNTIME(Malloc)(&block, bytes);
    return TANDEM_RUNTIME(MallocManaged)(&block, bytes, TANDEM_RUNTIME(MemAttachGlobal));
  });
  return block;
}

inline void deallocate(void* block, memory_kind kind) noexcept {
  if (block == nullptr) return;
  device::ignore(kind == memory_kind::pinned ? vendor::free_pinned(block) : TANDEM_RUNTIME(Free)(block));
}

/// Pooled device memory, for work enqueued on `stream` from now on.
inline void* allocate_scratch(std::size_t bytes, stream_handle stream) {
  void* block = nullptr;
  if (bytes == 0) return block;
  if (device::is_capturing(stream)) {
    // A graph owns its memory, and a capture forbids creating the pool.
    device::check(TANDEM_RUNTIME(MallocAsync)(&block, bytes, stream), "allocate memory");
    return block;
  }
  const auto pool = device_state::current().pool();
  device::allocate_or_throw(bytes, "scratch",
                            [&] { return TANDEM_RUNTIME(MallocFromPoolAsync)(&block, bytes, pool, stream); });
  return block;
}

/// Returns `block` to the pool once the work enqueued so far is done; `then_wait` leaves the stream idle.
inline void free_scratch(void* block, stream_handle stream, bool then_wait) noexcept {
  if (block == nullptr) return;
  device::ignore(TANDEM_RUNTIME(FreeAsync)(block, stream));
  if (then_wait) device::ignore(TANDEM_RUNTIME(StreamSynchronize)(stream));
}

}  // namespace detail::device
TANDEM_NAMESPACE_END
