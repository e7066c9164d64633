// Conversions between binary16 and wider types.
#include <hip/hip_fp16.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace hip_simulator::detail {
namespace {

constexpr int sign_bit = 0x8000;
constexpr int infinity_bits = 0x7C00;
constexpr int nan_bits = 0x7E00;
constexpr int fraction_width = 10;
constexpr int min_exponent = -14;  // Subnormals share it.
constexpr int max_exponent = 15;

int encode_magnitude(double magnitude) {
  if (std::isnan(magnitude)) return nan_bits;
  const int exponent = std::max(std::ilogb(magnitude), min_exponent);
  if (exponent > max_exponent) return infinity_bits;
  // The significand's leading one, and any carry from rounding, add into the exponent field.
  const auto significand = static_cast<int>(std::nearbyint(std::ldexp(magnitude, fraction_width - exponent)));
  return ((exponent - min_exponent) << fraction_width) + significand;
}

float decode_magnitude(int bits) {
  if (bits > infinity_bits) return std::numeric_limits<float>::quiet_NaN();
  if (bits == infinity_bits) return std::numeric_limits<float>::infinity();
  const int doublings = std::max((bits >> fraction_width) - 1, 0);
  const int significand = bits - (doublings << fraction_width);
  return std::ldexp(static_cast<float>(significand), min_exponent + doublings - fraction_width);
}

}  // namespace

std::uint16_t encode_half(double value) {
  return static_cast<std::uint16_t>((std::signbit(value) ? sign_bit : 0) | encode_magnitude(std::fabs(value)));
}

float decode_half(std::uint16_t bits) {
  const float magnitude = decode_magnitude(bits & ~sign_bit);
  return (bits & sign_bit) != 0 ? -magnitude : magnitude;
}

}  // namespace hip_simulator::detail
