// The retired thrust::optional is the standard one, in the version that kernels can use.
#pragma once

#include <tandem/config.hpp>

#if defined(__NVCC__)
#include <cuda/std/optional>
#define TANDEM_KERNEL_STD ::cuda::std
#else
#include <optional>
#define TANDEM_KERNEL_STD ::std
#endif

TANDEM_NAMESPACE_BEGIN

using TANDEM_KERNEL_STD::bad_optional_access;
using TANDEM_KERNEL_STD::in_place;
using TANDEM_KERNEL_STD::in_place_t;
using TANDEM_KERNEL_STD::make_optional;
using TANDEM_KERNEL_STD::nullopt;
using TANDEM_KERNEL_STD::nullopt_t;
using TANDEM_KERNEL_STD::optional;

TANDEM_NAMESPACE_END
#undef TANDEM_KERNEL_STD
