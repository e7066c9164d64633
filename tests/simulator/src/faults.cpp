// Errors: reporting them as each version does, and causing them on request.
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <hip_simulator.hpp>
#include <utility>

#include "runtime.hpp"

using namespace hip_simulator::detail;

namespace {

thread_local hipError_t last_error = hipSuccess;
std::atomic<int> presented_version{HIP_VERSION};

// Zero when no failure is wanted.
std::size_t allocations_until_failure = 0;
std::size_t launches_until_failure = 0;

bool memory_stays_short = false;
bool is_memory_short = false;

bool count_down(std::size_t& remaining) { return remaining != 0 && --remaining == 0; }

struct Description {
  const char* name;
  const char* text;
};

Description describe(hipError_t error) {
  switch (error) {
    case hipSuccess:
      return {"hipSuccess", "no error"};
    case hipErrorInvalidValue:
      return {"hipErrorInvalidValue", "invalid argument"};
    case hipErrorOutOfMemory:
      return {"hipErrorOutOfMemory", "out of memory"};
    case hipErrorDeinitialized:
      return {"hipErrorDeinitialized", "the runtime has shut down"};
    case hipErrorInvalidConfiguration:
      return {"hipErrorInvalidConfiguration", "invalid grid or block size"};
    case hipErrorInvalidMemcpyDirection:
      return {"hipErrorInvalidMemcpyDirection", "the copy's direction does not match its memory"};
    case hipErrorInsufficientDriver:
      return {"hipErrorInsufficientDriver", "the driver is too old"};
    case hipErrorNoDevice:
      return {"hipErrorNoDevice", "no device"};
    case hipErrorInvalidDevice:
      return {"hipErrorInvalidDevice", "no such device"};
    case hipErrorInvalidHandle:
      return {"hipErrorInvalidHandle", "no such stream or event on this device"};
    case hipErrorNotFound:
      return {"hipErrorNotFound", "no such allocation"};
    case hipErrorNotReady:
      return {"hipErrorNotReady", "work is still running"};
    case hipErrorLaunchFailure:
      return {"hipErrorLaunchFailure", "launch failure"};
    case hipErrorNotSupported:
      return {"hipErrorNotSupported", "not supported"};
    case hipErrorStreamCaptureUnsupported:
      return {"hipErrorStreamCaptureUnsupported", "not permitted during a capture"};
    case hipErrorStreamCaptureInvalidated:
      return {"hipErrorStreamCaptureInvalidated", "an earlier call spoiled the capture"};
    case hipErrorStreamCaptureImplicit:
      return {"hipErrorStreamCaptureImplicit", "the default stream would wait for a capture"};
    case hipErrorCapturedEvent:
      return {"hipErrorCapturedEvent", "the event's stream is being captured"};
    default:  // The simulator returns no other.
      return {"hipErrorUnknown", "unknown error"};
  }
}

}  // namespace

hipError_t hipGetLastError() { return std::exchange(last_error, hipSuccess); }
hipError_t hipPeekAtLastError() { return last_error; }
const char* hipGetErrorName(hipError_t error) { return describe(error).name; }
const char* hipGetErrorString(hipError_t error) { return describe(error).text; }

hipError_t hipRuntimeGetVersion(int* version) {
  *version = presented_version;
  return record(hipSuccess);
}

namespace hip_simulator {

bool detail::is_at_least(int major, int minor) { return presented_version >= major * 10'000'000 + minor * 100'000; }

void detail::die(const char* message) {
  std::fprintf(stderr, "HIP simulator: %s\n", message);
  std::abort();
}

hipError_t detail::record(hipError_t error) {
  if (!is_at_least(7, 0) || (error != hipSuccess && error != hipErrorNotReady)) last_error = error;
  return error;
}

bool detail::allocation_must_fail() {
  if (!count_down(allocations_until_failure)) return is_memory_short;
  is_memory_short = memory_stays_short;
  return true;
}

bool detail::launch_must_fail() { return count_down(launches_until_failure); }

void fail_allocation(std::size_t nth) {
  const std::lock_guard lock(runtime_mutex);
  allocations_until_failure = nth;
  memory_stays_short = is_memory_short = false;
}

void fail_allocations_from(std::size_t nth) {
  fail_allocation(nth);
  const std::lock_guard lock(runtime_mutex);
  memory_stays_short = true;
}

void fail_launch(std::size_t nth) {
  const std::lock_guard lock(runtime_mutex);
  launches_until_failure = nth;
}

void set_version(int version) { presented_version = version; }

bool failure_pending() {
  const std::lock_guard lock(runtime_mutex);
  return allocations_until_failure != 0 || launches_until_failure != 0;
}

}  // namespace hip_simulator
