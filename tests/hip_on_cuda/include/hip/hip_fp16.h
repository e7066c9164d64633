// CUDA's `__half` has the same name and interface as HIP's.
#pragma once

#include <cuda_fp16.h>
