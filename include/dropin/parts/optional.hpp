// The retired thrust::optional is the standard one, in the version that kernels can use.
#pragma once

#include <tandem/config.hpp>

#if defined(__NVCC__)
#include <cuda/std/optional>
namespace tandem_kernel_std = ::cuda::std;
#else
#include <optional>
namespace tandem_kernel_std = ::std;
#endif

TANDEM_NAMESPACE_BEGIN

using tandem_kernel_std::bad_optional_access;
using tandem_kernel_std::in_place;
using tandem_kernel_std::in_place_t;
using tandem_kernel_std::make_optional;
using tandem_kernel_std::nullopt;
using tandem_kernel_std::nullopt_t;
using tandem_kernel_std::optional;

TANDEM_NAMESPACE_END
