// Threads that share out each memcpy, since one core moves far less than the bus to a GPU.
#pragma once

#include <tandem/config.hpp>

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>
#include <thread>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

/// They last only as long as this object, so a `fork` or a `dlclose` between calls meets none.
class copying_threads {
 public:
  static constexpr std::size_t piece_bytes = 128 << 10;

  /// Up to `most` threads, the caller among them, and no more than it has cores.
  [[gnu::noinline]] explicit copying_threads(int most) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof(cores), &cores) == 0) most = std::min(most, CPU_COUNT(&cores));
    first_helper_ = start_helpers(most - 1);
  }
  copying_threads(const copying_threads&) = delete;
  copying_threads& operator=(const copying_threads&) = delete;
  ~copying_threads() {
    is_over_ = true;
    if (first_helper_.joinable()) first_helper_.join();
  }

  void copy(char* to, const char* from, std::size_t bytes) {
    job_ = {to, from, bytes};
    unfinished_ = (bytes + piece_bytes - 1) / piece_bytes;
    unclaimed_ = unfinished_.load();
    while (unfinished_ != 0) copy_piece_or_yield();
  }

 private:
  /// Each helper starts two more, so that the caller pays for one. Without any, the caller copies all the pieces.
  std::thread start_helpers(int count) {
    if (count <= 0 || is_over_) return {};
    try {
      return std::thread([this, count] {
        std::thread others[] = {start_helpers(count / 2), start_helpers((count - 1) / 2)};
        while (!is_over_) copy_piece_or_yield();
        for (std::thread& other : others) {
          if (other.joinable()) other.join();
        }
      });
    } catch (const std::exception&) {
      return {};
    }
  }

  /// The job stays as it is while a piece of it is unfinished.
  [[gnu::noinline]] void copy_piece_or_yield() {
    std::size_t left = unclaimed_;
    if (left == 0) return std::this_thread::yield();
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) return;
    const std::size_t start = (left - 1) * piece_bytes;
    std::memcpy(job_.to + start, job_.from + start, std::min(piece_bytes, job_.bytes - start));
    --unfinished_;
  }

  struct {
    char* to;
    const char* from;
    std::size_t bytes;
  } job_{};
  std::atomic<std::size_t> unclaimed_{0};
  std::atomic<std::size_t> unfinished_{0};
  std::atomic<bool> is_over_{false};
  std::thread first_helper_;
};

}  // namespace detail::device
TANDEM_NAMESPACE_END
