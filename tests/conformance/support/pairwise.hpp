// The order of docs/reproducible.md, written out as a recursion.
#pragma once

#include "probes.hpp"

#include <cmath>
#include <optional>

namespace test {

/// Signs and magnitudes vary so much that nearly any other order gives other bits.
inline std::vector<float> ill_conditioned(std::size_t size, unsigned seed = 1) {
  std::mt19937 engine(seed);
  std::uniform_real_distribution<float> draw(-1, 1);
  std::vector<float> items(size);
  for (float& item : items) item = std::ldexp(draw(engine), static_cast<int>(engine() % 24));
  return items;
}

template <class T, class Op>
T block_total(const T* first, std::size_t size, Op op) {
  return size == 1 ? *first : op(block_total(first, size / 2, op), block_total(first + size / 2, size / 2, op));
}

/// The total of each prefix that has items: that of a shorter one, and the block for the lowest bit of its length.
template <class T, class Op = std::plus<>>
std::vector<T> prefix_totals(const std::vector<T>& items, const std::optional<T>& init, Op op = {}) {
  std::vector<T> totals;
  for (std::size_t count = 1; count <= items.size(); ++count) {
    const std::size_t shorter = count & (count - 1);
    const T block = block_total(items.data() + shorter, count - shorter, op);
    totals.push_back(shorter > 0 ? op(totals[shorter - 1], block) : init ? op(*init, block) : block);
  }
  return totals;
}

}  // namespace test
