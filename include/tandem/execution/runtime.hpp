// The ground layer: the device system's memory and streams. Both files below define the same names.
#pragma once

#include <tandem/config.hpp>

#if TANDEM_HAS_GPU
#include <tandem/backends/gpu/runtime/device.hpp>
#else
#include <tandem/backends/openmp/device.hpp>
#endif
