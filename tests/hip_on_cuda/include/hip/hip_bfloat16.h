// CUDA's bfloat16, by HIP's name.
#pragma once

#include <cuda_bf16.h>

using hip_bfloat16 = __nv_bfloat16;
