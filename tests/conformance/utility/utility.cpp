#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/transform.hpp>
#include <tandem/utility/error.hpp>
#include <tandem/utility/pair.hpp>
#include <tandem/utility/placeholders.hpp>
#include <tandem/utility/type_traits.hpp>
#include <tandem/utility/zip_function.hpp>

#include <cmath>
#include <memory>
#include <string>
#include <tuple>

#include "support/data.hpp"
#include "support/types.hpp"

namespace {

using namespace tandem::placeholders;
using ints = std::vector<int>;

struct counts_swaps {
  int swaps = 0;
  friend TANDEM_HOST_DEVICE void swap(counts_swaps& a, counts_swaps&) { ++a.swaps; }
};

struct point : tandem::tuple<int, int> {
  using tuple::tuple;
};

static_assert(std::is_trivially_copyable_v<tandem::tuple<int, tandem::pair<char, double>>>);
static_assert(sizeof(tandem::tuple<int, short, short>) == 8);
static_assert(std::is_same_v<tandem::tuple_element_t<1, const tandem::pair<int, float>>, const float>);
static_assert(!std::is_default_constructible_v<tandem::tuple<test::wide<8>>>);
static_assert(!std::is_assignable_v<const tandem::tuple<int>&, tandem::tuple<int>>);
static_assert(tandem::tuple<>() == tandem::tuple<>() && !(tandem::tuple<>() < tandem::tuple<>()));
static_assert(tandem::is_trivially_relocatable_v<tandem::pair<int, int>[2]>);
static_assert(!tandem::is_trivially_relocatable_v<tandem::tuple<int&>>);

static_assert(tandem::is_operator_less_function_object_v<std::less<>>);
static_assert(tandem::is_operator_less_or_greater_function_object<tandem::greater<int>>::value);
static_assert(!tandem::is_operator_less_or_greater_function_object_v<tandem::less_equal<int>>);
static_assert(tandem::is_operator_plus_function_object_v<tandem::plus<float>>);
static_assert(!tandem::is_operator_plus_function_object_v<int>);
static_assert(std::is_same_v<tandem::make_reversed_index_sequence<3>, std::index_sequence<2, 1, 0>>);
static_assert(std::is_same_v<tandem::integer_sequence_push_front<int, 7, std::integer_sequence<int, 1>>,
                             tandem::integer_sequence_push_back<int, 1, std::integer_sequence<int, 7>>>);

template <class A, class B>
std::vector<bool> comparisons(const A& a, const B& b) {
  return {a == b, a != b, (a < b), (a > b), a <= b, a >= b};
}

}  // namespace

TEST_CASE("tuples and pairs compare as the standard ones do") {
  const ints items = test::random_items(400, 0, 2);
  for (auto at = items.begin(); at != items.end(); at += 4) {
    const auto expected = comparisons(std::tuple(at[0], at[1]), std::tuple(at[2], at[3]));
    CHECK(comparisons(tandem::tuple(at[0], at[1]), tandem::tie(at[2], at[3])) == expected);
    CHECK(comparisons(tandem::pair(at[0], at[1]), tandem::pair(at[2], at[3])) == expected);
    CHECK(comparisons(point(at[0], at[1]), tandem::tuple(at[2], at[3])) == expected);
  }
}

#ifndef TANDEM_VENDOR_VALUES
TEST_CASE("our own tuples mix with the standard ones") {
  const tandem::tuple<long, std::string> ours = std::make_tuple(1, "one");
  const std::tuple<double, std::string> theirs = ours;
  CHECK(theirs == std::tuple(1.0, "one"));
  CHECK(point(1, 2) < std::tuple(1, 3));
  int a = 0;
  int b = 0;
  std::tie(a, b) = tandem::make_pair(3, 4);
  CHECK(a == 3);
  CHECK(b == 4);
}
#endif

TEST_CASE("constant elements start at zero") {
  const tandem::pair<const int, float> entry{};
  const tandem::tuple<float, const int> row{};
  CHECK(entry.first == 0);
  CHECK(tandem::get<float>(entry) == 0);
  CHECK(tandem::tuple<int, int, int>(1, 2) == tandem::make_tuple(1, 2, 0));
  CHECK(tandem::get<1>(row) == 0);
}

TEST_CASE("pairs convert to and from the standard ones") {
  const tandem::pair<long, char> members = std::make_pair(2, 'b');
  const std::pair<long, char> back = members;
  CHECK(back == std::pair(2L, 'b'));
  const auto [number, letter] = tandem::tuple<long, char>(members);
  CHECK(number == 2);
  CHECK(letter == 'b');
}

TEST_CASE("a tuple of references assigns through them, and one of values moves") {
  int a = 1;
  int b = 2;
  tandem::tie(a, b) = tandem::make_pair(b, a);
  CHECK(a == 2);
  CHECK(b == 1);
  tandem::tie(a) = tandem::tie(b);
  CHECK(a == 1);

  int c = 3;
  auto first = tandem::tie(a);
  auto second = tandem::tie(c);
  tandem::swap(first, second);
  CHECK(a == 3);
  CHECK(c == 1);

  tandem::tuple<std::unique_ptr<int>, int> owner(std::make_unique<int>(5), 0);
  const auto taken = tandem::get<0>(std::move(owner));
  CHECK(*taken == 5);
}

TEST_CASE("swap reaches the elements' own swap") {
  tandem::tuple<int, tandem::pair<counts_swaps, int>> a(1, {{}, 2});
  tandem::tuple<int, tandem::pair<counts_swaps, int>> b(3, {{}, 4});
  tandem::swap(a, b);
  CHECK(tandem::get<int>(a) == 3);
  CHECK(tandem::get<1>(a).second == 4);
  CHECK(tandem::get<1>(a).first.swaps == 1);
}

TEST_CASE("minimum and maximum break ties as documented, and take mixed types") {
  CHECK(std::signbit(tandem::minimum<double>{}(0.0, -0.0)));
  CHECK(!std::signbit(tandem::maximum<double>{}(0.0, -0.0)));
  CHECK(tandem::maximum<>{}(1, 2.5) == 2.5);
  int a = 1;
  int b = 2;
  tandem::tuple<int, int> values(1, 3);
  CHECK(tandem::minimum<>{}(values, tandem::tie(a, b)) == tandem::make_tuple(1, 2));
  CHECK(tandem::not_fn(tandem::less<>{})(b, a));
}

#define CHECK_BINARY(symbol) CHECK((_1 symbol _2)(a, b) == (a symbol b))
#define CHECK_ARITHMETIC(symbol)                  \
  CHECK_BINARY(symbol);                           \
  changed = a;                                    \
  CHECK(&(_1 symbol## = b)(changed) == &changed); \
  CHECK(changed == (a symbol b))

TEST_CASE("each operator on placeholders does what it does on numbers") {
  int changed = 0;
  for (const int a : {0, 3, 29}) {
    const int b = 3;
    CHECK_ARITHMETIC(+);
    CHECK_ARITHMETIC(-);
    CHECK_ARITHMETIC(*);
    CHECK_ARITHMETIC(/);
    CHECK_ARITHMETIC(%);
    CHECK_ARITHMETIC(&);
    CHECK_ARITHMETIC(|);
    CHECK_ARITHMETIC(^);
    CHECK_ARITHMETIC(<<);
    CHECK_ARITHMETIC(>>);
    CHECK_BINARY(==);
    CHECK_BINARY(!=);
    CHECK_BINARY(<);
    CHECK_BINARY(>);
    CHECK_BINARY(<=);
    CHECK_BINARY(>=);
    CHECK_BINARY(&&);
    CHECK_BINARY(||);
    CHECK(ints{(+_1)(a), (-_1)(a), (~_1)(a), (!_1)(a)} == ints{a, -a, ~a, !a});
  }
  changed = 5;
  CHECK(ints{(_1++)(changed), (++_1)(changed), (_1--)(changed), (--_1)(changed)} == ints{5, 7, 7, 5});
  CHECK((_10 - _3)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10) == 7);
  CHECK((_1 < 5)(4U));
  CHECK(!(_1 != 0 && 8 / _1 > 1)(0));
}

TEST_CASE("placeholders run in kernels, and their assignments reach the items") {
  const ints x = test::random_items(1025);
  tandem::device_vector<int> items = test::to_device(x);
  tandem::device_vector<int> results(x.size());
  tandem::transform(items.begin(), items.end(), results.begin(), _1++ * 2);
  tandem::transform(items.begin(), items.end(), results.begin(), results.begin(), 3 * _1 + _2);
  tandem::for_each(items.begin(), items.end(), _1 = -_1);

  ints expected(x.size());
  std::transform(x.begin(), x.end(), expected.begin(), [](int item) { return 5 * item + 3; });
  CHECK(test::to_host(results) == expected);
  std::transform(x.begin(), x.end(), expected.begin(), [](int item) { return -item - 1; });
  CHECK(test::to_host(items) == expected);
}

TEST_CASE("a system_error is caught under either name, with its code") {
  const tandem::system::system_error error(tandem::make_error_code(tandem::errc::invalid_argument));
  CHECK_THROWS_AS(throw error, tandem::system_error);
  CHECK(error.code() == tandem::error_condition(EINVAL, tandem::system::generic_category()));
}
