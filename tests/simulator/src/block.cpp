// The scheduler of a block. Each GPU thread runs until it must wait for others, then switches straight to the next
// that can run. A thread keeps a fiber only while it waits, so a kernel that never waits uses one for the whole block.
#include "block.hpp"

#include <hip/hip_runtime.h>
#include <pthread.h>

#include <array>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <chrono>
#include <hip_simulator.hpp>
#include <thread>
#include <vector>

#include "runtime.hpp"

namespace hip_simulator::detail {
namespace {

using boost::context::fiber;
using namespace std::chrono_literals;

constexpr std::uint64_t poison_bits = 0x0101010101010101ULL * poison;

constexpr LaneMask bit(int lane) { return LaneMask{1} << lane; }
int lowest(LaneMask lanes) { return __builtin_ctzll(lanes); }

/// Starts each stack at a different offset in its page. Otherwise all lanes' frames compete for the same cache sets.
class StaggeredStack {
 public:
  explicit StaggeredStack(std::size_t number) : offset_(number % 16 * 256) {}

  boost::context::stack_context allocate() {
    whole_ = pages_.allocate();
    boost::context::stack_context stack = whole_;
    stack.sp = static_cast<char*>(stack.sp) - offset_;
    stack.size -= offset_;
    return stack;
  }

  void deallocate(boost::context::stack_context& /*stack*/) { pages_.deallocate(whole_); }

 private:
  boost::context::protected_fixedsize_stack pages_{std::size_t{512} << 10};
  boost::context::stack_context whole_;
  std::size_t offset_;
};

struct Thread {
  fiber suspended;  // Empty before the thread starts, while it runs, and after it returns.
  WaveRequest request{};
  std::uint64_t answer = 0;
  dim3 index;
  unsigned polls = 0;
};

/// A lane that is in none of these is running or has returned.
struct Wavefront {
  LaneMask runnable = 0;
  LaneMask awaiting_peers = 0;
  LaneMask at_barrier = 0;
};

class Scheduler {
 public:
  // Fibers are parked by address, so the vector must never move.
  Scheduler() { idle_.reserve(max_threads_per_block); }

  // Lets each fiber return. Destroying it instead would unwind its stack, which confuses AddressSanitizer.
  ~Scheduler() {
    current_ = nullptr;
    while (!idle_.empty()) switch_to(take_idle_fiber(), caller_);
  }

  void run(Kernel kernel, bool straggler) {
    kernel_ = kernel;
    straggler_ = straggler;
    reset_threads();
    select_next_thread();
    switch_to(take_idle_fiber(), caller_);
  }

  std::uint64_t meet_peers(const WaveRequest& request) {
    Thread& self = *current_;
    self.request = request;
    waves_[wave_].awaiting_peers |= bit(current_lane);
    suspend();
    return self.answer;
  }

  int barrier(bool vote) {
    votes_ += vote ? 1 : 0;
    waves_[wave_].at_barrier |= bit(current_lane);
    suspend();
    return last_barrier_votes_;
  }

  // Most polls succeed at once, and giving up the core is dear, so only a thread that persists gives way.
  void poll() {
    constexpr unsigned polls_per_pause = 32;
    constexpr unsigned max_pauses = 1'000'000;  // At least a minute.
    if (++current_->polls % polls_per_pause != 0) return;
    if (++pauses_ == max_pauses) die("a kernel spins without end: does it expect blocks to start in order?");
    std::this_thread::sleep_for(20us);
    waves_[wave_].runnable |= bit(current_lane);
    wave_ = (wave_ + 1) % wave_count_;
    suspend();
  }

 private:
  void reset_threads() {
    int count = 0;
    for (unsigned z = 0; z < blockDim.z; ++z) {
      for (unsigned y = 0; y < blockDim.y; ++y) {
        for (unsigned x = 0; x < blockDim.x; ++x, ++count) {
          threads_[count].index = dim3(x, y, z);
          threads_[count].polls = 0;
          waves_[count / warpSize].runnable |= bit(count % warpSize);
        }
      }
    }
    wave_count_ = (count - 1) / warpSize + 1;
    // Blocks differ in which wavefront leads, so that a missing barrier shows.
    wave_ = leading_wave_ = static_cast<int>(blockIdx.x % wave_count_);
    pauses_ = 0;
  }

  /// Sets `current_` and the thread's coordinates. `current_` is null once every thread has returned.
  void select_next_thread() {
    if (waves_[wave_].runnable == 0 && !find_runnable_wave()) {
      current_ = nullptr;
      return;
    }
    LaneMask& runnable = waves_[wave_].runnable;
    current_lane = lowest(runnable);
    runnable &= runnable - 1;
    current_ = &threads_[wave_ * warpSize + current_lane];
    threadIdx = current_->index;
  }

  bool find_runnable_wave() {
    do {
      for (int tried = 0; tried < wave_count_; ++tried, wave_ = (wave_ + 1) % wave_count_) {
        const Wavefront& wave = waves_[wave_];
        if (wave.runnable == 0 && wave.awaiting_peers != 0) answer_requests();
        if (wave.runnable != 0) return true;
      }
    } while (release_barrier());
    return false;
  }

  // Hardware reconverges lanes by their program counters, which fibers do not show. So a group of peers goes on once
  // all its waiting members agree on the request, and lanes that skipped a branch wait for those that took it.
  void answer_requests() {
    Wavefront& wave = waves_[wave_];
    Thread* const lanes = threads_.data() + std::ptrdiff_t{wave_} * warpSize;
    for (LaneMask unseen = wave.awaiting_peers; unseen != 0;) {
      const int leader = lowest(unseen);
      const LaneMask group = lanes[leader].request.peers & wave.awaiting_peers;
      const bool answered = answer_group(lanes, group, lanes[leader].request);
      if (answered) wave.runnable |= group;
      unseen &= answered ? ~group : ~bit(leader);
    }
    if (wave.runnable == 0) die("the lanes of a wavefront wait for each other in different operations");
    wave.awaiting_peers &= ~wave.runnable;
  }

  static bool answer_group(Thread* lanes, LaneMask group, const WaveRequest& common) {
    LaneMask ballot = 0;
    for (LaneMask rest = group; rest != 0; rest &= rest - 1) {
      const WaveRequest& request = lanes[lowest(rest)].request;
      if (request.kind != common.kind || request.peers != common.peers) return false;
      ballot |= (request.value & 1) << lowest(rest);
    }
    for (LaneMask rest = group; rest != 0; rest &= rest - 1) {
      Thread& lane = lanes[lowest(rest)];
      const int source = lane.request.source;
      if (common.kind == WaveRequest::Kind::ballot) {
        lane.answer = ballot;
      } else {
        const bool active = source != WaveRequest::no_source && (group & bit(source)) != 0;
        lane.answer = active ? lanes[source].request.value : poison_bits;
      }
    }
    return true;
  }

  /// Whether any thread was waiting.
  bool release_barrier() {
    LaneMask released = 0;
    for (int wave = 0; wave < wave_count_; ++wave) {
      waves_[wave].runnable = std::exchange(waves_[wave].at_barrier, 0);
      released |= waves_[wave].runnable;
    }
    last_barrier_votes_ = std::exchange(votes_, 0);
    wave_ = leading_wave_;
    if (straggler_) std::this_thread::sleep_for(2ms);
    return released != 0;
  }

  /// Runs other threads until the calling one is selected again.
  void suspend() {
    Thread& self = *current_;
    select_next_thread();
    if (current_ == &self) return;
    if (current_ == nullptr) die("the scheduler lost a waiting thread");
    switch_to(current_->suspended ? std::move(current_->suspended) : take_idle_fiber(), self.suspended);
  }

  /// The life of a fiber: whenever it is woken, it starts the selected thread.
  fiber serve(fiber&& waker) {
    *parking_place_ = std::move(waker);
    while (current_ != nullptr) {
      kernel_.run(kernel_.closure);
      select_next_thread();
      if (current_ != nullptr && !current_->suspended) continue;
      switch_to(std::move(current_ != nullptr ? current_->suspended : caller_), idle_.emplace_back());
    }
    return std::move(caller_);
  }

  fiber take_idle_fiber() {
    if (idle_.empty()) {
      return {std::allocator_arg, StaggeredStack(fibers_made_++),
              [this](fiber&& waker) { return serve(std::move(waker)); }};
    }
    fiber taken = std::move(idle_.back());
    idle_.pop_back();
    return taken;
  }

  // A fiber's handle exists only after it is left, so the one that wakes stores it.
  void switch_to(fiber&& next, fiber& parking_place) {
    parking_place_ = &parking_place;
    fiber waker = std::move(next).resume();
    *parking_place_ = std::move(waker);
  }

  std::array<Thread, max_threads_per_block> threads_;
  std::array<Wavefront, max_threads_per_block / warpSize> waves_;
  Thread* current_ = nullptr;
  int wave_ = 0;
  int leading_wave_ = 0;
  int wave_count_ = 0;

  Kernel kernel_{};
  bool straggler_ = false;
  int votes_ = 0;
  int last_barrier_votes_ = 0;
  unsigned pauses_ = 0;

  fiber caller_;
  std::vector<fiber> idle_;
  fiber* parking_place_ = nullptr;
  std::size_t fibers_made_ = 0;
};

thread_local Scheduler* scheduler = nullptr;

// A POSIX key, unlike a thread_local object, outlasts the static and thread_local destructors that launch kernels.
void create_scheduler() {
  static const pthread_key_t key = [] {
    pthread_key_t created;
    pthread_key_create(&created, [](void* /*value*/) { delete std::exchange(scheduler, nullptr); });
    return created;
  }();
  scheduler = new Scheduler;
  pthread_setspecific(key, scheduler);
}

Scheduler& running_scheduler() {
  if (!running_block) die("host code called a function that only kernels may call");
  return *scheduler;
}

}  // namespace

void run_block(Kernel kernel, bool straggler) {
  if (scheduler == nullptr) create_scheduler();
  running_block = true;
  scheduler->run(kernel, straggler);
  running_block = false;
}

std::uint64_t meet_peers(WaveRequest::Kind kind, LaneMask peers, std::uint64_t value, int source) {
  return running_scheduler().meet_peers({kind, source, peers, value});
}

void poll() { running_scheduler().poll(); }

}  // namespace hip_simulator::detail

int __syncthreads_count(int predicate) { return hip_simulator::detail::running_scheduler().barrier(predicate != 0); }
