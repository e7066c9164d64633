// rocTX's ranges, noted for a test to read.
#pragma once

#include <string>

namespace hip_simulator {

/// This thread's ranges so far, such as "[outer[inner]][next]".
inline thread_local std::string ranges;

}  // namespace hip_simulator

inline int roctxRangePushA(const char* name) {
  hip_simulator::ranges += "[" + std::string(name);
  return 0;
}

inline int roctxRangePop() {
  hip_simulator::ranges += "]";
  return 0;
}
