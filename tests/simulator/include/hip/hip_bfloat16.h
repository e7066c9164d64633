// The upper half of a float.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

struct hip_bfloat16 {
  std::uint16_t data;

  hip_bfloat16() = default;

  /// Rounds to nearest, ties to even.
  explicit hip_bfloat16(float value) {
    std::uint32_t bits;
    std::memcpy(&bits, &value, sizeof bits);
    constexpr std::uint32_t quiet = 0x400000;  // Keeps a NaN whose payload is all in the lower half.
    bits = std::isnan(value) ? bits | quiet : bits + 0x7FFF + (bits >> 16 & 1);
    data = static_cast<std::uint16_t>(bits >> 16);
  }

  operator float() const {
    const std::uint32_t bits = std::uint32_t{data} << 16;
    float value;
    std::memcpy(&value, &bits, sizeof value);
    return value;
  }
};
