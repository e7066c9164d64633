// What must come before any single rocPRIM header.
#pragma once

#include <tandem/backends/hip_rocprim/kernel.hpp>
#include <tandem/backends/primitives/options.hpp>

#include <iostream>  // rocPRIM 5.3 uses it without including it.
