// The elementary functions of a complex number z = x + iy.
//
// Branch cuts are those of std::complex, and the sign of a zero picks the side. The inverse functions use the
// identities in W. Kahan, "Branch Cuts for Complex Elementary Functions" (1987).
#pragma once

#include <tandem/utility/complex_type.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class T>
inline constexpr T half_pi = T(1.57079632679489661923132169163975144L);
template <class T>
inline constexpr T ln_2 = T(0.693147180559945309417232121458176568L);
template <class T>
inline constexpr T ln_10 = T(2.30258509299404568401799145468436421L);
template <class T>
inline constexpr T smallest_normal = std::numeric_limits<T>::min();

/// y + ix. Each circular odd function is its hyperbolic one, mirrored on the way in and out.
template <class T>
TANDEM_HOST_DEVICE complex<T> mirror(const complex<T>& z) {
  return {z.imag(), z.real()};
}

/// a cos(angle) + ib sin(angle), in which a zero factor gives zero whatever the other is.
template <class T>
TANDEM_HOST_DEVICE complex<T> on_ellipse(T a, T b, T angle) {
  if (angle == 0) return {a, std::copysign(T(1), b) * angle};
  if (std::isfinite(angle)) return {a * std::cos(angle), b * std::sin(angle)};
  return {a == 0 || std::isinf(a) ? a : T(not_a_number<T>), b == 0 ? b : T(not_a_number<T>)};
}

/// a cos(y) + ib sin(y), where `a` and `b` grow as `weight` e^|x|. It may be finite although they have overflowed.
template <class T>
TANDEM_HOST_DEVICE complex<T> on_spiral(const complex<T>& z, T a, T b, T weight) {
  const T x = z.real();
  const T y = z.imag();
  if (!std::isfinite(y) && std::isfinite(x) && x != 0) return {T(not_a_number<T>), T(not_a_number<T>)};
  if (!std::isinf(a) || y == 0) return detail::on_ellipse(a, b, y);
  const T root = std::exp(std::fabs(x) / 4);
  return detail::on_ellipse(std::copysign(weight * root, a), std::copysign(weight * root, b), y) * root * root * root;
}

/// x^2 + y^2 - 1, accurate near the unit circle, where the squares' rounding errors are all that is left.
template <class T>
TANDEM_HOST_DEVICE T norm_minus_one(T x, T y) {
  // A plain product could be fused into the sums below, and its error counted twice.
  const T xx = std::fma(x, x, T(0));
  const T yy = std::fma(y, y, T(0));
  const T larger = std::fmax(xx, yy);
  const T smaller = std::fmin(xx, yy);
  const T leading = smaller < T(0.25) ? (larger - 1) + smaller : (larger - T(0.5)) + (smaller - T(0.5));
  return leading + (std::fma(x, x, -xx) + std::fma(y, y, -yy));
}

/// log |z|, without forming |z|.
template <class T>
TANDEM_HOST_DEVICE T log_abs(const complex<T>& z) {
  const T x = std::fabs(z.real());
  const T y = std::fabs(z.imag());
  const T larger = detail::larger_part(z);
  if (std::isinf(larger)) return larger;
  if (std::isnan(x + y) || larger == 0) return std::log(x + y);
  if (larger > T(0.5) && larger < 2) return std::log1p(detail::norm_minus_one(x, y)) / 2;
  const T ratio = std::fmin(x, y) / larger;
  return std::log(larger) + std::log1p(ratio * ratio) / 2;
}

/// Whether 1 is nothing beside `z`.
template <class T>
TANDEM_HOST_DEVICE bool dwarfs_one(const complex<T>& z) {
  return detail::larger_part(z) > 1 / epsilon<T>;
}

}  // namespace detail

/// The distance from zero.
template <class T>
TANDEM_HOST_DEVICE T abs(const complex<T>& z) {
  const auto x = std::fabs(z.real());
  const auto y = std::fabs(z.imag());
  // A GPU's hypot overflows on the largest number, however small the other part.
  constexpr auto negligible = detail::epsilon<decltype(x)>;
  return T(y < x * negligible ? x : x < y * negligible ? y : std::hypot(x, y));
}

/// The angle, from -pi to pi.
template <class T>
TANDEM_HOST_DEVICE T arg(const complex<T>& z) {
  return T(std::atan2(z.imag(), z.real()));
}

/// The square of `abs`.
template <class T>
TANDEM_HOST_DEVICE constexpr T norm(const complex<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}

/// x - iy.
template <class T>
TANDEM_HOST_DEVICE constexpr complex<T> conj(const complex<T>& z) {
  return complex<T>(z.real(), -z.imag());
}

/// The number at that distance and angle from zero.
template <class A, class B = A, class T = detail::common_real_t<A, B>>
TANDEM_HOST_DEVICE complex<T> polar(const A& distance, const B& angle = B()) {
  using real = std::conditional_t<std::is_integral_v<T>, double, T>;
  return detail::on_ellipse(real(distance), real(distance), real(angle));
}

/// `z`, except that all infinities become the one on the positive real axis.
template <class T>
TANDEM_HOST_DEVICE complex<T> proj(const complex<T>& z) {
  return detail::is_infinite(z) ? complex<T>(T(detail::infinity<T>), std::copysign(T(0), z.imag())) : z;
}
template <class T, detail::require<std::is_floating_point_v<T>> = 0>
TANDEM_HOST_DEVICE complex<T> proj(const T& x) {
  return tandem::proj(complex<T>(x));
}

/// e to the power `z`.
template <class T>
TANDEM_HOST_DEVICE complex<T> exp(const complex<T>& z) {
  const T distance = std::exp(z.real());
  return detail::on_spiral(z, distance, distance, T(1));
}

/// The natural logarithm, cut along the negative real axis.
template <class T>
TANDEM_HOST_DEVICE complex<T> log(const complex<T>& z) {
  return {detail::log_abs(z), tandem::arg(z)};
}

/// The logarithm to base 10.
template <class T>
TANDEM_HOST_DEVICE complex<T> log10(const complex<T>& z) {
  return tandem::log(z) / T(detail::ln_10<T>);
}

/// `base` to the power `exponent`, cut as `log` is. Anything to the power zero is 1.
template <class A, class B, class T = detail::common_real_t<A, B>>
TANDEM_HOST_DEVICE complex<T> pow(const complex<A>& base, const B& exponent) {
  const complex<T> z = base;
  const T power = T(exponent);
  if (power == 0) return T(1);
  const T distance = tandem::abs(z);
  if (std::isinf(distance)) return tandem::exp(power * tandem::log(z));
  return tandem::polar(std::pow(distance, power), power * tandem::arg(z));
}
template <class A, class B, class T = detail::common_real_t<A, B>>
TANDEM_HOST_DEVICE complex<T> pow(const complex<A>& base, const complex<B>& exponent) {
  if (exponent.imag() == 0) return tandem::pow(base, exponent.real());
  return tandem::exp(exponent * tandem::log(complex<T>(base)));
}
template <class A, class B, class T = detail::common_real_t<A, B>>
TANDEM_HOST_DEVICE complex<T> pow(const A& base, const complex<B>& exponent) {
  return tandem::pow(complex<T>(T(base)), exponent);
}

/// The root in the right half plane, cut along the negative real axis.
template <class T>
TANDEM_HOST_DEVICE complex<T> sqrt(const complex<T>& z) {
  const T x = z.real();
  const T y = z.imag();
  if (std::isinf(y) || (x == 0 && y == 0)) return {std::fabs(y), y};
  // Powers of two keep |x| + |z| from overflowing and from being subnormal.
  const T size = detail::larger_part(z);
  const T scale = size > 1 ? T(0.5) : size < 2 * detail::smallest_normal<T> ? 1 / detail::epsilon<T> : T(1);
  const complex<T> scaled = z * (scale * scale);
  const T larger = std::sqrt((std::fabs(scaled.real()) + tandem::abs(scaled)) / 2) / scale;
  const T smaller = y / (2 * larger);
  return x < 0 ? complex<T>(std::fabs(smaller), std::copysign(larger, y)) : complex<T>(larger, smaller);
}

/// The hyperbolic cosine.
template <class T>
TANDEM_HOST_DEVICE complex<T> cosh(const complex<T>& z) {
  return detail::on_spiral(z, std::cosh(z.real()), std::sinh(z.real()), T(0.5));
}

/// The hyperbolic sine.
template <class T>
TANDEM_HOST_DEVICE complex<T> sinh(const complex<T>& z) {
  return detail::on_spiral(z, std::sinh(z.real()), std::cosh(z.real()), T(0.5));
}

/// The hyperbolic tangent.
template <class T>
TANDEM_HOST_DEVICE complex<T> tanh(const complex<T>& z) {
  const T x = z.real();
  const T y = z.imag();
  if (y == 0) return {std::tanh(x), y};
  if (x == 0) return {x, std::tan(y)};
  if (std::isinf(x) && !std::isfinite(y)) return std::copysign(T(1), x);
  const T cosine = std::cos(y);
  const T product = std::sin(y) * cosine;
  const T sinh = std::sinh(x);
  if (detail::dwarfs_one<T>(sinh) && std::isfinite(y)) {
    return {std::copysign(T(1), x), 4 * product * std::exp(-2 * std::fabs(x))};
  }
  return complex<T>(sinh * std::cosh(x), product) / (sinh * sinh + cosine * cosine);
}

/// The cosine.
template <class T>
TANDEM_HOST_DEVICE complex<T> cos(const complex<T>& z) {
  return tandem::cosh(complex<T>(-z.imag(), z.real()));
}

/// The sine.
template <class T>
TANDEM_HOST_DEVICE complex<T> sin(const complex<T>& z) {
  return detail::mirror(tandem::sinh(detail::mirror(z)));
}

/// The tangent.
template <class T>
TANDEM_HOST_DEVICE complex<T> tan(const complex<T>& z) {
  return detail::mirror(tandem::tanh(detail::mirror(z)));
}

/// The inverse sine, cut along the real axis outside [-1, 1].
template <class T>
TANDEM_HOST_DEVICE complex<T> asin(const complex<T>& z) {
  const T x = z.real();
  const T y = z.imag();
  if (x == 0) return {x, std::asinh(y)};
  if (detail::dwarfs_one(z)) {
    return {std::atan2(x, std::fabs(y)), std::copysign(detail::log_abs(z) + detail::ln_2<T>, y)};
  }
  const complex<T> below = tandem::sqrt(1 - z);
  const complex<T> above = tandem::sqrt(1 + z);
  return {std::atan2(x, (below * above).real()), std::asinh((tandem::conj(below) * above).imag())};
}

/// The inverse cosine, cut as `asin` is.
template <class T>
TANDEM_HOST_DEVICE complex<T> acos(const complex<T>& z) {
  // pi/2 - asin(z) would cancel near 1, so only the imaginary part comes from there.
  const T imag = -tandem::asin(z).imag();
  if (z.real() == 0) return {T(detail::half_pi<T>), imag};
  if (detail::dwarfs_one(z)) return {std::fabs(tandem::arg(z)), imag};
  return {2 * std::atan2(tandem::sqrt(1 - z).real(), tandem::sqrt(1 + z).real()), imag};
}

/// The inverse hyperbolic tangent, cut along the real axis outside [-1, 1].
template <class T>
TANDEM_HOST_DEVICE complex<T> atanh(const complex<T>& z) {
  const T x = std::fabs(z.real());
  const T y = z.imag();
  if (x == 0) return {z.real(), std::atan(y)};
  if (std::isnan(x + y) && !detail::is_infinite(z)) return {x + y, x + y};
  if (detail::dwarfs_one(z)) {
    const T real = std::copysign((1 / z).real(), z.real());
    return {real, std::isnan(y) ? y : std::copysign(T(detail::half_pi<T>), y)};
  }
  // Beside the pole, y * y may underflow.
  const T real = x == 1 && std::fabs(y) < detail::epsilon<T> ? (detail::ln_2<T> - std::log(std::fabs(y))) / 2
                                                             : std::log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4;
  return {std::copysign(real, z.real()), std::atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
}

/// The inverse tangent, cut along the imaginary axis outside [-i, i].
template <class T>
TANDEM_HOST_DEVICE complex<T> atan(const complex<T>& z) {
  return detail::mirror(tandem::atanh(detail::mirror(z)));
}

/// The inverse hyperbolic sine, cut as `atan` is.
template <class T>
TANDEM_HOST_DEVICE complex<T> asinh(const complex<T>& z) {
  return detail::mirror(tandem::asin(detail::mirror(z)));
}

/// The inverse hyperbolic cosine, cut along the real axis below 1.
template <class T>
TANDEM_HOST_DEVICE complex<T> acosh(const complex<T>& z) {
  const complex<T> angle = tandem::acos(z);
  return {std::fabs(angle.imag()), std::copysign(angle.real(), z.imag())};
}

TANDEM_NAMESPACE_END
