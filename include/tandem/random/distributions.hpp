// Distributions. They draw from this library's engines, and on the host from the standard's too.
#pragma once

#include <tandem/random/draw.hpp>
#include <tandem/random/state.hpp>
#include <tandem/utility/pair.hpp>

#include <cmath>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// A distribution with two parameters, which are all that it compares and saves.
template <class Derived, class T>
class distribution : public random_state<Derived> {
 public:
  using result_type = T;
  using param_type = pair<T, T>;

  TANDEM_HOST_DEVICE explicit distribution(const param_type& parameters) : parameters_(parameters) {}

  TANDEM_HOST_DEVICE param_type param() const { return parameters_; }
  TANDEM_HOST_DEVICE void param(const param_type& parameters) { parameters_ = parameters; }

  /// The next value.
  template <class Engine>
  TANDEM_HOST_DEVICE T operator()(Engine& engine) {
    return (*this)(engine, parameters_);
  }

  /// The next value, under other parameters.
  template <class Engine>
  TANDEM_HOST_DEVICE T operator()(Engine& engine, const param_type& parameters) {
    return static_cast<Derived&>(*this).draw(engine, parameters.first, parameters.second);
  }

 private:
  friend random_state<Derived>;
  template <class Self>
  TANDEM_HOST_DEVICE static auto state(Self& self) {
    return tandem::tie(self.parameters_.first, self.parameters_.second);
  }

  param_type parameters_;
};

/// A distribution whose parameters are the ends of its range.
template <class Derived, class T>
class uniform_distribution : public distribution<Derived, T> {
 public:
  using distribution<Derived, T>::distribution;

  TANDEM_HOST_DEVICE void reset() {}
  TANDEM_HOST_DEVICE T a() const { return this->param().first; }
  TANDEM_HOST_DEVICE T b() const { return this->param().second; }
  TANDEM_HOST_DEVICE T min() const { return a(); }
  TANDEM_HOST_DEVICE T max() const { return b(); }
};

/// The value that a standard normal one exceeds with probability `tail`, which is at most a half.
template <class Real>
TANDEM_HOST_DEVICE Real upper_quantile(Real tail) {
  // Hastings's approximation is within 0.003, and each of Halley's steps triples the correct digits.
  const Real t = std::sqrt(-2 * std::log(tail));
  Real x = t - (Real(2.30753) + Real(0.27061) * t) / (1 + t * (Real(0.99229) + Real(0.04481) * t));
  for (int step = 0; step < (sizeof(Real) > sizeof(float) ? 2 : 1); ++step) {
    const Real density = std::exp(-x * x / 2) * Real(0.398942280401432677940);
    const Real excess = (std::erfc(x * Real(0.707106781186547524401)) / 2 - tail) / density;
    x += excess / (1 - x * excess / 2);
  }
  return x;
}

}  // namespace detail

namespace random {

/// Reals from `a` up to but not including `b`, one draw each.
template <class Real = double>
class uniform_real_distribution : public detail::uniform_distribution<uniform_real_distribution<Real>, Real> {
  using base = detail::uniform_distribution<uniform_real_distribution, Real>;
  static constexpr Real largest = std::numeric_limits<Real>::max();

 public:
  TANDEM_HOST_DEVICE explicit uniform_real_distribution(Real a = 0, Real b = 1) : base({a, b}) {}
  TANDEM_HOST_DEVICE explicit uniform_real_distribution(const pair<Real, Real>& parameters) : base(parameters) {}

 private:
  friend detail::distribution<uniform_real_distribution, Real>;
  template <class Engine>
  TANDEM_HOST_DEVICE static Real draw(Engine& engine, Real a, Real b) {
    const Real fraction = detail::draw_fraction<Real>(engine);
    const Real half_width = b / 2 - a / 2;
    const Real value = half_width > largest / 2 ? 2 * (fraction * half_width + a / 2) : fraction * (b - a) + a;
    // Rounding can reach the end.
    return a < b && value >= b ? std::nextafter(b, a) : value;
  }
};

/// Integers from `a` to `b` inclusive. Up to 2^32 of them take one draw each, and the sequence is Thrust's, which
/// rounds toward zero: a range that crosses zero gives 0 twice as often as the rest, and almost never `a`. A range that
/// is wider, or reaches beyond 2^53, takes several draws and gives every integer the same chance.
template <class Integer = int>
class uniform_int_distribution : public detail::uniform_distribution<uniform_int_distribution<Integer>, Integer> {
  using base = detail::uniform_distribution<uniform_int_distribution, Integer>;
  static constexpr Integer largest = std::numeric_limits<Integer>::max();

 public:
  TANDEM_HOST_DEVICE explicit uniform_int_distribution(Integer a = 0, Integer b = largest) : base({a, b}) {}
  TANDEM_HOST_DEVICE explicit uniform_int_distribution(const pair<Integer, Integer>& parameters) : base(parameters) {}

 private:
  friend detail::distribution<uniform_int_distribution, Integer>;
  template <class Engine>
  TANDEM_HOST_DEVICE static Integer draw(Engine& engine, Integer a, Integer b) {
    if constexpr (sizeof(Integer) > 4 && !std::is_floating_point_v<Integer>) {
      using word = std::make_unsigned_t<Integer>;
      const word width = word(b) - word(a);
      const bool suits_doubles = double(a) > -0x1p53 && double(b) < 0x1p53;
      if (width >> 32 != 0 || !suits_doubles) return Integer(word(a) + detail::draw_up_to(engine, width));
    }
    const double end = double(b) + 1;
    const double real = uniform_real_distribution<double>(double(a), end)(engine);
    // In a range below zero, rounding toward zero would pass `b`.
    return Integer(end > 0 ? real : std::floor(real));
  }
};

/// Normally distributed reals, one draw each, so that `discard(i)` skips i values. They are those of Thrust on a GPU,
/// up to rounding.
template <class Real = double>
class normal_distribution : public detail::distribution<normal_distribution<Real>, Real> {
  using base = detail::distribution<normal_distribution, Real>;
  static constexpr Real largest = std::numeric_limits<Real>::max();

 public:
  TANDEM_HOST_DEVICE explicit normal_distribution(Real mean = 0, Real stddev = 1) : base({mean, stddev}) {}
  TANDEM_HOST_DEVICE explicit normal_distribution(const pair<Real, Real>& parameters) : base(parameters) {}

  TANDEM_HOST_DEVICE void reset() {}
  TANDEM_HOST_DEVICE Real mean() const { return this->param().first; }
  TANDEM_HOST_DEVICE Real stddev() const { return this->param().second; }
  TANDEM_HOST_DEVICE Real min() const { return -largest; }
  TANDEM_HOST_DEVICE Real max() const { return largest; }

 private:
  friend base;
  template <class Engine>
  TANDEM_HOST_DEVICE static Real draw(Engine& engine, Real mean, Real stddev) {
    using limits = detail::engine_limits<Engine>;
    constexpr auto range = limits::high - limits::low;
    const auto from_low = engine() - limits::low;
    // Counting from the nearer end keeps both tails precise.
    const bool is_upper = from_low > range / 2;
    const Real distance =
        detail::upper_quantile((Real(is_upper ? range - from_low : from_low) + Real(0.5)) / Real(range));
    return mean + stddev * (is_upper ? distance : -distance);
  }
};

}  // namespace random

using random::normal_distribution, random::uniform_int_distribution, random::uniform_real_distribution;

TANDEM_NAMESPACE_END
