// Thrust 3 is written on libcu++, so programs use that without including it, on every system.
#pragma once

#include <tandem/dropin/parts/macros.hpp>

#if defined(TANDEM_FINDS_LIBCUDACXX) && !defined(TANDEM_LEAN_INCLUDES)
#include <tandem/backends/cuda_cub/interop.hpp>

#include <cuda/functional>
#include <cuda/std/array>
#include <cuda/std/cassert>
#include <cuda/std/cmath>
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/limits>
#include <cuda/std/optional>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#include <nv/target>
#endif
