// IEEE binary16, in software.
#pragma once

#include <cstdint>
#include <type_traits>

namespace hip_simulator::detail {

/// The nearest half's bits, ties to even.
std::uint16_t encode_half(double value);
float decode_half(std::uint16_t bits);

}  // namespace hip_simulator::detail

/// Arithmetic goes through `float`, which is wide enough that rounding twice changes nothing.
class __half {
 public:
  __half() = default;

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  __half(Number value) : bits_(hip_simulator::detail::encode_half(static_cast<double>(value))) {}

  operator float() const { return hip_simulator::detail::decode_half(bits_); }

  __half operator+() const { return *this; }
  __half operator-() const { return -float(*this); }
  __half& operator+=(__half other) { return *this = *this + other; }
  __half& operator-=(__half other) { return *this = *this - other; }
  __half& operator*=(__half other) { return *this = *this * other; }
  __half& operator/=(__half other) { return *this = *this / other; }
  __half& operator++() { return *this += 1; }
  __half& operator--() { return *this -= 1; }

  friend __half operator+(__half a, __half b) { return float(a) + float(b); }
  friend __half operator-(__half a, __half b) { return float(a) - float(b); }
  friend __half operator*(__half a, __half b) { return float(a) * float(b); }
  friend __half operator/(__half a, __half b) { return float(a) / float(b); }

  friend bool operator==(__half a, __half b) { return float(a) == float(b); }
  friend bool operator!=(__half a, __half b) { return float(a) != float(b); }
  friend bool operator<(__half a, __half b) { return float(a) < float(b); }
  friend bool operator>(__half a, __half b) { return float(a) > float(b); }
  friend bool operator<=(__half a, __half b) { return float(a) <= float(b); }
  friend bool operator>=(__half a, __half b) { return float(a) >= float(b); }

 private:
  std::uint16_t bits_;
};

inline __half __float2half(float value) { return value; }
inline float __half2float(__half value) { return value; }

// rocPRIM names this type, which Clang has on x86 only from version 15.
#if defined(__clang__) && !defined(__FLT16_MAX__)
#define _Float16 __half
#endif
