#include <tandem/algorithm/shuffle.hpp>
#include <tandem/algorithm/tabulate.hpp>
#include <tandem/random/random.hpp>

#include <catch2/catch_template_test_macros.hpp>

#include <cmath>
#include <iomanip>
#include <map>
#include <numeric>
#include <set>
#include <sstream>

#include "support/data.hpp"

namespace {

using std::uint32_t;
using std::uint64_t;

template <class Engine>
struct nth_value {
  TANDEM_HOST_DEVICE uint64_t operator()(uint64_t n) const {
    Engine engine;
    engine.discard(n);
    return engine();
  }
};

template <class Engine>
struct ten_thousandth_value {
  TANDEM_HOST_DEVICE uint64_t operator()(uint64_t) const { return nth_value<Engine>{}(9999); }
};

template <class Distribution>
struct nth_sample {
  Distribution distribution;
  TANDEM_HOST_DEVICE auto operator()(uint64_t n) const {
    tandem::default_random_engine engine;
    engine.discard(2 * n);
    return Distribution(distribution)(engine);
  }
};

template <class T, class Function>
std::vector<T> tabulated(std::size_t size, Function function) {
  tandem::device_vector<T> items(size);
  tandem::tabulate(items.begin(), items.end(), function);
  return test::to_host(items);
}

template <class T, class Distribution>
std::vector<T> first_samples(Distribution distribution) {
  tandem::default_random_engine engine(777);
  return {distribution(engine), distribution(engine), distribution(engine), distribution(engine)};
}

template <class Word, Word A, Word C, Word M>
void check_congruential() {
  tandem::linear_congruential_engine<Word, A, C, M> stepped(12345);
  std::linear_congruential_engine<Word, A, C, M> standard(12345);
  auto skipped = stepped;
  for (int gap = 0; gap < 50; ++gap) {
    for (int i = 0; i < gap; ++i) REQUIRE(stepped() == standard());
    skipped.discard(gap);
    REQUIRE(skipped == stepped);
  }
}

std::vector<int> indices(std::size_t size) {
  std::vector<int> items(size);
  std::iota(items.begin(), items.end(), 0);
  return items;
}

/// Requires that `counts`, which should be equal over `classes`, pass a chi-squared test at five standard deviations.
template <class Class>
void check_uniform(const std::map<Class, int>& counts, std::size_t classes) {
  REQUIRE(counts.size() == classes);
  double total = 0;
  double squares = 0;
  for (const auto& entry : counts) {
    total += entry.second;
    squares += double(entry.second) * entry.second;
  }
  const double freedom = double(classes) - 1;
  CHECK(squares * double(classes) / total - total < freedom + 5 * std::sqrt(2 * freedom));
}

struct reversal {
  TANDEM_HOST_DEVICE unsigned operator()(unsigned index) const { return 9 - index; }
};

}  // namespace

TEST_CASE("the named engines give their published 10000th values", "[random]") {
  CHECK(nth_value<tandem::minstd_rand0>{}(9999) == 1043618065);
  CHECK(nth_value<tandem::minstd_rand>{}(9999) == 399268537);
  CHECK(nth_value<tandem::ranlux24_base>{}(9999) == 7937952);
  CHECK(nth_value<tandem::ranlux48_base>{}(9999) == 192113843633948);
  CHECK(nth_value<tandem::ranlux24>{}(9999) == 9901578);
  CHECK(nth_value<tandem::ranlux48>{}(9999) == 88229545517833);
  CHECK(nth_value<tandem::random::taus88>{}(9999) == 3535848941);
}

TEST_CASE("congruential engines step as the standard's do, and skip to the same place", "[random]") {
  check_congruential<uint32_t, 48271, 0, 0x7fff'ffff>();
  check_congruential<uint32_t, 1664525, 1013904223, 0>();
  check_congruential<uint32_t, 3'000'000'019, 4'000'000'000, 4'294'967'291>();
  check_congruential<uint64_t, 0x5'deec'e66d, 11, 1ULL << 48>();
  check_congruential<uint64_t, 1'000'003, 7, (1ULL << 61) - 1>();

  tandem::minstd_rand engine(5);
  engine.discard(0x7fff'fffeULL << 32);  // A multiple of the period.
  CHECK(engine == tandem::minstd_rand(5));
  CHECK(tandem::minstd_rand(0) == tandem::minstd_rand(1));
}

TEST_CASE("engines stay within their limits", "[random]") {
  STATIC_CHECK(tandem::minstd_rand::min == 1);
  STATIC_CHECK(tandem::ranlux48::max == (1ULL << 48) - 1);
  STATIC_CHECK(tandem::taus88::max == 0xffff'ffff);

  // The parts' periods are coprime, so every pair of their values comes up.
  tandem::xor_combine_engine<tandem::linear_congruential_engine<uint32_t, 1, 1, 5>, 2,
                             tandem::linear_congruential_engine<uint32_t, 1, 1, 11>>
      combined;
  uint32_t largest = 0;
  for (int i = 0; i < 55; ++i) largest = std::max(largest, combined());
  CHECK(largest == combined.max);

  tandem::linear_feedback_shift_engine<uint64_t, 32, 31, 13, 12> in_long_word;
  tandem::linear_feedback_shift_engine<uint32_t, 32, 31, 13, 12> in_short_word;
  for (int i = 0; i < 10; ++i) REQUIRE(in_long_word() == in_short_word());
}

TEMPLATE_TEST_CASE("an engine runs in kernels, and is compared, saved and seeded", "[random]", tandem::minstd_rand,
                   tandem::ranlux48, tandem::taus88) {
  TestType engine;
  for (const uint64_t value : tabulated<uint64_t>(100, nth_value<TestType>{})) REQUIRE(value == engine());
  // A count that the compiler knows leads it to other code.
  CHECK(tabulated<uint64_t>(1, ten_thousandth_value<TestType>{})[0] == nth_value<TestType>{}(9999));

  std::wstringstream text;
  text << std::hex << std::setfill(L'*') << std::setw(40) << engine;
  CHECK((text.flags() & std::ios::hex) != 0);
  TestType restored;
  CHECK(restored != engine);
  text >> restored;
  CHECK(restored == engine);
  CHECK(!(std::istringstream("none") >> restored));
  for (int i = 0; i < 30; ++i) REQUIRE(restored() == engine());

  engine.seed(99);
  CHECK(engine == TestType(99));
  engine.seed();
  CHECK(engine == TestType());
}

TEST_CASE("uniform distributions give the values that Thrust gives", "[random]") {
  CHECK(first_samples<int>(tandem::uniform_int_distribution<int>(-50, 70)) == std::vector{-47, -41, -19, 44});
  CHECK(first_samples<float>(tandem::uniform_real_distribution<float>()) ==
        std::vector{0.0174653567F, 0.0702129826F, 0.250974327F, 0.781962276F});
}

TEMPLATE_TEST_CASE("wide ranges of integers use every bit", "[random]", tandem::minstd_rand, tandem::ranlux24,
                   std::mt19937_64) {
  TestType engine;
  tandem::uniform_int_distribution<std::int64_t> any(INT64_MIN, INT64_MAX);
  std::vector<std::map<uint64_t, int>> digits(16);
  for (int i = 0; i < 2000; ++i) {
    const auto word = static_cast<uint64_t>(any(engine));
    for (int place = 0; place < 16; ++place) ++digits[place][word >> 4 * place & 15];
  }
  for (const auto& counts : digits) check_uniform(counts, 16);

  // A remainder alone would give the first third twice as often as the others.
  tandem::uniform_int_distribution<uint64_t> three_quarters(5, (3ULL << 62) + 4);
  // Doubles cannot tell these apart.
  tandem::uniform_int_distribution<std::int64_t> far_out(INT64_MIN, INT64_MIN + 6);
  std::map<uint64_t, int> thirds;
  std::map<std::int64_t, int> far_values;
  for (int i = 0; i < 2000; ++i) {
    ++thirds[(three_quarters(engine) - 5) >> 62];
    ++far_values[far_out(engine)];
  }
  check_uniform(thirds, 3);
  check_uniform(far_values, 7);
  CHECK(far_values.rbegin()->first == INT64_MIN + 6);
}

TEST_CASE("wide integers are the same in kernels, and narrow ranges do not depend on their type", "[random]") {
  using wide = tandem::uniform_int_distribution<std::int64_t>;
  const nth_sample<wide> sample{wide(-(1LL << 32), 0)};
  const auto values = tabulated<std::int64_t>(500, sample);
  std::map<std::int64_t, int> last_digits;
  for (int i = 0; i < 500; ++i) {
    REQUIRE(values[i] == sample(i));
    REQUIRE(values[i] >= -(1LL << 32));
    REQUIRE(values[i] <= 0);
    ++last_digits[-values[i] % 8];
  }
  check_uniform(last_digits, 8);

  CHECK(first_samples<std::int64_t>(wide(-50, 70)) == std::vector<std::int64_t>{-47, -41, -19, 44});
  CHECK(first_samples<std::int64_t>(wide(0, UINT32_MAX)) ==
        first_samples<std::int64_t>(tandem::uniform_int_distribution<uint32_t>()));
}

TEMPLATE_TEST_CASE("reals are finite, and below the end of their range", "[random]", float, double) {
  using uniform = tandem::uniform_real_distribution<TestType>;
  constexpr TestType largest = std::numeric_limits<TestType>::max();
  std::map<int, int> eighths;
  for (const TestType value : tabulated<TestType>(2000, nth_sample<uniform>{uniform(-largest, largest)})) {
    REQUIRE(std::isfinite(value));
    ++eighths[int(std::floor(value / largest * 4))];
  }
  check_uniform(eighths, 8);

  const uniform one_value(1, std::nextafter(TestType(1), largest));
  CHECK(tabulated<TestType>(100, nth_sample<uniform>{one_value}) == std::vector<TestType>(100, 1));
  for (uniform range : {uniform(0, 1), uniform(-largest, largest)}) {
    tandem::linear_congruential_engine<uint64_t, 1, 1, 0> before_its_largest(UINT64_MAX - 1);
    CHECK(range(before_its_largest) == std::nextafter(range.b(), range.a()));
  }
}

TEST_CASE("no seed leaves an engine stuck at zero", "[random]") {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    tandem::taus88 engine(seed);
    CHECK(std::set{engine(), engine(), engine()}.size() == 3);
  }
}

TEST_CASE("a normal value is the quantile of one draw", "[random]") {
  using counter = tandem::linear_congruential_engine<uint32_t, 1, 1, 0>;
  for (const uint32_t draw : {0U, 1U, 5'000U, 1U << 24, 1U << 30, (1U << 31) - 1}) {
    CAPTURE(draw);
    counter low(draw - 1);
    counter high(~draw - 1);
    counter single = low;
    const double value = tandem::normal_distribution<double>()(low);
    CHECK(low == counter(draw));
    CHECK(std::fabs(std::erfc(-value / std::sqrt(2.0)) / 2 * 0xffff'ffff / (draw + 0.5) - 1) < 1e-13);
    CHECK(tandem::normal_distribution<double>()(high) == -value);
    CHECK(std::fabs(tandem::normal_distribution<float>()(single) - value) < 2e-6);
  }
}

TEST_CASE("distributions have their shape in kernels, and agree with the host", "[random]") {
  constexpr std::size_t size = 20'000;
  for (const int low : {3, -20}) {
    const nth_sample<tandem::uniform_int_distribution<int>> roll{tandem::uniform_int_distribution<int>(low, low + 19)};
    std::map<int, int> counts;
    for (const int value : tabulated<int>(size, roll)) ++counts[value];
    check_uniform(counts, 20);
    CHECK(counts.begin()->first == low);
    CHECK(counts.rbegin()->first == low + 19);
  }

  const nth_sample<tandem::normal_distribution<float>> bell{tandem::normal_distribution<float>(5, 2)};
  const auto values = tabulated<float>(size, bell);
  std::map<int, int> quantiles;
  for (const float value : values) ++quantiles[int(10 * std::erfc((value - 5) / std::sqrt(8.0)))];
  check_uniform(quantiles, 20);
  for (int i = 0; i < 200; ++i) REQUIRE(std::fabs(values[i] - bell(i)) < 1e-5);
}

TEST_CASE("a distribution has parameters, which survive saving exactly", "[random]") {
  tandem::uniform_real_distribution<double> uniform(1.0 / 3, 1e20);
  tandem::uniform_real_distribution<double> restored;
  CHECK(restored != uniform);
  std::stringstream text;
  text << uniform;
  text >> restored;
  CHECK(restored == uniform);

  std::mt19937 standard;
  CHECK(uniform(standard, {4, 4}) == 4);
  uniform.param({-1, 2});
  CHECK(uniform.min() == -1);
  CHECK(uniform.max() == 2);

  tandem::normal_distribution<double> normal;
  tandem::minstd_rand engine;
  const double first = normal(engine);
  normal.reset();
  engine.seed();
  CHECK(normal(engine) == first);
}

TEST_CASE("shuffles give one permutation, wherever they run", "[random][shuffle]") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const auto sorted = indices(size);
    auto on_host = sorted;
    tandem::shuffle(on_host.begin(), on_host.end(), tandem::minstd_rand(7));
    REQUIRE(std::set(on_host.begin(), on_host.end()) == std::set(sorted.begin(), sorted.end()));
    if (size > 2) REQUIRE(on_host != sorted);

    auto items = test::to_device(sorted);
    tandem::device_vector<int> copied(size);
    tandem::shuffle_copy(items.begin(), items.end(), copied.begin(), tandem::minstd_rand(7));
    REQUIRE(test::to_host(copied) == on_host);
    tandem::shuffle(tandem::device, items.begin(), items.end(), tandem::minstd_rand(7));
    REQUIRE(test::to_host(items) == on_host);

    const auto order = tandem::make_shuffle_iterator(int(size), tandem::minstd_rand(7));
    REQUIRE(std::vector<int>(order, order + size) == on_host);
  }
}

TEST_CASE("every order of a few items is equally likely", "[random][shuffle]") {
  std::mt19937 engine;
  std::map<std::vector<int>, int> counts;
  for (int i = 0; i < 6000; ++i) {
    auto items = indices(5);
    tandem::shuffle(tandem::seq, items.begin(), items.end(), engine);
    ++counts[items];
  }
  check_uniform(counts, 120);
}

TEST_CASE("neighbours land independently, even under consecutive seeds", "[random][shuffle]") {
  for (const uint64_t size : {100ULL, 1'000'000ULL, 10'000'000'000ULL, 18'000'000'000'000'000'000ULL}) {
    CAPTURE(size);
    std::map<uint64_t, int> places;
    std::map<uint64_t, int> last_digits;
    for (uint32_t seed = 1; seed <= 10'000; ++seed) {
      const tandem::shuffle_iterator<uint64_t> order(size, tandem::minstd_rand(seed));
      ++places[order[0] / (size / 10) * 10 + order[1] / (size / 10)];
      ++last_digits[order[0] % 10 * 10 + order[1] % 10];
    }
    check_uniform(places, 100);
    check_uniform(last_digits, 100);
  }
}

TEST_CASE("shuffle_iterator takes any bijection, and refuses a negative size", "[random][shuffle]") {
  const tandem::shuffle_iterator<unsigned, reversal> first(reversal{});
  CHECK(first[2] == 7);
  CHECK(first - (first + 3) == -3);
  CHECK_THROWS_AS(tandem::make_shuffle_iterator(-1, tandem::minstd_rand()), std::invalid_argument);
}
