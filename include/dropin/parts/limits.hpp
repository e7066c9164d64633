#pragma once

#include <tandem/config.hpp>

// nvcc lets kernels call only libcu++'s.
#if defined(__NVCC__)
#include <cuda/std/limits>
#define TANDEM_KERNEL_STD ::cuda::std
#else
#include <limits>
#define TANDEM_KERNEL_STD ::std
#endif

TANDEM_NAMESPACE_BEGIN

/// As std::numeric_limits. Programs specialise it.
template <class T>
struct numeric_limits : TANDEM_KERNEL_STD::numeric_limits<T> {};

TANDEM_NAMESPACE_END
#undef TANDEM_KERNEL_STD
