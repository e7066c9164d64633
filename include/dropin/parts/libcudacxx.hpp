// Thrust 3 takes its function objects, pairs and tuples from libcu++, so programs use that without including it.
#pragma once

#include <tandem/config.hpp>

#if defined(TANDEM_BACKEND_CUDA_CUB) && __has_include(<cuda/std/version>)
#include <cuda/functional>
#include <cuda/std/functional>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#endif
