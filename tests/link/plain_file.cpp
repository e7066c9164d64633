// A plain C++ compiler builds this file, in a build for a GPU.
#include "kernel_file.hpp"
#include "support/data.hpp"

static_assert(TANDEM_CAN_LAUNCH == 0);

TEST_CASE("a plain file holds and copies vectors, and passes them to a file that launches kernels") {
  tandem::device_vector<int> items = first_numbers();
  const tandem::device_vector<int> copy = items;
  items[0] = 9;
  items.resize(5, 4);

  items = negated_and_grown(items, 2, 7);

  CHECK(test::to_host(items) == std::vector<int>{-9, -2, -3, -4, -4, 7, 7});
  CHECK(test::to_host(copy) == std::vector<int>{1, 2, 3});
}
