#include <catch2/catch_test_macros.hpp>

extern "C" long from_older_library(int size);
extern "C" long from_newer_library(int size);

TEST_CASE("two shared libraries, built for different architectures, take turns in one process") {
  for (const int size : {100, 30'000, 7}) {
    long expected = 0;
    for (long i = 0, total = 0; i < size; total += ++i) expected += total % 2 * total;
    CHECK(from_older_library(size) == expected);
    CHECK(from_newer_library(size) == expected);
  }
}
