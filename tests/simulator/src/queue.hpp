// Work that has been enqueued, and runs when something waits for it. Everything here needs `runtime_mutex`.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

namespace hip_simulator::detail {

struct Queue;

/// A point in a queue, which is reached once that many steps have run.
struct Mark {
  std::shared_ptr<Queue> queue;
  std::uint64_t steps;
};

using Marks = std::vector<Mark>;

/// It runs, and is destroyed, without `runtime_mutex`.
using Work = std::function<void()>;

struct Step {
  Work work;
  Marks after;
};

/// The work of one stream, which it may outlive.
struct Queue {
  enum class Kind { legacy, blocking, non_blocking };

  int device;
  Kind kind;
  std::uint64_t finished = 0;
  std::deque<Step> pending{};
};

/// Appends `work`, which follows the marks in `after`, and what the rules of the legacy stream put before it.
void push(const std::shared_ptr<Queue>& queue, Work work, Marks after = {});

/// What a wait for a queue waits for: with the legacy one, also the blocking ones.
Marks ends_of(const std::shared_ptr<Queue>& queue);

/// The ends of all queues of a device.
Marks ends_on(int device);

/// Runs what the marks need, and nothing else. It lets go of `runtime_mutex` meanwhile.
void finish(const Marks& marks);

/// Whether the marks are reached. They are once a thread persists in asking, without enqueuing anything.
bool poll_marks(const Marks& marks);

}  // namespace hip_simulator::detail
