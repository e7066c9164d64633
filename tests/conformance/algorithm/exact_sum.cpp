// `exact_sum`, against sums whose true value is known, and against integer arithmetic.
#include <tandem/algorithm/exact_sum.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/enqueue.hpp>

#include <cmath>
#include <limits>

#include "../support/graph.hpp"
#include "../support/probes.hpp"

namespace {

using test::to_device;

template <class T>
test::verdict sums_to(const std::vector<T>& source, T expected) {
  const auto items = to_device(source);
  return test::same_bits<T>({tandem::exact_sum(items.begin(), items.end()),
                             tandem::exact_sum(tandem::seq, source.data(), source.data() + source.size())},
                            {expected, expected});
}

/// Any finite number, with each exponent as likely as any other.
template <class T>
T any_finite(std::mt19937_64& engine) {
  for (T value;;) {
    const std::uint64_t bits = engine();
    std::memcpy(&value, &bits, sizeof(T));
    if (std::isfinite(value)) return value;
  }
}

struct sum_three {
  const double* items;
  double* sums;
  TANDEM_HOST_DEVICE void operator()(int i) const {
    sums[i] = tandem::exact_sum(tandem::seq, items + 3 * i, items + 3 * i + 3);
  }
};

}  // namespace

TEMPLATE_TEST_CASE("exact_sum equals a sum of integers that is rounded once", "[primitive]", float, double) {
  using T = TestType;
  std::mt19937_64 engine(1);
  for (const std::size_t size : test::edge_and_large_sizes()) {
    CAPTURE(size);
    std::vector<T> items(size);
    __int128_t total = 0;
    for (T& item : items) {
      const auto significand = static_cast<std::int64_t>(engine()) >> (64 - std::numeric_limits<T>::digits);
      const int shift = static_cast<int>(engine() % (100 - std::numeric_limits<T>::digits));
      item = std::ldexp(static_cast<T>(significand), shift - 60);
      total += significand * (__int128_t{1} << shift);
    }
    CHECK(sums_to(items, std::ldexp(static_cast<T>(total), -60)));
  }
}

TEMPLATE_TEST_CASE("exact_sum rounds as one addition does, amid items that cancel", "[primitive]", float, double) {
  using T = TestType;
  std::mt19937_64 engine(2);
  for (int round = 0; round < 20'000; ++round) {
    const T a = any_finite<T>(engine);
    const T near = std::ldexp(static_cast<T>(static_cast<int>(engine() % 63) - 31), std::ilogb(a) - round % 60);
    std::vector<T> items{a, round % 4 == 0 ? any_finite<T>(engine) : near};
    const T expected = items[0] + items[1];
    CAPTURE(items);
    REQUIRE(test::same_bits<T>({tandem::exact_sum(items.begin(), items.end())}, {expected}));
    if (round >= 5) continue;
    for (int i = 0; i < 10'000; ++i) {
      items.push_back(any_finite<T>(engine));
      items.push_back(-items.back());
    }
    std::shuffle(items.begin(), items.end(), engine);
    CHECK(sums_to(items, expected));
  }
}

TEMPLATE_TEST_CASE("exact_sum at ties, at the ends of the numbers, and beyond them", "", float, double) {
  using T = TestType;
  using limits = std::numeric_limits<T>;
  const T most = limits::max(), least = limits::denorm_min(), step = limits::epsilon(), inf = limits::infinity();
  const T nan = limits::quiet_NaN();
  CHECK(sums_to<T>({1, step / 2}, 1));
  CHECK(sums_to<T>({1, step / 2, least}, 1 + step));
  CHECK(sums_to<T>({-1 - step, -step / 2}, -1 - 2 * step));
  CHECK(sums_to<T>({-1 - step, -step / 2, least}, -1 - step));
  CHECK(sums_to<T>({least, least, least}, 3 * least));
  CHECK(sums_to<T>({limits::min(), -least}, limits::min() - least));
  CHECK(sums_to<T>({most, most, -most}, most));
  CHECK(sums_to<T>({most, (most - std::nextafter(most, T{0})) / 2}, inf));
  CHECK(sums_to<T>({most, (most - std::nextafter(most, T{0})) / 2, -least}, most));
  CHECK(sums_to<T>(std::vector<T>(70'000, -most), -inf));
  CHECK(sums_to<T>({-T{0}, -T{0}}, 0));
  CHECK(sums_to<T>({-most, -most, inf}, inf));
  CHECK(sums_to<T>({1, -inf}, -inf));
  CHECK(sums_to<T>({inf, 1, -inf}, nan));
  CHECK(sums_to<T>({1, -nan}, nan));
}

TEST_CASE("exact_sum takes many items at the top of a thread's window") {
  for (int exponent = 24; exponent < 40; ++exponent) {
    std::vector<double> items(1 + 8192, std::ldexp(2 - 0x1p-52, exponent));
    items[0] = 1;
    items.push_back(-1);
    CHECK(tandem::exact_sum(items.begin(), items.end()) == 8192 * items[1]);
  }
}

TEST_CASE("exact_sum follows floats from the least to the greatest, and back") {
  std::vector<float> items;
  for (int exponent = -149; exponent < 128; ++exponent) items.push_back(std::ldexp(1.0F, exponent));
  for (int exponent = 127; exponent > -149; --exponent) items.insert(items.end(), {-std::ldexp(1.0F, exponent), 0});
  CHECK(tandem::exact_sum(items.begin(), items.end()) == std::numeric_limits<float>::denorm_min());
  items.insert(items.begin() + 276, INFINITY);
  CHECK(tandem::exact_sum(items.begin(), items.end()) == INFINITY);
}

TEST_CASE("Exact totals of the parts of a range add up to that of the whole") {
  const auto items = to_device<float>({1e30F, 1, 0x1p-24F, -1e30F, 1e-40F});
  auto policy = tandem::device;
  auto total = tandem::detail::exact_total_of<float>(policy, items.begin(), items.begin() + 2);
  total += tandem::detail::exact_total_of<float>(policy, items.begin() + 2, items.end());
  CHECK(total.rounded() == 1 + 0x1p-23F);
}

TEST_CASE("exact_sum reads a stream once, and runs in a kernel") {
  std::istringstream text("1e100 1 -1e100");
  CHECK(tandem::exact_sum(std::istream_iterator<double>(text), std::istream_iterator<double>()) == 1);

  auto items = to_device<double>({1e100, 1, -1e100, 2, 1e-100, -2});
  tandem::device_vector<double> sums(2);
  tandem::for_each_n(tandem::device, tandem::make_counting_iterator(0), 2,
                     sum_three{test::raw(items), test::raw(sums)});
  CHECK(test::to_host(sums) == std::vector<double>{1, 1e-100});
}

TEST_CASE("One graph of enqueue::exact_sum serves every length") {
  tandem::device_vector<float> items(50'000, 0.25F);
  items[0] = 1e30F;
  items[1] = -1e30F;
  tandem::device_vector<int> length(1);
  tandem::device_vector<float> sum(1);
  const auto replay = test::record([&](tandem::native_stream stream) {
    tandem::enqueue::exact_sum(tandem::device.on(stream), items.cbegin(), tandem::up_to(items.cend(), length.begin()),
                               sum.begin());
  });
  for (const auto& [size, expected] : {std::pair{50'000, 12'499.5F}, {0, 0.0F}, {1, 1e30F}, {702, 175.0F}}) {
    length[0] = size;
    replay();
    CHECK(sum[0] == expected);
  }
}
