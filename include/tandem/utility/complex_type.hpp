// The complex type, its arithmetic, comparisons and streams.
#pragma once

#include <tandem/utility/traits.hpp>

#include <cmath>
#include <complex>
#include <istream>
#include <limits>
#include <ostream>

TANDEM_NAMESPACE_BEGIN

/// As std::complex, usable in kernels. It is trivially copyable, and aligned so that one load fetches both parts.
template <class T>
struct alignas(2 * sizeof(T)) complex {
  using value_type = T;

  /// Leaves the parts uninitialised; `complex<T>()` is zero.
  complex() = default;
  TANDEM_HOST_DEVICE constexpr complex(const T& real) : real_(real), imag_() {}
  TANDEM_HOST_DEVICE constexpr complex(const T& real, const T& imag) : real_(real), imag_(imag) {}
  template <class U>
  TANDEM_HOST_DEVICE constexpr complex(const complex<U>& z) : real_(T(z.real())), imag_(T(z.imag())) {}
  // A kernel cannot call the accessors of std::complex, but the standard lets it read the parts as an array.
  template <class U>
  TANDEM_HOST_DEVICE complex(const std::complex<U>& z)
      : real_(T(reinterpret_cast<const U*>(&z)[0])), imag_(T(reinterpret_cast<const U*>(&z)[1])) {}

  template <class Other, detail::require<detail::is_vendor_complex<Other>> = 0>
  TANDEM_HOST_DEVICE constexpr complex(const Other& z) : real_(T(z.real())), imag_(T(z.imag())) {}

  operator std::complex<T>() const { return {real_, imag_}; }
  template <class Other, detail::require<detail::is_vendor_complex<Other>> = 0>
  TANDEM_HOST_DEVICE constexpr operator Other() const {
    return Other(real_, imag_);
  }

  TANDEM_HOST_DEVICE constexpr complex& operator=(const T& real) { return *this = complex(real); }

  /// The operand is a real or a complex number.
  template <class U>
  TANDEM_HOST_DEVICE constexpr complex& operator+=(const U& operand) {
    return *this = *this + operand;
  }
  template <class U>
  TANDEM_HOST_DEVICE constexpr complex& operator-=(const U& operand) {
    return *this = *this - operand;
  }
  template <class U>
  TANDEM_HOST_DEVICE constexpr complex& operator*=(const U& operand) {
    return *this = *this * operand;
  }
  template <class U>
  TANDEM_HOST_DEVICE constexpr complex& operator/=(const U& operand) {
    return *this = *this / operand;
  }

  TANDEM_HOST_DEVICE constexpr T real() const { return real_; }
  TANDEM_HOST_DEVICE constexpr T imag() const { return imag_; }
  TANDEM_HOST_DEVICE T real() const volatile { return real_; }
  TANDEM_HOST_DEVICE T imag() const volatile { return imag_; }

  TANDEM_HOST_DEVICE constexpr void real(T value) { real_ = value; }
  TANDEM_HOST_DEVICE constexpr void imag(T value) { imag_ = value; }
  TANDEM_HOST_DEVICE void real(T value) volatile { real_ = value; }
  TANDEM_HOST_DEVICE void imag(T value) volatile { imag_ = value; }

 private:
  T real_;
  T imag_;
};

template <class T>
complex(std::complex<T>) -> complex<T>;

namespace detail {

template <class T>
inline constexpr bool is_complex = is_vendor_complex<T>;
template <class T>
inline constexpr bool is_complex<complex<T>> = true;
template <class T>
inline constexpr bool is_complex<std::complex<T>> = true;

/// The type that the real types A and B combine to.
template <class A, class B, class Common = std::common_type_t<A, B>>
using common_real_t = std::enable_if_t<!is_complex<Common>, Common>;

// Kernels may read these, but not call numeric_limits.
template <class T>
inline constexpr T infinity = std::numeric_limits<T>::infinity();
template <class T>
inline constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();
template <class T>
inline constexpr T epsilon = std::numeric_limits<T>::epsilon();

template <class T>
TANDEM_HOST_DEVICE bool is_infinite(const complex<T>& z) {
  return std::isinf(z.real()) || std::isinf(z.imag());
}

/// The larger of the magnitudes of the parts, passing over a NaN.
template <class T>
TANDEM_HOST_DEVICE T larger_part(const complex<T>& z) {
  return std::fmax(std::fabs(z.real()), std::fabs(z.imag()));
}

/// Whether products of numbers of this size stay far from overflow and underflow.
template <class T>
TANDEM_HOST_DEVICE bool is_moderate(const complex<T>& z) {
  constexpr T limit = T(sizeof(T) == sizeof(float) ? 0x1p40 : 0x1p400);
  const T size = detail::larger_part(z);
  return size > 1 / limit && size < limit;
}

/// Scales `z` to about 1, and returns the power of two that undoes it. Infinity counts as a power beyond all range.
template <class T>
TANDEM_HOST_DEVICE int remove_exponent(complex<T>& z) {
  if (detail::is_infinite(z)) {
    z = {std::copysign(T(std::isinf(z.real())), z.real()), std::copysign(T(std::isinf(z.imag())), z.imag())};
    return 1 << 20;
  }
  const T size = detail::larger_part(z);
  const int exponent = size > 0 ? std::ilogb(size) : 0;
  z = {std::ldexp(z.real(), -exponent), std::ldexp(z.imag(), -exponent)};
  return exponent;
}

template <class T>
TANDEM_HOST_DEVICE constexpr complex<T> plain_quotient(const complex<T>& x, const complex<T>& y) {
  const T norm = y.real() * y.real() + y.imag() * y.imag();
  return complex<T>((x.real() * y.real() + x.imag() * y.imag()) / norm,
                    (x.imag() * y.real() - x.real() * y.imag()) / norm);
}

template <class T>
TANDEM_HOST_DEVICE complex<T> quotient(complex<T> x, complex<T> y) {
  if constexpr (std::is_integral_v<T>) {
    return detail::plain_quotient(x, y);
  } else if constexpr (!std::is_floating_point_v<T>) {
    // Smith's method needs only arithmetic of T, and forms no square, which would overflow a half.
    if ((y.real() < T() ? -y.real() : y.real()) < (y.imag() < T() ? -y.imag() : y.imag())) {
      x = {x.imag(), -x.real()};
      y = {y.imag(), -y.real()};
    }
    const T slope = y.imag() / y.real();
    const T divisor = y.real() + y.imag() * slope;
    return {(x.real() + x.imag() * slope) / divisor, (x.imag() - x.real() * slope) / divisor};
  } else {
    if (detail::is_moderate(x) && detail::is_moderate(y)) return detail::plain_quotient(x, y);
    if (y.real() == 0 && y.imag() == 0) return {x.real() / y.real(), x.imag() / y.real()};
    if (detail::is_infinite(x) && detail::is_infinite(y)) return {T(not_a_number<T>), T(not_a_number<T>)};
    const int exponent = detail::remove_exponent(x) - detail::remove_exponent(y);
    const complex<T> scaled = detail::plain_quotient(x, y);
    return {std::ldexp(scaled.real(), exponent), std::ldexp(scaled.imag(), exponent)};
  }
}

}  // namespace detail

// Each operator takes two complex numbers, or one and a real, and works in their common type T. The last three
// arguments are its result for (a + ib, c + id), for (a + ib, c) and for (a, c + id). A real has no imaginary part,
// rather than a zero one, which would lose signs of zero and turn infinities into NaNs.
#define TANDEM_COMPLEX_OPERATOR(symbol, of_both, of_left, of_right)                                   \
  template <class A, class B, class T = detail::common_real_t<A, B>>                                  \
  TANDEM_HOST_DEVICE constexpr complex<T> operator symbol(const complex<A>& x, const complex<B>& y) { \
    const T a = T(x.real()), b = T(x.imag()), c = T(y.real()), d = T(y.imag());                       \
    return of_both;                                                                                   \
  }                                                                                                   \
  template <class A, class B, class T = detail::common_real_t<A, B>>                                  \
  TANDEM_HOST_DEVICE constexpr complex<T> operator symbol(const complex<A>& x, const B& y) {          \
    const T a = T(x.real()), b = T(x.imag()), c = T(y);                                               \
    return of_left;                                                                                   \
  }                                                                                                   \
  template <class A, class B, class T = detail::common_real_t<A, B>>                                  \
  TANDEM_HOST_DEVICE constexpr complex<T> operator symbol(const A& x, const complex<B>& y) {          \
    const T a = T(x), c = T(y.real()), d = T(y.imag());                                               \
    return of_right;                                                                                  \
  }
// clang-format off
TANDEM_COMPLEX_OPERATOR(+, complex<T>(a + c, b + d), complex<T>(a + c, b), complex<T>(a + c, d))
TANDEM_COMPLEX_OPERATOR(-, complex<T>(a - c, b - d), complex<T>(a - c, b), complex<T>(a - c, -d))
TANDEM_COMPLEX_OPERATOR(*, complex<T>(a * c - b * d, a * d + b * c), complex<T>(a * c, b * c), complex<T>(a * c, a * d))
TANDEM_COMPLEX_OPERATOR(/, detail::quotient<T>({a, b}, {c, d}), complex<T>(a / c, b / c), detail::quotient<T>(a, {c, d}))
// clang-format on
#undef TANDEM_COMPLEX_OPERATOR

template <class T>
TANDEM_HOST_DEVICE constexpr complex<T> operator+(const complex<T>& z) {
  return z;
}

template <class T>
TANDEM_HOST_DEVICE constexpr complex<T> operator-(const complex<T>& z) {
  return complex<T>(-z.real(), -z.imag());
}

// One side may also be the vendor's complex number.
#define TANDEM_WITH_VENDOR(symbol)                                                     \
  template <class A, class B, detail::require<detail::is_vendor_complex<B>> = 0>       \
  TANDEM_HOST_DEVICE constexpr auto operator symbol(const complex<A>& x, const B& y) { \
    return x symbol complex<typename B::value_type>(y);                                \
  }                                                                                    \
  template <class A, class B, detail::require<detail::is_vendor_complex<A>> = 0>       \
  TANDEM_HOST_DEVICE constexpr auto operator symbol(const A& x, const complex<B>& y) { \
    return complex<typename A::value_type>(x) symbol y;                                \
  }
TANDEM_WITH_VENDOR(+)
TANDEM_WITH_VENDOR(-)
TANDEM_WITH_VENDOR(*)
TANDEM_WITH_VENDOR(/)
TANDEM_WITH_VENDOR(==)
TANDEM_WITH_VENDOR(!=)
#undef TANDEM_WITH_VENDOR

// Either side may also be a std::complex or a real.
#define TANDEM_COMPLEX_EQUALITY(Left, Right)                                    \
  template <class A, class B, class = detail::common_real_t<A, B>>              \
  TANDEM_HOST_DEVICE constexpr bool operator==(const Left& x, const Right& y) { \
    const complex<A> left(x);                                                   \
    const complex<B> right(y);                                                  \
    return left.real() == right.real() && left.imag() == right.imag();          \
  }                                                                             \
  template <class A, class B, class = detail::common_real_t<A, B>>              \
  TANDEM_HOST_DEVICE constexpr bool operator!=(const Left& x, const Right& y) { \
    return !(x == y);                                                           \
  }
TANDEM_COMPLEX_EQUALITY(complex<A>, complex<B>)
TANDEM_COMPLEX_EQUALITY(complex<A>, std::complex<B>)
TANDEM_COMPLEX_EQUALITY(std::complex<A>, complex<B>)
TANDEM_COMPLEX_EQUALITY(complex<A>, B)
TANDEM_COMPLEX_EQUALITY(A, complex<B>)
#undef TANDEM_COMPLEX_EQUALITY

/// Writes `(real,imag)`.
template <class T, class Char, class Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const complex<T>& z) {
  return out << '(' << z.real() << ',' << z.imag() << ')';
}

/// Reads `real`, `(real)` or `(real,imag)`. On failure `z` keeps its value.
template <class T, class Char, class Traits>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, complex<T>& z) {
  if (std::complex<T> value; in >> value) z = value;
  return in;
}

TANDEM_NAMESPACE_END
