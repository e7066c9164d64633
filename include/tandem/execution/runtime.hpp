// The ground layer: the device system's memory and streams. Both branches below define the same names.
#pragma once

#include <tandem/config.hpp>

#if TANDEM_HAS_GPU
#include <tandem/backends/gpu/runtime/transfer.hpp>
#else
#include <tandem/backends/openmp/device.hpp>
#endif
