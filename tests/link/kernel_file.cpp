// The GPU's compiler builds this file. It uses the same members as plain_file.cpp, so the linker picks between them.
#include "kernel_file.hpp"

#include <tandem/algorithm/transform.hpp>

tandem::device_vector<int> negated_and_grown(const tandem::device_vector<int>& items, std::size_t count, int value) {
  tandem::device_vector<int> result = items;
  tandem::transform(result.begin(), result.end(), result.begin(), tandem::negate<int>{});
  result.resize(items.size() + count, value);
  return result;
}

tandem::device_vector<int> first_numbers() { return {1, 2, 3}; }
