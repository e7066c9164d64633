// What this rank has asked of MPI. A program that links traffic.cpp counts it, through MPI's profiling interface.
#pragma once

#include <mpi.h>

#include <cstdint>

namespace test {

struct traffic_counts {
  std::int64_t collectives = 0;
  std::int64_t collective_bytes = 0;  // Those that this rank put in.
  std::int64_t messages = 0;
  std::int64_t message_bytes = 0;
  std::int64_t longest_message = 0;
};

extern traffic_counts traffic;

}  // namespace test
