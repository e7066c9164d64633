// Running the threads of one block on one OS thread.
#pragma once

#include <hip/detail/launch.h>

#include <cstdint>

namespace hip_simulator::detail {

/// One bit per lane of a wavefront.
using LaneMask = std::uint64_t;

/// What a lane brings to an operation across lanes.
struct WaveRequest {
  enum class Kind { read_lane, ballot, barrier };
  static constexpr int no_source = -1;

  Kind kind;
  int source;      // The lane whose value `read_lane` returns.
  LaneMask peers;  // The lanes that make the same request together, this one included.
  std::uint64_t value;
};

/// Runs every thread of the block that `blockIdx` and `blockDim` describe. A straggler sleeps at each barrier.
void run_block(Kernel kernel, bool straggler);

/// Suspends the calling lane until its active peers have made the same request, and returns the answer.
std::uint64_t meet_peers(WaveRequest::Kind kind, LaneMask peers, std::uint64_t value,
                         int source = WaveRequest::no_source);

/// The calling thread's position in its wavefront.
inline thread_local int current_lane = 0;

}  // namespace hip_simulator::detail
