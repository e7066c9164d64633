// Included ahead of every source. The simulator has no device pass, so it answers the library's questions itself.
#pragma once

#include "hip/detail/atomics.h"  // A GPU's compiler declares these unasked.
#include "hip_simulator.hpp"

#define TANDEM_CAN_LAUNCH 1
#define TANDEM_KERNEL_ADDRESS(kernel) (kernel)
#define TANDEM_IN_KERNEL() (::hip_simulator::in_kernel())
