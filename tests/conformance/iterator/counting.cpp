// Counting iterators and sequences whose numbers round or wrap.
#include <tandem/algorithm/copy.hpp>
#include <tandem/algorithm/tabulate.hpp>
#include <tandem/iterator/strided_iterator.hpp>

#include <cmath>
#include <numeric>

#include "support/data.hpp"
#include "support/half.hpp"

namespace {

/// Requires that the range has `size` items, which loops, jumps and the device agree on, and returns them.
template <class Iterator, class T = tandem::iterator_value_t<Iterator>>
std::vector<T> items_of(Iterator first, std::ptrdiff_t size) {
  const Iterator last = first + size;
  REQUIRE(last - first == size);
  std::vector<T> stepped;
  for (Iterator at = first; at != last && std::ptrdiff_t(stepped.size()) <= size; ++at) stepped.push_back(*at);
  std::vector<T> from_the_end;
  for (std::ptrdiff_t left = size; left > 0; --left) from_the_end.push_back(*(last - left));
  REQUIRE(stepped == from_the_end);

  tandem::device_vector<T> copied(size + 1, T(7));
  REQUIRE(tandem::copy(first, last, copied.begin()) == copied.end() - 1);
  REQUIRE(test::to_host(copied.begin(), copied.end() - 1) == stepped);
  REQUIRE(T(copied.back()) == T(7));
  return stepped;
}

}  // namespace

TEST_CASE("a counting iterator of reals has the same items however they are reached") {
  for (const double start : {0.01, 0.07, 0.29, -3.3}) {
    CHECK(items_of(tandem::counting_iterator<double>(start), 1000).back() == start + 999);
  }
  CHECK(std::fabs(items_of(tandem::make_counting_iterator(0.5F, 0.001F), 40'001).back() - 40.5F) < 1e-5F);
  // From here on, adding one changes no float.
  CHECK(items_of(tandem::counting_iterator<float>(0x1p24F), 5).back() == 0x1p24F + 4);
  CHECK(items_of(tandem::make_counting_iterator(1.0, std::size_t{2}) - 2, 3) == std::vector<double>{-3, -1, 1});
  CHECK(items_of(tandem::make_counting_iterator(0, 0.5), 5) == std::vector<int>{0, 0, 1, 1, 2});
}

TEST_CASE("counting iterators of reals that were made apart have their distance") {
  using counter = tandem::counting_iterator<double>;
  CHECK(counter(10.0) - counter(0.0) == 10);
  CHECK(counter(0.0) + 10 == counter(10.0));
  CHECK(counter(0.5) == counter(0.0));
  for (int hundredths = 1; hundredths < 100; ++hundredths) {
    const double start = hundredths / 100.0;
    for (const int size : {1, 16, -4, 1024}) REQUIRE(counter(start + size) - counter(start) == size);
  }
  CHECK(tandem::make_counting_iterator(1.0, 0.1) - (tandem::make_counting_iterator(0.0, 0.1) + 3) == 7);
}

TEST_CASE("a range of integers keeps its length where its numbers wrap") {
  std::vector<std::uint8_t> every_byte(256);
  std::iota(every_byte.begin(), every_byte.end(), 0);
  CHECK(items_of(tandem::counting_iterator<std::uint8_t>(0), 256) == every_byte);
  CHECK(items_of(tandem::make_counting_iterator(2U, -1), 4) == std::vector<unsigned>{2, 1, 0, UINT32_MAX});
  CHECK(items_of(tandem::make_counting_iterator(0, 1'000'000'000U), 3).back() == 2'000'000'000);
  const tandem::counting_iterator<std::uint32_t> zero(0);
  CHECK((zero + (1LL << 32)) - zero == 1LL << 32);
}

TEST_CASE("an end that a stride would step over is refused") {
  std::vector<int> out(10, 7);
  CHECK_THROWS_AS(
      tandem::copy(tandem::make_counting_iterator(0, 3), tandem::make_counting_iterator(10, 3), out.begin()),
      std::invalid_argument);
  const std::vector<int> in(5);
  CHECK_THROWS_AS(tandem::copy(tandem::make_strided_iterator(in.begin(), 2), tandem::make_strided_iterator(in.end(), 2),
                               out.begin()),
                  std::invalid_argument);
  CHECK(out == std::vector<int>(10, 7));
}

TEST_CASE("a sequence of reals has the items of a counting iterator") {
  tandem::device_vector<double> reals(5000);
  tandem::sequence(reals.begin(), reals.end(), 0.3, 0.1);
  const std::vector<double> on_host = test::to_host(reals);
  for (int i = 0; i < 5000; ++i) REQUIRE(on_host[i] == std::fma(i, 0.1, 0.3));
  CHECK(on_host == items_of(tandem::make_counting_iterator(0.3, 0.1), 5000));

  // The last position is beyond the largest half.
  const test::half zero(0.0F);
  const test::half step(0.25F);
  tandem::device_vector<test::half> halves(80'001);
  tandem::sequence(halves.begin(), halves.end(), zero, step);
  const test::half last = halves.back();
  CHECK(float(last) == 20'000);
  const auto quarters = tandem::make_counting_iterator(zero, step);
  CHECK((quarters + 80'000) - quarters == 80'000);
  CHECK(float(quarters[80'000]) == 20'000);
}

TEST_CASE("real counting iterators that are less than a step apart are equal, however they came there") {
  const tandem::counting_iterator<float> whole(0);
  const tandem::counting_iterator<float> half(0.5F);
  CHECK((whole + 1) - half == 0);
  CHECK(half - (whole + 1) == 0);
  CHECK((whole + 1) - (half + 2) == -1);
  CHECK((whole + 5) - half == 4);
}
