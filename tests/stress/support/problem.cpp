#include "problem.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>

namespace stress {
namespace {

/// From 0 to `most`. The standard distributions differ between libraries, and a seed must repeat on any.
int draw(std::mt19937& engine, int most) { return static_cast<int>(engine() % (most + 1U)); }

std::vector<number> draw_items(std::mt19937& engine, int size, number limit, order required) {
  const int run_length = draw(engine, 1) == 0 ? 1 : 1 << draw(engine, 14);
  std::vector<number> items(size);
  for (int i = 0; i < size; ++i) items[i] = i > 0 && engine() % run_length != 0 ? items[i - 1] : engine() % limit;

  const int arrangement = draw(engine, 5);
  if (required == order::odd_first) {
    std::stable_partition(items.begin(), items.end(), [](number item) { return item % 2 != 0; });
  } else if (required == order::sorted || arrangement == 0) {
    std::sort(items.begin(), items.end());
  } else if (arrangement == 1) {
    std::sort(items.begin(), items.end(), std::greater<>{});
  }
  return items;
}

/// Adds a gap and then `range` to `all`, and returns where the range begins.
template <class T>
int append(std::mt19937& engine, std::vector<T>& all, const std::vector<T>& range) {
  all.insert(all.end(), 1 + draw(engine, 15), T{77});
  all.insert(all.end(), range.begin(), range.end());
  return static_cast<int>(all.size() - range.size());
}

template <class T>
std::string first_difference(const char* what, const std::vector<T>& actual, const std::vector<T>& expected) {
  if (actual.size() != expected.size()) return std::string(what) + " differ in number";
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (actual[i] == expected[i] || (std::is_same_v<T, number> && expected[i] == static_cast<T>(unspecified))) continue;
    return std::string(what) + "[" + std::to_string(i) + "] is " + std::to_string(actual[i]) + ", not " +
           std::to_string(expected[i]) + ". ";
  }
  return {};
}

}  // namespace

void apply_mask(std::vector<number>& items) {
  for (number& item : items) item &= item == unspecified ? unspecified : number_mask;
}

std::string difference(const outcome& actual, const outcome& expected) {
  return first_difference("returned", actual.returned, expected.returned) +
         first_difference("items", actual.items, expected.items) +
         first_difference("indices", actual.indices, expected.indices);
}

problem::problem(unsigned seed, int item_count, order required) : size(item_count) {
  std::mt19937 engine(seed);
  second_size = draw(engine, 2) == 0 ? size : draw(engine, size);
  is_in_place = draw(engine, 1) == 0;

  const number limit = number{1} << draw(engine, 24);
  const std::vector<number> first = draw_items(engine, size, limit, required);
  std::vector<number> second = draw(engine, 3) == 0 ? first : draw_items(engine, size, limit, required);
  if (size > 0 && required == order::any) second[draw(engine, size - 1)] ^= draw(engine, 1);
  value = size > 0 && draw(engine, 3) > 0 ? first[draw(engine, size - 1)] : engine() % limit;
  a = append(engine, before.items, first);
  b = append(engine, before.items, second);
  c = append(engine, before.items, draw_items(engine, size, number_mask, order::any));
  d = append(engine, before.items, draw_items(engine, size, number_mask, order::any));
  x = append(engine, before.items, std::vector<number>(2 * size, 55));
  y = append(engine, before.items, std::vector<number>(2 * size, 66));
  append(engine, before.items, {});

  std::vector<int> permutation(size);
  std::iota(permutation.begin(), permutation.end(), 0);
  for (int i = 1; i < size; ++i) std::swap(permutation[i], permutation[draw(engine, i)]);
  map = append(engine, before.indices, permutation);

  const int longest_segment = 2 << draw(engine, 14);
  std::vector<int> starts{0};
  std::vector<int> heads(size);
  while (starts.back() < size) {
    heads[starts.back()] = 1;
    starts.push_back(std::min(starts.back() + draw(engine, longest_segment), size));
  }
  // An output for each segment must fit in `x`.
  if (starts.size() > 2 * heads.size()) starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  segment_count = static_cast<int>(starts.size()) - 1;
  offsets = append(engine, before.indices, starts);
  flags = append(engine, before.indices, heads);

  // Some of the same segments, cut short and out of order.
  std::vector<int> from;
  std::vector<int> to;
  for (int i = 0; i < segment_count; ++i) {
    if (draw(engine, 7) == 0) continue;
    const int place = draw(engine, static_cast<int>(from.size()));
    from.push_back(starts[i]);
    to.push_back(std::max(starts[i], starts[i + 1] - draw(engine, 2)));
    std::swap(from[place], from.back());
    std::swap(to[place], to.back());
  }
  bounds_count = static_cast<int>(from.size());
  begins = append(engine, before.indices, from);
  ends = append(engine, before.indices, to);
  found = append(engine, before.indices, std::vector<int>(size + 2, 88));
  append(engine, before.indices, {});
}

}  // namespace stress
