// Built with --use_fast_math, under which a kernel compares subnormal floats as zeros.
#include <tandem/algorithm/sort.hpp>

#include <limits>

#include "support/data.hpp"

TEST_CASE("a sort of any length orders subnormal floats under fast math") {
  for (const std::size_t size : {900, 9'001, 400'001}) {
    CAPTURE(size);
    auto expected = test::random_items<float>(size);
    for (float& item : expected) item *= std::numeric_limits<float>::denorm_min();
    auto items = test::to_device(expected);
    tandem::sort(items.begin(), items.end());
    std::sort(expected.begin(), expected.end());
    CHECK(test::same_items(test::to_host(items), expected));
  }
}
