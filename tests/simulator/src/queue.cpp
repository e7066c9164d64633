#include "queue.hpp"

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <hip_simulator.hpp>
#include <map>
#include <random>
#include <utility>

#include "pages.hpp"
#include "runtime.hpp"

namespace hip_simulator {
namespace detail {
namespace {

constexpr int polls_until_done = 10;

unsigned initial_seed() {
  const char* text = std::getenv("HIP_SIMULATOR_SEED");
  if (text == nullptr) return 1;
  char* end = nullptr;
  const unsigned long seed = std::strtoul(text, &end, 10);
  if (end == text || *end != '\0') die("HIP_SIMULATOR_SEED is not a number");
  return static_cast<unsigned>(seed);
}

struct Schedule {
  std::vector<std::shared_ptr<Queue>> busy;  // In the order in which they became so, which is the same in each run.
  std::mt19937 turns{initial_seed()};
  bool is_running = false;
  std::condition_variable_any step_finished;

  /// By thread, how often it has asked for each mark since it last enqueued work.
  std::map<int, std::map<std::pair<const Queue*, std::uint64_t>, int>> polls;
};

Schedule& schedule() { return immortal<Schedule>(); }

bool is_reached(const Mark& mark) { return mark.queue->finished >= mark.steps; }
bool are_reached(const Marks& marks) { return std::all_of(marks.begin(), marks.end(), is_reached); }
Mark end_of(const std::shared_ptr<Queue>& queue) { return {queue, queue->finished + queue->pending.size()}; }

void add_ends(Marks& marks, int device, Queue::Kind kind) {
  for (const auto& queue : schedule().busy) {
    if (queue->device == device && queue->kind == kind) marks.push_back(end_of(queue));
  }
}

/// How far each queue must run for `marks` to be reached.
Marks all_needed_for(Marks marks) {
  Marks needed;
  while (!marks.empty()) {
    const Mark mark = marks.back();
    marks.pop_back();
    const Queue& queue = *mark.queue;
    auto known = std::find_if(needed.begin(), needed.end(), [&](const Mark& each) { return each.queue == mark.queue; });
    if (known == needed.end()) known = needed.insert(known, {mark.queue, queue.finished});
    for (; known->steps < mark.steps; ++known->steps) {
      const Marks& after = queue.pending[known->steps - queue.finished].after;
      marks.insert(marks.end(), after.begin(), after.end());
    }
  }
  return needed;
}

void run_next_step(const std::shared_ptr<Queue>& queue) {
  Work work = std::exchange(queue->pending.front().work, nullptr);
  schedule().is_running = true;
  runtime_mutex.unlock();
  if (work) {
    const DeviceAccess access;
    work();
  }
  runtime_mutex.lock();
  queue->pending.pop_front();
  ++queue->finished;
  auto& busy = schedule().busy;
  if (queue->pending.empty()) busy.erase(std::find(busy.begin(), busy.end(), queue));
  schedule().is_running = false;
  schedule().step_finished.notify_all();

  // The destructors of a kernel's arguments may call HIP.
  runtime_mutex.unlock();
  work = nullptr;
  runtime_mutex.lock();
}

}  // namespace

void push(const std::shared_ptr<Queue>& queue, Work work, Marks after) {
  if (queue->kind == Queue::Kind::legacy) add_ends(after, queue->device, Queue::Kind::blocking);
  if (queue->kind == Queue::Kind::blocking) add_ends(after, queue->device, Queue::Kind::legacy);
  if (queue->pending.empty()) schedule().busy.push_back(queue);
  queue->pending.push_back({std::move(work), std::move(after)});
  schedule().polls.erase(thread_number());
}

Marks ends_of(const std::shared_ptr<Queue>& queue) {
  Marks ends{end_of(queue)};
  if (queue->kind == Queue::Kind::legacy) add_ends(ends, queue->device, Queue::Kind::blocking);
  return ends;
}

Marks ends_on(int device) {
  Marks ends;
  for (const auto& queue : schedule().busy) {
    if (queue->device == device) ends.push_back(end_of(queue));
  }
  return ends;
}

void finish(const Marks& marks) {
  if (in_kernel()) die("a kernel waited for the device");
  const Marks needed = all_needed_for(marks);
  while (!are_reached(needed)) {
    if (schedule().is_running) {
      schedule().step_finished.wait(runtime_mutex);
      continue;
    }
    std::vector<const Mark*> ready;
    for (const Mark& mark : needed) {
      if (!is_reached(mark) && are_reached(mark.queue->pending.front().after)) ready.push_back(&mark);
    }
    run_next_step(ready[schedule().turns() % ready.size()]->queue);
  }
}

bool poll_marks(const Marks& marks) {
  const auto missing = std::find_if_not(marks.begin(), marks.end(), is_reached);
  if (missing == marks.end()) return true;
  if (++schedule().polls[thread_number()][{missing->queue.get(), missing->steps}] < polls_until_done) return false;
  finish(marks);
  return true;
}

}  // namespace detail

void set_seed(unsigned seed) {
  const std::lock_guard lock(detail::runtime_mutex);
  detail::schedule().turns.seed(seed);
}

}  // namespace hip_simulator
