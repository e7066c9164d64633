#pragma once

#include <tandem/config.hpp>

// nvcc lets kernels call only libcu++'s.
#if defined(__NVCC__)
#include <cuda/std/limits>
namespace tandem_kernel_std = ::cuda::std;
#else
#include <limits>
namespace tandem_kernel_std = ::std;
#endif

TANDEM_NAMESPACE_BEGIN

/// As std::numeric_limits. Programs specialise it.
template <class T>
struct numeric_limits : tandem_kernel_std::numeric_limits<T> {};

TANDEM_NAMESPACE_END
