#include <tandem/algorithm/transform.hpp>
#include <tandem/utility/complex.hpp>

#include <catch2/catch_template_test_macros.hpp>

#include <complex>
#include <limits>
#include <sstream>

#include "../support/data.hpp"

namespace {

using tandem::complex;

// clang-format off
#define FOR_EACH_FUNCTION(X)                                                                                      \
  X(abs) X(arg) X(conj) X(proj) X(exp) X(log) X(log10) X(sqrt) X(sin) X(cos) X(tan) X(sinh) X(cosh) X(tanh) X(asin) \
  X(acos) X(atan) X(asinh) X(acosh) X(atanh)
// clang-format on

#define ENUMERATOR(name) name,
#define NAMED(name) {function::name, #name},
#define CALL(name)     \
  case function::name: \
    return Complex(name(z));

enum class function { FOR_EACH_FUNCTION(ENUMERATOR) };
const std::vector<std::pair<function, std::string>> functions{FOR_EACH_FUNCTION(NAMED)};

struct evaluate {
  function which;

  // Inlined into an unrolled kernel, twenty functions take long to compile.
  template <class T, class Complex = complex<T>>
  __attribute__((noinline)) TANDEM_HOST_DEVICE Complex operator()(const complex<T>& z) const {
    switch (which) { FOR_EACH_FUNCTION(CALL) }
    return z;
  }
};

/// The standard library's answer, with more digits and more range than any type under test.
template <class Complex = std::complex<long double>>
Complex reference(function which, const std::complex<long double>& z) {
  switch (which) { FOR_EACH_FUNCTION(CALL) }
  return z;
}

struct divide {
  template <class T>
  TANDEM_HOST_DEVICE complex<T> operator()(const complex<T>& x, const complex<T>& y) const {
    return x / y;
  }
};

struct power {
  template <class T>
  TANDEM_HOST_DEVICE complex<T> operator()(const complex<T>& x, const complex<T>& y) const {
    return pow(x, y);
  }
};

struct widen {
  TANDEM_HOST_DEVICE complex<double> operator()(const std::complex<float>& z) const { return z; }
};

template <class T>
std::complex<long double> exact(const complex<T>& z) {
  return {z.real(), z.imag()};
}

bool has_nan(const std::complex<long double>& z) { return std::isnan(z.real()) || std::isnan(z.imag()); }

/// Every pair of these magnitudes and the edges of T, with every sign.
template <class T>
std::vector<complex<T>> hard_points() {
  using limits = std::numeric_limits<T>;
  const T tiny = limits::epsilon();
  const T huge = limits::max();
  std::vector<T> parts{0, T(0.01), T(0.5), T(0.6), T(0.8), std::sqrt(T(0.5)), 1, T(std::acos(0.0)), 2, 30, 400, 1e6};
  parts.insert(parts.end(), {limits::denorm_min(), limits::min(), tiny * tiny, tiny, 1 - tiny, 1 + tiny, 2 / tiny});
  parts.insert(parts.end(), {std::log(huge) + T(0.25), std::sqrt(huge), huge, limits::infinity(), limits::quiet_NaN()});
  std::vector<complex<T>> points;
  for (const T x : parts) {
    for (const T y : parts) points.insert(points.end(), {{x, y}, {-x, y}, {x, -y}, {-x, -y}});
  }
  return points;
}

template <class T>
std::vector<complex<T>> random_points(unsigned seed) {
  const auto parts = test::random_items<T>(1000, -3000, 3000, seed);
  std::vector<complex<T>> points;
  for (std::size_t i = 0; i < parts.size(); i += 2) points.emplace_back(parts[i] / 1000, parts[i + 1] / 1000);
  return points;
}

/// Whether one part is right to a few units in its own last place. A zero has the right sign if `is_sign_defined`.
template <class T>
bool is_close(T actual, long double expected, bool is_sign_defined) {
  using limits = std::numeric_limits<T>;
  if (std::isnan(expected) || std::isnan(actual)) return std::isnan(expected) && std::isnan(actual);
  if (is_sign_defined && std::signbit(actual) != std::signbit(expected)) return false;
  if (std::fabs(actual) == std::fabs(T(expected))) return true;
  return std::fabs(actual - expected) < 16 * limits::epsilon() * (std::fabs(expected) + limits::min());
}

/// Whether the error is small beside the whole number.
template <class T>
test::verdict is_near(const complex<T>& actual, const std::complex<long double>& expected, int units) {
  using limits = std::numeric_limits<T>;
  const long double unit = limits::epsilon() * (std::abs(expected) + limits::min());
  if (std::abs(exact(actual) - expected) <= units * unit) return {};
  return {test::printed(actual) + " is not within " + std::to_string(units) + " units of " + test::printed(expected)};
}

template <class T, class Function>
std::vector<complex<T>> on_device(const std::vector<complex<T>>& x, const std::vector<complex<T>>& y, Function op) {
  auto left = test::to_device(x);
  const auto right = test::to_device(y);
  tandem::transform(left.begin(), left.end(), right.begin(), left.begin(), op);
  return test::to_host(left);
}

}  // namespace

TEMPLATE_TEST_CASE("complex functions are accurate in each part, on cuts and at the edges", "[complex]", float,
                   double) {
  auto points = hard_points<TestType>();
  for (const auto z : random_points<TestType>(1)) points.push_back(z);
  for (const auto& named : functions) {
    auto items = test::to_device(points);
    tandem::transform(items.begin(), items.end(), items.begin(), evaluate{named.first});
    const auto from_device = test::to_host(items);
    std::ostringstream wrong;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto z = points[i];
      const auto expected = reference(named.first, exact(z));
      // C leaves signs open where the argument has a NaN, or an infinite part that the function takes as an angle.
      const bool is_sign_defined =
          !has_nan(exact(z)) && !has_nan(expected) && !(std::isinf(z.real()) && std::isinf(z.imag()));
      for (const auto actual : {evaluate{named.first}(z), from_device[i]}) {
        if (!is_close(actual.real(), expected.real(), is_sign_defined) ||
            !is_close(actual.imag(), expected.imag(), is_sign_defined)) {
          wrong << named.second << z << " = " << actual << ", not " << expected << '\n';
        }
      }
    }
    INFO(wrong.str());
    CHECK(test::verdict{wrong.str()});
  }
}

TEMPLATE_TEST_CASE("complex division neither overflows nor underflows on the way", "[complex]", float, double) {
  std::vector<complex<TestType>> x;
  for (const auto z : hard_points<TestType>()) {
    if (std::isfinite(std::abs(exact(z))) && z != 0) x.push_back(z);
  }
  auto y = x;
  std::shuffle(y.begin(), y.end(), std::mt19937(1));
  const auto from_device = on_device(x, y, divide{});
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto expected = exact(x[i]) / exact(y[i]);
    if (std::abs(expected) > std::numeric_limits<TestType>::max() / 2) continue;
    CAPTURE(x[i], y[i]);
    REQUIRE(is_near(x[i] / y[i], expected, 4));
    REQUIRE(is_near(from_device[i], expected, 4));
  }

  const TestType infinity = std::numeric_limits<TestType>::infinity();
  const complex<TestType> finite(3, -4);
  const complex<TestType> infinite(infinity, 1);
  CHECK(finite / infinite == 0);
  CHECK(infinite / finite == complex<TestType>(infinity, infinity));
  CHECK(finite / complex<TestType>() == complex<TestType>(infinity, -infinity));
  CHECK(std::isnan((infinite / infinite).real()));
}

TEMPLATE_TEST_CASE("complex powers agree with the standard's", "[complex]", float, double) {
  const auto x = random_points<TestType>(1);
  const auto y = random_points<TestType>(2);
  const auto from_device = on_device(x, y, power{});
  for (std::size_t i = 0; i < x.size(); ++i) {
    CAPTURE(x[i], y[i]);
    REQUIRE(is_near(from_device[i], std::pow(exact(x[i]), exact(y[i])), 64));
    REQUIRE(is_near(pow(x[i], y[i].real()), std::pow(exact(x[i]), exact(y[i]).real()), 64));
    REQUIRE(is_near(pow(x[i].real(), y[i]), std::pow(exact(x[i]).real(), exact(y[i])), 64));
  }
  const complex<TestType> zero(0);
  CHECK(pow(zero, 0) == 1);
  CHECK(pow(zero, 2) == 0);
  CHECK(pow(zero, complex<TestType>(2, 1)) == 0);
  CHECK(pow(complex<TestType>(2), 10) == 1024);
}

TEST_CASE("complex arithmetic mixes types, and reals with complex numbers", "[complex]") {
  constexpr complex<float> x(3, -4);
  constexpr complex<double> y(1, 2);
  STATIC_CHECK(std::is_same_v<decltype(x * y), complex<double>>);
  STATIC_CHECK(std::is_same_v<decltype(x + 1.0), complex<double>>);
  STATIC_CHECK(std::is_same_v<decltype(2 * x), complex<float>>);
  STATIC_CHECK(x * y == complex<int>(11, 2));
  CHECK(x + y == complex<int>(4, -2));
  CHECK(x - y == complex<int>(2, -6));
  CHECK(x / y == complex<int>(-1, -2));
  CHECK(complex<int>(11, 2) / complex<int>(1, 2) == x);
  CHECK(1 + x == x + 1);
  CHECK(1 - x == -(x - 1));
  CHECK(2 * x == x / 0.5);
  CHECK(50 / x == conj(x) * 2);
  CHECK(norm(+x) == 25);
  CHECK(tandem::polar(2.0) == 2);
  CHECK(is_near(tandem::polar(5.0F, std::atan2(-4.0, 3.0)), exact(x), 4));
  CHECK(std::signbit((1 - complex<double>(2, 0)).imag()));

  complex<float> z = x;
  CHECK((z *= y) == x * y);
  CHECK((z /= y) == x);
  CHECK((z += 2) == complex<int>(5, -4));
  CHECK((z -= z) == 0);
  CHECK(7 == (z = 7));
  CHECK(x != 3);
  CHECK(3 != x);
  CHECK(x != conj(x));
}

TEST_CASE("complex is laid out as a pair, and converts to and from std::complex", "[complex]") {
  STATIC_CHECK(sizeof(complex<float>) == 8);
  STATIC_CHECK(alignof(complex<float>) == 8);
  STATIC_CHECK(alignof(complex<const double>) == 16);
  STATIC_CHECK(std::is_trivially_copyable_v<complex<double>>);
  CHECK(complex<double>() == 0);

  const std::complex<float> standard = complex<float>(1, 2);
  CHECK(standard == std::complex<float>(1, 2));
  CHECK(standard == complex<double>(1, 2));
  CHECK(complex<double>(1, 3) != standard);

  const auto from = test::to_device(std::vector{standard});
  tandem::device_vector<complex<double>> to(1);
  tandem::transform(from.begin(), from.end(), to.begin(), widen{});
  CHECK(test::to_host(to)[0] == standard);

  volatile complex<float> shared(1, 2);
  shared.real(shared.imag() + 1);
  shared.imag(shared.real() + 1);
  CHECK(shared.imag() == 4);
}

TEST_CASE("complex is written and read as (real,imag)", "[complex]") {
  std::stringstream text;
  text << complex<double>(1.5, -2) << " (3) 4 (5;6)";
  CHECK(text.str() == "(1.5,-2) (3) 4 (5;6)");
  complex<double> z;
  for (const complex<double> expected : {complex<double>(1.5, -2), {3}, {4}}) {
    REQUIRE(text >> z);
    CHECK(z == expected);
  }
  CHECK(!(text >> z));
  CHECK(z == 4);
}
