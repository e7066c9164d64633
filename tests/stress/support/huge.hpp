// Ranges just past 2^31 and 2^32 items, whose every item follows from its position and is checked on the device.
#pragma once

#include "scenario.hpp"

#include <tandem/algorithm/fill.hpp>
#include <tandem/algorithm/find.hpp>
#include <tandem/algorithm/tabulate.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/iterator/counting_iterator.hpp>
#include <tandem/iterator/tabulate_output_iterator.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/utility/placeholders.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

/// A function of a position `i`.
#define AT_I(...) \
  [=] TANDEM_HOST_DEVICE(stress::position i [[maybe_unused]]) -> stress::position { return __VA_ARGS__; }

/// Runs the rest of a test case twice. With TANDEM_STRESS_SEAM_BITS, a machine without a GPU rehearses at 2^that.
#define AT_EACH_SEAM()                                                                                              \
  const stress::position seam = stress::position{GENERATE(1, 2)} << stress::setting("TANDEM_STRESS_SEAM_BITS", 31); \
  const stress::position periods = (seam + seam / 64) / stress::period + 1;                                         \
  const stress::position size = periods * stress::period;                                                           \
  CAPTURE(seam, size)

namespace stress {

using position = std::int64_t;
using byte = std::uint8_t;
using bytes = tandem::device_vector<byte>;

/// A prime, so that a position that has lost a bit has another phase. All items but one a period still pass the seam.
inline constexpr int period = 251;

TANDEM_HOST_DEVICE inline position phase(position i) { return i % period; }
TANDEM_HOST_DEVICE inline position phases_before(position i) {
  return i / period * (period * (period - 1) / 2) + phase(i) * (phase(i) - 1) / 2;
}
/// The position of the i-th item whose phase is not zero.
TANDEM_HOST_DEVICE inline position nonzero_position(position i) { return i + i / (period - 1) + 1; }

inline const tandem::counting_iterator<position> positions(0);

template <class Function>
bytes bytes_of(position size, Function item_at) {
  bytes items(size, tandem::no_init);
  tandem::tabulate(items.begin(), items.end(), item_at);
  return items;
}

inline bytes phases(position size) { return stress::bytes_of(size, AT_I(phase(i))); }

template <class Function>
struct is_wrong {
  const byte* items;
  Function expected;
  TANDEM_HOST_DEVICE bool operator()(position i) const { return items[i] != static_cast<byte>(expected(i)); }
};

/// Checks the first `count` items.
template <class Function>
void expect(const char* algorithm, const bytes& items, position count, Function expected) {
  CAPTURE(algorithm);
  const is_wrong<Function> wrong{items.data().get(), expected};
  const position first_wrong = tandem::find_if(positions, positions + count, wrong) - positions;
  CHECK(first_wrong == count);
}

inline void expect_ones(const char* algorithm, const bytes& marks) {
  stress::expect(algorithm, marks, static_cast<position>(marks.size()), AT_I(1));
}

template <class Function>
struct mark_if_right {
  byte* marks;
  Function expected;
  TANDEM_HOST_DEVICE void operator()(position i, position value) const { marks[i] = value == expected(i); }
};

/// Checks that `call(output)` writes `count` values of 64 bits and returns their end, in a byte for each.
template <class Function, class Call>
void expect_output(const char* algorithm, position count, Function expected, Call call) {
  CAPTURE(algorithm);
  bytes marks(count);
  const auto output = tandem::make_tabulate_output_iterator(mark_if_right<Function>{marks.data().get(), expected});
  const position written = call(output) - output;
  CHECK(written == count);
  stress::expect_ones(algorithm, marks);
}

}  // namespace stress
