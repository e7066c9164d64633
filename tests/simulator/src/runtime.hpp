// What the parts of the simulated runtime ask of each other.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <functional>
#include <mutex>

#include "unwatched.hpp"

namespace hip_simulator::detail {

inline constexpr int max_devices = 2;
inline constexpr int multiprocessors = 4;
inline constexpr int max_threads_per_block = 1024;
inline constexpr std::size_t bytes_per_device = std::size_t{8} << 30;

/// The one `State`. It is never destroyed, because programs call HIP from their own static destructors.
template <class State>
State& immortal() {
  static auto* const state = new State;
  return *state;
}

/// Ends the program, for a fault that HIP has no way to report.
[[noreturn]] void die(const char* message);

/// Keeps `error`, if it is one, as the calling thread's last error.
hipError_t record(hipError_t error);

/// Guards devices, streams, allocations and pools. It is not held while a kernel runs.
inline std::mutex runtime_mutex;

// The functions from here to `api_call` need `runtime_mutex`.

int device_count();
int current_device();

/// The device that owns `stream`, or -1 if there is no such stream.
int stream_device(hipStream_t stream);

/// Whether the legacy default stream of the current device waits for `stream`.
bool blocks_legacy_stream(hipStream_t stream);

/// Counts a kernel, copy or fill on `stream`, which must exist.
void count_work(hipStream_t stream);

/// If `stream` is being captured, keeps `work` for each launch of the graph, and returns true.
bool capture(hipStream_t stream, std::function<void()> work);

/// If `stream` is being captured, gives the graph the memory at `pointer`, to poison at each launch and free at last.
void capture_allocation(hipStream_t stream, void* pointer, std::size_t bytes);

bool is_captured(hipStream_t stream);

/// Spoils the captures that forbid this thread to allocate, free or wait, by CUDA's rules for the capture modes. True
/// if there was one.
bool spoil_strict_captures();

/// Spoils the captures that work on `stream` would depend on, as it is the legacy one. True if there was one.
bool spoil_implicit_captures(hipStream_t stream);

/// Spoils the capture on `stream`, or with null every capture, for a call that it forbids. True if there was one.
bool spoil_capture(hipStream_t stream);

/// Lets every pool shrink to its release threshold, as a wait does.
void release_pool_memory();

/// Counts an attempt, and says whether it is the one that was asked to fail.
bool allocation_must_fail();
bool launch_must_fail();

/// Runs the body of a HIP call: alone, only if there is a device, and with its error recorded.
template <class Body>
hipError_t api_call(Body body) {
  const Unwatched unwatched;
  const std::lock_guard lock(runtime_mutex);
  return record(device_count() == 0 ? hipErrorNoDevice : body());
}

/// An `api_call` that allocates, frees or waits.
template <class Body>
hipError_t unsafe_call(Body body) {
  return api_call([&] { return spoil_strict_captures() ? hipErrorStreamCaptureUnsupported : body(); });
}

/// An `api_call` that uses `stream`, which must exist.
template <class Body>
hipError_t stream_call(hipStream_t stream, Body body) {
  return api_call([&] {
    if (stream_device(stream) < 0) return hipErrorInvalidHandle;
    return spoil_implicit_captures(stream) ? hipErrorStreamCaptureImplicit : body();
  });
}

}  // namespace hip_simulator::detail
