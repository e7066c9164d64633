#pragma once

#include <cstdint>

namespace harness {

/// The well-mixed bits of a number (the finaliser of SplitMix64).
__host__ __device__ inline std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

}  // namespace harness
