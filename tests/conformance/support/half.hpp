// Half precision: the vendor's type, or one like it where there is no vendor.
#pragma once

#include <tandem/config.hpp>

#if defined(TANDEM_BACKEND_CUDA_CUB)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#elif defined(TANDEM_BACKEND_HIP_ROCPRIM)
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#endif

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace test {

#if defined(TANDEM_BACKEND_CUDA_CUB)
using bfloat16 = __nv_bfloat16;
#elif defined(TANDEM_BACKEND_HIP_ROCPRIM)
using bfloat16 = hip_bfloat16;
#endif

#if TANDEM_HAS_GPU
using half = __half;
#else
/// The finite numbers of IEEE binary16. As with the vendors' types, adding one to a float is ambiguous.
class half {
 public:
  half() = default;
  half(float value) {
    const int exponent = std::max(std::ilogb(value), -14);
    const auto steps = static_cast<int>(std::nearbyint(std::ldexp(std::fabs(value), 10 - exponent)));
    bits_ = static_cast<std::uint16_t>((std::signbit(value) ? 0x8000 : 0) + (exponent + 14) * 1024 + steps);
  }

  operator float() const {
    const int exponent = std::max(bits_ / 1024 % 32, 1) - 15;
    const auto steps = static_cast<float>(bits_ % 0x8000 - (exponent + 14) * 1024);
    return std::ldexp(bits_ < 0x8000 ? steps : -steps, exponent - 10);
  }

  friend half operator+(half a, half b) { return float(a) + float(b); }
  friend half operator*(half a, half b) { return float(a) * float(b); }

 private:
  std::uint16_t bits_;
};
#endif

}  // namespace test
