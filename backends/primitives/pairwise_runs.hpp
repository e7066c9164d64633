// The by-key and segmented scans and reductions also take an operator `in_pairs`. On a GPU that needs other kernels.
#pragma once

#include <tandem/backends/common/in_pairs.hpp>
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/pairwise_runs.hpp>
#endif
