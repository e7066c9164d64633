// What must come before any single rocPRIM header.
#pragma once

#include <tandem/backends/common/options.hpp>
#include <tandem/backends/hip_rocprim/kernel.hpp>

#include <rocprim/rocprim_version.hpp>

#if ROCPRIM_VERSION < 201009
#error "Tandem needs the rocPRIM of ROCm 5.3 (2.10.9) or newer."
#endif

// rocPRIM 5.3 uses these without including them.
#include <iostream>
#include <rocprim/functional.hpp>
