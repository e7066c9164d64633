// Seeded data at the sizes where parallel code goes wrong, and the way back from the device.
#pragma once

#include "printing.hpp"

#include <tandem/container/device_vector.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

namespace test {

/// Around the edges of wavefronts, blocks and tiles, and one size of many tiles.
inline const std::vector<std::size_t> edge_sizes{0, 1, 2, 31, 33, 64, 65, 257, 1023, 1024, 3840, 3841, 4097, 40'009};

/// For checks that repeat what `edge_sizes` covers elsewhere, or that are slow in a simulator.
inline const std::vector<std::size_t> few_sizes{0, 1, 65, 9'001};

/// `size` whole numbers from `low` to `high`, as T.
template <class T = int>
std::vector<T> random_items(std::size_t size, int low = -1000, int high = 1000, unsigned seed = 1) {
  std::mt19937 engine(seed + static_cast<unsigned>(size));
  std::uniform_int_distribution<int> draw(low, high);
  std::vector<T> items;
  items.reserve(size);
  for (std::size_t i = 0; i < size; ++i) items.push_back(static_cast<T>(draw(engine)));
  return items;
}

/// Ascending keys in runs of 1 to `longest_run`.
inline std::vector<int> random_runs(std::size_t size, int longest_run, unsigned seed = 1) {
  std::vector<int> keys;
  for (const int length : random_items(size, 1, longest_run, seed)) {
    const int key = keys.empty() ? -3 : keys.back() + 1;
    keys.insert(keys.end(), std::min<std::size_t>(length, size - keys.size()), key);
  }
  return keys;
}

template <class T>
tandem::device_vector<T> to_device(const std::vector<T>& items) {
  return tandem::device_vector<T>(items.begin(), items.end());
}

/// The items of a contiguous device range. They need no default constructor.
template <class Iterator, class T = tandem::iterator_value_t<Iterator>>
std::vector<T> to_host(Iterator first, Iterator last) {
  if (first == last) return {};
  std::vector<T> items(last - first, static_cast<T>(*first));
  tandem::copy(first, last, items.begin());
  return items;
}

template <class T, class Allocator>
std::vector<T> to_host(const tandem::device_vector<T, Allocator>& items) {
  return test::to_host(items.begin(), items.end());
}

}  // namespace test
