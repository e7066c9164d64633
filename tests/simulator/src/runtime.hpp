// What the parts of the simulated runtime ask of each other.
#pragma once

#include <hip/hip_runtime_api.h>

#include <atomic>
#include <cstddef>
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

/// Whether the simulator behaves as this version of HIP or a later one.
bool is_at_least(int major, int minor);

/// A number that no other thread ever has. It lasts through the destructors of thread_local objects.
inline int thread_number() {
  static std::atomic<int> threads{0};
  thread_local const int number = threads++;
  return number;
}

/// Guards devices, streams, allocations and pools. It is not held while work runs.
inline std::mutex runtime_mutex;

// The functions from here to `api_call` need `runtime_mutex`.

int device_count();
int current_device();

/// Spoils the captures that forbid this thread to allocate, free or wait, by CUDA's rules for the capture modes. True
/// if there was one.
bool spoil_strict_captures();

/// Lets every pool shrink to its release threshold, as a wait does.
void release_pool_memory();

/// Counts an attempt, and says whether it is the one that was asked to fail.
bool allocation_must_fail();
bool launch_must_fail();

/// Runs the body of a HIP call: alone until it waits, only if there is a device, and with its error recorded.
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

}  // namespace hip_simulator::detail
