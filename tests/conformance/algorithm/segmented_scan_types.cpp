// Segmented scans whose items, totals and outputs differ in type. Every sum here is exact in the type it should use.
#include <tandem/algorithm/segmented_scan.hpp>

#include "../support/half.hpp"
#include "../support/segments.hpp"

namespace {

constexpr std::size_t size = 70'001;

struct add_pairs {
  template <class T>
  TANDEM_HOST_DEVICE tandem::pair<T, T> operator()(const tandem::pair<T, T>& a, const tandem::pair<T, T>& b) const {
    return {a.first + b.first, a.second + b.second};
  }
};

template <class T>
std::vector<tandem::pair<T, T>> random_pairs(T scale) {
  std::vector<tandem::pair<T, T>> pairs;
  for (const int draw : test::random_items(size, -9, 9)) pairs.emplace_back(draw * scale, draw % 4);
  return pairs;
}

template <class To, class From>
std::vector<To> converted(const std::vector<From>& items) {
  return std::vector<To>(items.begin(), items.end());
}

template <class T>
test::verdict are_equal(const std::vector<T>& a, const std::vector<T>& b) {
  using compared = std::conditional_t<std::is_same_v<T, test::half>, float, T>;
  return test::same_items(converted<compared>(a), converted<compared>(b));
}

/// HIP 5 has no arithmetic on halves outside kernels.
struct add_halves {
  TANDEM_HOST_DEVICE test::half operator()(test::half a, test::half b) const { return float(a) + float(b); }
};

/// Scans `source` in type T, and writes Outs through an iterator without a value type. The inclusive scan takes
/// offsets and `op`. The exclusive one takes head flags and `any_op`, which leaves the type to `init`.
template <class Out, class Item, class T, class Op, class AnyOp = tandem::plus<>>
void check_scans(const std::vector<Item>& source, T init, Op op, AnyOp any_op = {}) {
  auto items = test::to_device(source);
  auto out = test::to_device(std::vector<Out>(size));
  for (const int longest : {10, 30'000}) {
    CAPTURE(longest);
    const test::segments segments(size, longest);
    tandem::segmented_inclusive_scan(items.begin(), items.end(), segments.by_offsets(), test::write_only(out), op);
    CHECK(are_equal(test::to_host(out), converted<Out>(segments.inclusive_scan<T>(source, op))));
    tandem::segmented_exclusive_scan(items.begin(), items.end(), segments.by_head_flags(), test::write_only(out), init,
                                     any_op);
    CHECK(are_equal(test::to_host(out), converted<Out>(segments.exclusive_scan(source, init, op))));
  }
}

}  // namespace

TEST_CASE("segmented scans widen bytes") {
  const auto bytes = test::random_items<std::uint8_t>(size, 0, 255);
  check_scans<std::uint32_t>(bytes, std::uint32_t{3'000'000'000}, tandem::plus<std::uint32_t>{});
  check_scans<std::int64_t>(bytes, -(std::int64_t{1} << 40), tandem::plus<std::int64_t>{});
}

TEST_CASE("segmented scans widen floats to doubles") {
  check_scans<double>(test::random_items<float>(size, 0, 1 << 23), -0.25, tandem::plus<double>{});
}

TEST_CASE("segmented scans add halves as floats or as halves") {
  check_scans<float>(converted<test::half>(test::random_items<float>(size, 0, 100)), 0.5F, tandem::plus<float>{});
  check_scans<test::half>(converted<test::half>(test::random_items<float>(size, -1, 1)), test::half(-3.0F),
                          add_halves{}, add_halves{});
}

TEST_CASE("segmented scans add pairs, and narrow them on output") {
  using doubles = tandem::pair<double, double>;
  check_scans<doubles>(random_pairs(0.25), doubles(1.5, -2.0), add_pairs{}, add_pairs{});
  check_scans<tandem::pair<short, short>>(random_pairs(1), tandem::make_pair(7, -7), add_pairs{}, add_pairs{});
}

TEST_CASE("segmented scans add in the type that the operator returns") {
  const std::vector<std::uint8_t> bytes{200, 200, 200};
  const std::vector<int> offsets{0, 3};
  const auto segments = tandem::by_offsets(offsets.begin(), offsets.end());
  std::vector<int> out(3);
  tandem::segmented_inclusive_scan(bytes.begin(), bytes.end(), segments, out.begin());
  CHECK(out == std::vector<int>{200, 400, 600});
  tandem::segmented_exclusive_scan(bytes.begin(), bytes.end(), segments, out.begin(), std::uint8_t{1});
  CHECK(out == std::vector<int>{1, 201, 401});
}
