// Launching: the blocks of a grid are shared out among one OS thread per multiprocessor.
#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <hip_simulator.hpp>
#include <memory>
#include <numeric>
#include <thread>

#include "block.hpp"
#include "pages.hpp"
#include "streams.hpp"

namespace hip_simulator {
namespace detail {
namespace {

std::atomic<std::size_t> kernels_run{0};
std::atomic<bool> stragglers{false};

// Every kernel's shared memory is thread_local, and glibc takes that out of each new thread's stack.
[[gnu::constructor]] void enlarge_thread_stacks() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{128} << 20);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

// From ROCm 6 on, rocPRIM counts on a Radeon's blocks starting in order. They still overtake each other afterwards.
constexpr bool starts_in_order = HIP_VERSION_MAJOR >= 6 && HIP_SIMULATOR_WAVEFRONT == 32;

class Grid {
 public:
  Grid(Kernel kernel, dim3 size, dim3 block_size)
      : kernel_(kernel),
        size_(size),
        block_size_(block_size),
        block_count_(std::uint64_t{size.x} * size.y * size.z),
        stride_(block_count_ * 5 / 8) {
    while (std::gcd(stride_, block_count_) != 1) ++stride_;
  }

  std::uint64_t block_count() const { return block_count_; }

  /// Runs blocks until none is left to start.
  void work() {
    gridDim = size_;
    blockDim = block_size_;
    for (std::uint64_t turn = started_++; turn < block_count_; turn = started_++) {
      // A stride coprime to the count visits each block once, in a scrambled order that begins with the last.
      const std::uint64_t block = starts_in_order ? turn : block_count_ - 1 - turn * stride_ % block_count_;
      blockIdx = dim3(block % size_.x, block / size_.x % size_.y, block / size_.x / size_.y);
      run_block(kernel_, stragglers && turn % 2 == 0);
    }
  }

 private:
  Kernel kernel_;
  dim3 size_;
  dim3 block_size_;
  std::uint64_t block_count_;
  std::uint64_t stride_;
  std::atomic<std::uint64_t> started_{0};
};

/// Threads that help the one whose wait runs the kernel. It never waits for them to wake, which keeps small launches
/// cheap.
class Helpers {
 public:
  Helpers() {
    for (int i = 1; i < multiprocessors; ++i) std::thread([this] { help(); }).detach();
  }

  void run(Grid& grid) {
    std::unique_lock lock(mutex_);
    open_grid_ = &grid;
    lock.unlock();
    const std::uint64_t wanted = std::min<std::uint64_t>(grid.block_count(), multiprocessors);
    for (std::uint64_t i = 1; i < wanted; ++i) grid_opened_.notify_one();

    grid.work();

    lock.lock();
    open_grid_ = nullptr;
    helper_left_.wait(lock, [this] { return working_ == 0; });
  }

 private:
  [[noreturn]] void help() {
    const Unwatched unwatched;
    const DeviceAccess access;
    std::unique_lock lock(mutex_);
    for (;;) {
      grid_opened_.wait(lock, [this] { return open_grid_ != nullptr; });
      Grid& grid = *open_grid_;
      ++working_;
      lock.unlock();
      grid.work();
      lock.lock();
      open_grid_ = nullptr;
      if (--working_ == 0) helper_left_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable grid_opened_;
  std::condition_variable helper_left_;
  Grid* open_grid_ = nullptr;  // Null unless blocks may be left to start.
  int working_ = 0;
};

bool is_valid_shape(dim3 grid, dim3 block) {
  // AMD counts the threads along each axis in 32 bits.
  const auto fits = [](std::uint64_t blocks, std::uint64_t threads) {
    return blocks != 0 && threads != 0 && threads <= max_threads_per_block && blocks * threads <= UINT32_MAX;
  };
  return fits(grid.x, block.x) && fits(grid.y, block.y) && fits(grid.z, block.z) &&
         block.x * block.y * block.z <= max_threads_per_block;
}

}  // namespace

hipError_t run_grid(Kernel kernel, dim3 grid, dim3 block, std::size_t shared_bytes, hipStream_t handle) {
  if (in_kernel()) die("a kernel launched a kernel");
  const Unwatched unwatched;
  const std::shared_ptr<const void> closure(kernel.closure, kernel.destroy);
  const auto run = [closure, kernel, grid, block] {
    ++kernels_run;
    Grid blocks(kernel, grid, block);
    immortal<Helpers>().run(blocks);
  };
  return stream_call(handle, [&](Stream& stream) {
    if (stream.device() != current_device()) return hipErrorInvalidHandle;
    if (!is_valid_shape(grid, block)) return hipErrorInvalidConfiguration;
    if (shared_bytes > shared_bytes_per_block) return hipErrorInvalidValue;
    if (launch_must_fail()) return hipErrorLaunchFailure;
    submit(stream, run);
    return hipSuccess;
  });
}

}  // namespace detail

std::size_t launch_count() { return detail::kernels_run; }
void set_stragglers(bool enabled) { detail::stragglers = enabled; }

}  // namespace hip_simulator
