// Controls of the HIP simulator, which runs kernels on CPU fibers. It is not AMD hardware.
//
// All work runs when it is enqueued, one kernel at a time, so a missing wait goes unnoticed. Host code can read
// device memory, and a kernel any memory: only copies, fills and frees are checked against the allocations.
#pragma once

#include <cstddef>

struct ihipStream_t;

namespace hip_simulator {

namespace detail {
inline thread_local bool running_block = false;
}

/// Whether the caller is a thread of a kernel.
inline bool in_kernel() { return detail::running_block; }

/// Every byte of a fresh allocation, and of a value read from an inactive lane.
inline constexpr unsigned char poison = 0xA5;

/// Makes the `nth` allocation from now, of any kind, return `hipErrorOutOfMemory`. 1 is the next; 0 cancels.
void fail_allocation(std::size_t nth);

/// The same for the `nth` and every later one, until either function is called again.
void fail_allocations_from(std::size_t nth);

/// Makes the `nth` launch from now run nothing and leave `hipErrorLaunchFailure`. 1 is the next; 0 cancels.
void fail_launch(std::size_t nth);

/// Makes each call of this thread that succeeds clear the last error, as HIP does before version 7.
void set_success_clears_error(bool enabled);

/// Whether a requested failure has yet to happen.
bool failure_pending();

/// Allocations of any kind that have not been freed.
std::size_t live_allocations();

/// Allocations of any kind that have succeeded so far.
std::size_t allocation_count();

/// Kernels that have run so far.
std::size_t launch_count();

/// Kernels, copies and fills that `stream` has run so far. Null is the current device's default stream.
std::size_t work_count(ihipStream_t* stream);

/// Presents 0, 1 (the default) or 2 devices, and makes device 0 current in the calling thread.
void set_device_count(int count);

/// The device for which the byte at `pointer` was allocated, or -1 if HIP did not allocate it.
int device_of(const void* pointer);

/// Makes every other block dawdle at each barrier, so that its successor overtakes it. Slow; it exposes races.
void set_stragglers(bool enabled);

}  // namespace hip_simulator
