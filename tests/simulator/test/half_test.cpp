#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>

#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

int bits_of(__half value) {
  std::uint16_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

float value_of(int bits) { return hip_simulator::detail::decode_half(static_cast<std::uint16_t>(bits)); }

}  // namespace

TEST_CASE("a half has the layout of binary16") {
  CHECK(value_of(0x0001) == 0x1p-24F);
  CHECK(value_of(0x0400) == 0x1p-14F);
  CHECK(value_of(0x3C00) == 1.0F);
  CHECK(value_of(0xC100) == -2.5F);
  CHECK(value_of(0x7BFF) == 65504.0F);
  CHECK(value_of(0x7C00) == infinity);
  CHECK(bits_of(-0.0F) == 0x8000);
  CHECK(bits_of(-infinity) == 0xFC00);
  CHECK(bits_of(65519.0F) == 0x7BFF);
  CHECK(bits_of(65520.0F) == 0x7C00);
  CHECK(std::isnan(__half2float(std::nanf(""))));
}

TEST_CASE("a half rounds to nearest, ties to even") {
  for (int low = 0; low < 0x7BFF; ++low) {
    const double tie = (double{value_of(low)} + double{value_of(low + 1)}) / 2;
    if (bits_of(value_of(low)) != low || bits_of(tie) != low + low % 2 || bits_of(std::nextafter(tie, 0.0)) != low ||
        bits_of(std::nextafter(tie, 1e9)) != low + 1) {
      FAIL("wrong rounding above the half with bits " << low);
    }
  }
}

TEST_CASE("halves compute in half precision") {
  CHECK(__half2float(__half(2048) + __half(1)) == 2048.0F);
  CHECK(__half2float(__half(1.5) * __half(-3) - __half(1) / __half(4)) == -4.75F);
  CHECK(bits_of(-__half(0)) == 0x8000);
  CHECK((__half(-0.0) == __half(0.0)));
  CHECK((__half(-2) < __half(-1)));
}

TEST_CASE("a bfloat16 rounds to nearest, ties to even") {
  CHECK(float{hip_bfloat16(257.0F)} == 256.0F);
  CHECK(float{hip_bfloat16(259.0F)} == 260.0F);
  CHECK(std::isnan(float{hip_bfloat16(std::nanf(""))}));
}
