// Complex numbers for the host and for kernels, with all their functions.
#pragma once

#include <tandem/utility/complex_functions.hpp>
#include <tandem/utility/complex_type.hpp>
