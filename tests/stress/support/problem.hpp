// Seeded inputs for any algorithm, as plain numbers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace stress {

/// Every kind of item stands for such a number, of which only the bits in `number_mask` count.
using number = std::uint32_t;
inline constexpr number number_mask = 0xFF'FFFF;

/// In an expected outcome, an item that the algorithm may leave with any value.
inline constexpr number unspecified = 0xDEAD'BEEF;

/// What an algorithm requires of the inputs `a` and `b`.
enum class order { any, sorted, odd_first };

/// All that a call can change or return.
struct outcome {
  std::vector<number> items;
  std::vector<int> indices;
  std::vector<std::int64_t> returned;
};

/// Clears the bits that do not count, in all but `unspecified` items.
void apply_mask(std::vector<number>& items);

inline const std::string no_errors;

/// Where two outcomes first differ, or `no_errors`.
std::string difference(const outcome& actual, const outcome& expected);

/// Ranges that lie in one array at uneven distances, so that most are misaligned and a stray write shows.
struct problem {
  /// Draws the distribution, the gaps and the aliasing from `seed`.
  problem(unsigned seed, int item_count, order required);

  int size;
  int second_size;  // Of `b` where it has an end of its own. At most `size`.
  int segment_count;
  int bounds_count;
  bool is_in_place;
  number value;  // Most likely among the items of `a`.
  outcome before;

  // Positions in `before.items`: four inputs of `size` items, and two outputs of twice that.
  int a, b, c, d, x, y;
  // Positions in `before.indices`: a permutation, segments in their three forms, and an output.
  int map, offsets, flags, begins, ends, found;
};

}  // namespace stress
