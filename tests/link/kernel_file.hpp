#pragma once

#include <tandem/container/device_vector.hpp>

/// The negated items, followed by `count` copies of `value`.
tandem::device_vector<int> negated_and_grown(const tandem::device_vector<int>& items, std::size_t count, int value);

/// 1, 2 and 3.
tandem::device_vector<int> first_numbers();
