// Seeded segments, and what the standard library's scans make of them.
#pragma once

#include "probes.hpp"

#include <tandem/algorithm/segments.hpp>

namespace test {

/// Segments that cover `size` items, each 0 to `longest` long, in every form that algorithms take.
class segments {
 public:
  segments(std::size_t size, int longest) : offsets_{0} {
    std::mt19937 engine(static_cast<unsigned>(size) + longest);
    std::uniform_int_distribution<int> length(0, longest);
    std::vector<unsigned char> flags(size);
    while (offsets_.back() < static_cast<int>(size)) {
      // Any flag but zero is a head, and the first item needs none.
      flags[offsets_.back()] = offsets_.back() == 0 ? 0 : 1 + offsets_.back() % 3;
      offsets_.push_back(std::min(offsets_.back() + length(engine), static_cast<int>(size)));
    }
    device_offsets_ = test::to_device(offsets_);
    device_flags_ = test::to_device(flags);
  }

  auto by_offsets() const { return tandem::by_offsets(device_offsets_.begin(), device_offsets_.end()); }
  auto by_head_flags() const { return tandem::by_head_flags(device_flags_.begin()); }

  /// The inclusive scan of each segment, in type T.
  template <class T, class Item, class Op>
  std::vector<T> inclusive_scan(const std::vector<Item>& items, Op op) const {
    return each<T>(items, [&](auto first, auto last, auto out) { std::inclusive_scan(first, last, out, op); });
  }

  template <class T, class Item, class Op>
  std::vector<T> exclusive_scan(const std::vector<Item>& items, T init, Op op) const {
    return each<T>(items, [&](auto first, auto last, auto out) { std::exclusive_scan(first, last, out, init, op); });
  }

 private:
  template <class T, class Item, class Scan>
  std::vector<T> each(const std::vector<Item>& items, Scan scan) const {
    const std::vector<T> converted(items.begin(), items.end());
    std::vector<T> totals = converted;
    for (std::size_t i = 1; i < offsets_.size(); ++i) {
      scan(converted.data() + offsets_[i - 1], converted.data() + offsets_[i], totals.data() + offsets_[i - 1]);
    }
    return totals;
  }

  std::vector<int> offsets_;
  tandem::device_vector<int> device_offsets_;
  tandem::device_vector<unsigned char> device_flags_;
};

}  // namespace test
