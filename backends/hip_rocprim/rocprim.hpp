// What must come before any single rocPRIM header.
#pragma once

#include <tandem/backends/hip_rocprim/kernel.hpp>
#include <tandem/backends/primitives/options.hpp>

// rocPRIM 5.3 uses these without including them.
#include <iostream>
#include <rocprim/functional.hpp>
