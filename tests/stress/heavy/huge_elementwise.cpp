// The algorithms that need no vendor's library: those on each item, the reductions and the searches.
#include "../support/huge.hpp"

#include <tandem/algorithm/adjacent_difference.hpp>
#include <tandem/algorithm/binary_search.hpp>
#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/equal.hpp>
#include <tandem/algorithm/extrema.hpp>
#include <tandem/algorithm/gather.hpp>
#include <tandem/algorithm/is_sorted.hpp>
#include <tandem/algorithm/replace.hpp>
#include <tandem/algorithm/reverse.hpp>
#include <tandem/algorithm/scatter.hpp>
#include <tandem/algorithm/shuffle.hpp>
#include <tandem/random/random.hpp>

using namespace stress;
using namespace tandem::placeholders;

namespace {

struct mark_value {
  byte* marks;
  TANDEM_HOST_DEVICE void operator()(position, position value) const { marks[value] = 1; }
};

}  // namespace

// The other tests rest on this one: they look for a wrong item with find_if.
TEST_CASE("searches find the one odd item on either side of a seam, and at the end") {
  AT_EACH_SEAM();
  bytes items = phases(size);
  const bytes same = items;
  CHECK(tandem::find(items.begin(), items.end(), 255) - items.begin() == size);
  for (const position hit : {size - 1, seam, seam - 1}) {
    CHECK(position{items[hit]} == phase(hit));
    items[hit] = 255;
    CHECK(tandem::find(items.begin(), items.end(), 255) - items.begin() == hit);
    CHECK(tandem::find_if(positions, positions + size, _1 == hit) - positions == hit);
    CHECK(tandem::mismatch(items.begin(), items.end(), same.begin()).second - same.begin() == hit);
    CHECK(tandem::max_element(items.begin(), items.end()) - items.begin() == hit);
    CHECK(tandem::minmax_element(items.begin(), items.end()).second - items.begin() == hit);
  }
}

TEST_CASE("reductions count every item once") {
  AT_EACH_SEAM();
  const bytes items = phases(size);
  CHECK(tandem::reduce(items.begin(), items.end(), position{5}) == 5 + phases_before(size));
  CHECK(tandem::count_if(items.begin(), items.end(), _1 != 0) == size - periods);
  const position squares = (period - 1) * period * (2 * period - 1) / 6;
  CHECK(tandem::inner_product(items.begin(), items.end(), items.begin(), position{0}) == periods * squares);
}

TEST_CASE("searches of a sorted range give positions past the seam, and take that many values") {
  AT_EACH_SEAM();
  bytes steps = bytes_of(size, AT_I(i < seam - 1 ? 0 : i <= seam + 1 ? 1 : 2));
  const auto ones = tandem::equal_range(steps.begin(), steps.end(), 1);
  CHECK(ones.first - steps.begin() == seam - 1);
  CHECK(ones.second - steps.begin() == seam + 2);

  const bytes values = phases(size);
  expect_output(
      "upper_bound", size,
      AT_I(phase(i) == 0   ? seam - 1
           : phase(i) == 1 ? seam + 2
                           : size),
      [&](auto out) { return tandem::upper_bound(steps.begin(), steps.end(), values.begin(), values.end(), out); });

  CHECK(tandem::is_sorted(steps.begin(), steps.end()));
  steps[seam] = 0;
  CHECK(tandem::is_sorted_until(steps.begin(), steps.end()) - steps.begin() == seam);
}

TEST_CASE("fills and transforms reach every item") {
  AT_EACH_SEAM();
  const bytes in = phases(size);
  bytes out(size, 9);
  expect("a vector's constructor", out, size, AT_I(9));
  tandem::fill(out.begin() + 1, out.end() - 1, 4);
  expect("fill", out, size, AT_I(i == 0 || i == size - 1 ? 9 : 4));
  CHECK(tandem::copy(in.begin(), in.end(), out.begin()) - out.begin() == size);
  expect("copy", out, size, AT_I(phase(i)));
  tandem::for_each(out.begin(), out.end(), _1 += 2);
  expect("for_each", out, size, AT_I(phase(i) + 2));
  CHECK(tandem::transform(in.begin(), in.end(), out.begin(), out.begin(), _1 + _2) - out.begin() == size);
  expect("transform", out, size, AT_I(2 * phase(i) + 2));
  tandem::transform(in.begin() + 3, in.end(), out.begin(), _1 * 3);
  expect("a misaligned transform", out, size - 3, AT_I(3 * phase(i + 3)));
  out = in;
  tandem::replace_if(out.begin(), out.end(), _1 > 100, 7);
  expect("replace_if", out, size, AT_I(phase(i) > 100 ? 7 : phase(i)));
  out = in;
  tandem::adjacent_difference(out.begin(), out.end(), out.begin());
  expect("adjacent_difference", out, size, AT_I(i == 0 ? 0 : phase(i) - phase(i - 1)));
}

TEST_CASE("rearrangements move items across the seam") {
  AT_EACH_SEAM();
  bytes in = phases(size);
  bytes out(size);
  const auto rotated = tandem::make_transform_iterator(positions, AT_I(i + 7 < size ? i + 7 : i + 7 - size));
  tandem::gather(rotated, rotated + size, in.begin(), out.begin());
  expect("gather", out, size, AT_I(phase(i + 7)));
  tandem::scatter(in.begin(), in.end(), rotated, out.begin());
  expect("scatter", out, size, AT_I(phase(i + period - 7)));
  tandem::swap_ranges(in.begin(), in.end(), out.begin());
  expect("swap_ranges", out, size, AT_I(phase(i)));
  tandem::reverse(out.begin(), out.end());
  expect("reverse", out, size, AT_I(phase(size - 1 - i)));

  tandem::fill(out.begin(), out.end(), 0);
  const auto marks = tandem::make_tabulate_output_iterator(mark_value{out.data().get()});
  tandem::shuffle_copy(positions, positions + size, marks, tandem::default_random_engine());
  expect_ones("shuffle_copy", out);
}
