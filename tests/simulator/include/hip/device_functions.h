// rocPRIM includes this part of HIP by name.
#pragma once

#include "hip_runtime.h"
