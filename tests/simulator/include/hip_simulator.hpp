// Controls of the HIP simulator, which runs kernels on CPU fibers. It is not AMD hardware.
//
// Work runs only once a wait needs it, or a query has asked for it ten times, and one kernel at a time. Streams take
// turns in an order drawn from HIP_SIMULATOR_SEED, by default 1. Host code that touches device memory faults, where the
// CPU has protection keys. A kernel can touch any memory: only copies, fills and frees are checked.
#pragma once

#include <cstddef>

struct ihipStream_t;

namespace hip_simulator {

namespace detail {
inline thread_local bool running_block = false;
}

/// Whether the caller is a thread of a kernel.
inline bool in_kernel() { return detail::running_block; }

/// Every byte of a fresh allocation, up to its first 64 MiB, and of a value read from an inactive lane.
inline constexpr unsigned char poison = 0xA5;

/// Makes the `nth` allocation from now, of any kind, fail. 1 is the next; 0 cancels. As in HIP, one in a capture, or
/// from a pool of an old version, then returns success and a null pointer.
void fail_allocation(std::size_t nth);

/// The same for the `nth` and every later one, until either function is called again.
void fail_allocations_from(std::size_t nth);

/// Makes the `nth` launch from now run nothing and leave `hipErrorLaunchFailure`. 1 is the next; 0 cancels.
void fail_launch(std::size_t nth);

/// Behaves from now on as this version of HIP, which is written as `HIP_VERSION` is.
void set_version(int version);

/// Starts the order in which streams take turns afresh.
void set_seed(unsigned seed);

/// Whether host code that touches device memory faults on this machine.
bool guards_device_memory();

/// Whether a requested failure has yet to happen.
bool failure_pending();

/// Allocations of any kind that have not been freed.
std::size_t live_allocations();

/// Allocations of any kind that have succeeded so far.
std::size_t allocation_count();

/// Kernels that have run so far.
std::size_t launch_count();

/// Kernels, copies and fills enqueued on `stream` so far. Null is the current device's default stream.
std::size_t work_count(ihipStream_t* stream);

/// Presents 0, 1 (the default) or 2 devices, and makes device 0 current in the calling thread.
void set_device_count(int count);

/// The device for which the byte at `pointer` was allocated, or -1 if HIP did not allocate it.
int device_of(const void* pointer);

/// Makes every other block dawdle at each barrier, so that its successor overtakes it. Slow; it exposes races.
void set_stragglers(bool enabled);

}  // namespace hip_simulator
