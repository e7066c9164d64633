// Distributions. They draw from this library's engines, and on the host from the standard's too.
#pragma once

#include <tandem/random/state.hpp>
#include <tandem/utility/pair.hpp>

#include <cmath>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Our engines state their limits as constants, the standard's as functions.
template <class Engine, class = void>
struct engine_limits {
  static constexpr auto low = Engine::min;
  static constexpr auto high = Engine::max;
};
template <class Engine>
struct engine_limits<Engine, std::void_t<decltype(Engine::min())>> {
  static constexpr auto low = Engine::min();
  static constexpr auto high = Engine::max();
};

/// One draw, scaled to [0, 1). It can round up to 1 if the engine has more bits than `Real`.
TANDEM_ANY_SPACE
template <class Real, class Engine>
TANDEM_HOST_DEVICE Real draw_fraction(Engine& engine) {
  using limits = engine_limits<Engine>;
  return Real(engine() - limits::low) / (Real(limits::high - limits::low) + 1);
}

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

}  // namespace detail

namespace random {

/// Reals from `a` up to `b`, one draw each. Rounding can give `b` itself.
template <class Real = double>
class uniform_real_distribution : public detail::uniform_distribution<uniform_real_distribution<Real>, Real> {
  using base = detail::uniform_distribution<uniform_real_distribution, Real>;

 public:
  TANDEM_HOST_DEVICE explicit uniform_real_distribution(Real a = 0, Real b = 1) : base({a, b}) {}
  TANDEM_HOST_DEVICE explicit uniform_real_distribution(const pair<Real, Real>& parameters) : base(parameters) {}

 private:
  friend detail::distribution<uniform_real_distribution, Real>;
  template <class Engine>
  TANDEM_HOST_DEVICE static Real draw(Engine& engine, Real a, Real b) {
    return detail::draw_fraction<Real>(engine) * (b - a) + a;
  }
};

/// Integers from `a` to `b` inclusive, one draw each. The sequence is Thrust's, which rounds toward zero: a range that
/// crosses zero gives 0 twice as often as the rest, and almost never `a`.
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
    const double end = double(b) + 1;
    const double real = uniform_real_distribution<double>(double(a), end)(engine);
    // In a range below zero, rounding toward zero would pass `b`.
    return real >= end ? b : Integer(end > 0 ? real : std::floor(real));
  }
};

/// Normally distributed reals, by the method of Box and Muller: every two values take two draws, both made at once.
template <class Real = double>
class normal_distribution : public detail::distribution<normal_distribution<Real>, Real> {
  using base = detail::distribution<normal_distribution, Real>;
  static constexpr Real largest = std::numeric_limits<Real>::max();
  static constexpr Real gap_below_one = std::numeric_limits<Real>::epsilon() / 2;
  static constexpr Real turn = Real(6.28318530717958647692528676655900577L);

 public:
  TANDEM_HOST_DEVICE explicit normal_distribution(Real mean = 0, Real stddev = 1) : base({mean, stddev}) {}
  TANDEM_HOST_DEVICE explicit normal_distribution(const pair<Real, Real>& parameters) : base(parameters) {}

  /// Forgets the second value of a pair, so that the next depends on new draws alone.
  TANDEM_HOST_DEVICE void reset() { has_spare_ = false; }
  TANDEM_HOST_DEVICE Real mean() const { return this->param().first; }
  TANDEM_HOST_DEVICE Real stddev() const { return this->param().second; }
  TANDEM_HOST_DEVICE Real min() const { return -largest; }
  TANDEM_HOST_DEVICE Real max() const { return largest; }

 private:
  friend base;
  template <class Engine>
  TANDEM_HOST_DEVICE Real draw(Engine& engine, Real mean, Real stddev) {
    has_spare_ = !has_spare_;
    if (!has_spare_) return mean + stddev * spare_;
    const Real angle = turn * detail::draw_fraction<Real>(engine);
    // A fraction that rounds up to 1 must not give an infinite radius.
    const Real tail = std::fmax(1 - detail::draw_fraction<Real>(engine), Real{gap_below_one});
    const Real radius = std::sqrt(-2 * std::log(tail));
    spare_ = radius * std::sin(angle);
    return mean + stddev * (radius * std::cos(angle));
  }

  Real spare_ = 0;
  bool has_spare_ = false;
};

}  // namespace random

using random::normal_distribution;
using random::uniform_int_distribution;
using random::uniform_real_distribution;

TANDEM_NAMESPACE_END
