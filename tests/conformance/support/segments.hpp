// Seeded segments, and what the standard library makes of them.
#pragma once

#include "probes.hpp"

#include <tandem/algorithm/segments.hpp>

namespace test {

/// Segments that cover `size` items, each 0 to `longest` long, in every form that algorithms take.
class segments {
 public:
  using bounds = std::vector<std::pair<int, int>>;

  segments(std::size_t size, int longest) {
    std::mt19937 engine(static_cast<unsigned>(size) + longest);
    std::uniform_int_distribution<int> length(0, longest);
    std::vector<unsigned char> flags(size);
    std::vector<int> offsets{0};
    for (int begin = 0; begin < static_cast<int>(size); begin = offsets.back()) {
      // Any flag but zero is a head, and the first item needs none.
      flags[begin] = begin == 0 ? 0 : 1 + begin % 3;
      offsets.push_back(std::min(begin + length(engine), static_cast<int>(size)));
      all.emplace_back(begin, offsets.back());
      if (offsets.back() > begin) filled.push_back(all.back());
      if (engine() % 4 != 0) scattered.push_back(all.back());
    }
    std::shuffle(scattered.begin(), scattered.end(), engine);
    std::vector<std::int64_t> begins;
    std::vector<std::size_t> ends;
    for (const auto& [begin, end] : scattered) {
      begins.push_back(begin);
      ends.push_back(end);
    }
    offsets_ = test::to_device(offsets);
    flags_ = test::to_device(flags);
    begins_ = test::to_device(begins);
    ends_ = test::to_device(ends);
  }

  auto by_offsets() const { return tandem::by_offsets(offsets_.begin(), offsets_.end()); }
  auto by_head_flags() const { return tandem::by_head_flags(flags_.begin()); }
  auto by_bounds() const { return tandem::by_bounds(begins_.begin(), begins_.end(), ends_.begin()); }

  bounds all;        // As the offsets give them.
  bounds filled;     // As the flags do: without the empty ones.
  bounds scattered;  // As the bounds do: most of them, in no order.

  /// The inclusive scan of each segment, in type T.
  template <class T, class Item, class Op>
  std::vector<T> inclusive_scan(const std::vector<Item>& items, Op op) const {
    return change_each<T>(all, items, [&](T* first, T* last) { std::inclusive_scan(first, last, first, op); });
  }

  template <class T, class Item, class Op>
  std::vector<T> exclusive_scan(const std::vector<Item>& items, T init, Op op) const {
    return change_each<T>(all, items, [&](T* first, T* last) {
      const std::vector<T> copies(first, last);
      std::exclusive_scan(copies.begin(), copies.end(), first, init, op);
    });
  }

  /// The items as T, after `change(first, last)` on each segment.
  template <class T, class Item, class Change>
  static std::vector<T> change_each(const bounds& list, const std::vector<Item>& items, Change change) {
    std::vector<T> changed(items.begin(), items.end());
    for (const auto& [begin, end] : list) change(changed.data() + begin, changed.data() + end);
    return changed;
  }

 private:
  tandem::device_vector<int> offsets_;
  tandem::device_vector<unsigned char> flags_;
  tandem::device_vector<std::int64_t> begins_;
  tandem::device_vector<std::size_t> ends_;
};

}  // namespace test
