// The checks that read a call's input: its order, its segments and its map. On a GPU they wait for the stream.
#pragma once

#include <tandem/backends/primitives/find.hpp>
#include <tandem/backends/primitives/transform.hpp>
#include <tandem/checked/memory.hpp>
#include <tandem/utility/order.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Whether an item belongs before the place that a search finds for `value`.
template <class T, class Compare, bool IsPast>
struct precedes {
  T value;
  Compare comp;
  TANDEM_ANY_SPACE
  template <class Item>
  TANDEM_HOST_DEVICE bool operator()(Item& item) {
    if constexpr (IsPast) {
      return !static_cast<bool>(comp(value, item));
    } else {
      return static_cast<bool>(comp(item, value));
    }
  }
};

template <class Predicate>
struct answer_of {
  Predicate pred;
  TANDEM_ANY_SPACE
  template <class Item>
  TANDEM_HOST_DEVICE bool operator()(Item&& item) {
    return static_cast<bool>(pred(item));
  }
};

/// Stands for an entry of a map that a call does not use.
inline constexpr index_t unused_entry = INT64_MIN;

/// Reads the entries of a map that its stencil selects, and no others.
template <class Map, class Stencil, class Predicate>
struct used_entry {
  Map map;
  Stencil stencil;
  Predicate pred;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE index_t operator()(index_t position) {
    auto at = stencil + position;
    auto&& mark = detail::item(at);
    return pred(mark) ? detail::item_as<index_t>(map + position) : index_t{unused_entry};
  }
};

}  // namespace detail

namespace detail::checked {

template <class Iterator>
inline constexpr bool can_be_reread = std::is_base_of_v<forward_traversal_tag, iterator_traversal_t<Iterator>>;

template <class Policy, class Iterator, class Compare>
void check_order([[maybe_unused]] const char* algorithm, [[maybe_unused]] std::string_view argument,
                 [[maybe_unused]] Policy& policy, [[maybe_unused]] Iterator first, [[maybe_unused]] Iterator last,
                 [[maybe_unused]] Compare comp) {
  if constexpr (can_be_reread<Iterator>) {
    if (tandem::distance(first, last) < 2) return;
    const auto neighbours = detail::zip(tandem::next(first), first);
    const auto end = detail::zip(last, last);
    const auto order = detail::order_of<iterator_value_t<Iterator>>(comp);
    const auto found =
        primitive::find(policy, neighbours, end, on_elements<std::decay_t<decltype(order)>, 0, 1>{order});
    if (found == end) return;
    const index_t position = tandem::distance(neighbours, found);
    checked::refuse(
        algorithm, argument,
        "is not sorted: item " + std::to_string(position + 1) + " belongs before item " + std::to_string(position));
  }
}

/// Whether `Compare` is known to order two of `Item`. Another comparator may take only an item and a value.
template <class Compare, class Item, class Other>
inline constexpr bool is_standard_order = (std::is_same_v<Item, Other> || std::is_arithmetic_v<Item>)&&(
    operation_on<Compare, Item> == operation::less || operation_on<Compare, Item> == operation::greater);

/// How many of `count` answers are true.
template <class Policy>
index_t count_true([[maybe_unused]] Policy& policy, const bool* answers, index_t count) {
  if constexpr (is_gpu_system<Policy>) {
    std::vector<char> bytes(count);
    device::copy_and_wait(bytes.data(), answers, bytes.size(), detail::stream_of(policy));
    return count - std::count(bytes.begin(), bytes.end(), 0);
  } else {
    return std::count(answers, answers + count, true);
  }
}

/// `count` offsets or positions, on the host.
template <class Policy, class Iterator>
std::vector<index_t> fetch([[maybe_unused]] Policy& policy, [[maybe_unused]] Iterator first, index_t count) {
  std::vector<index_t> numbers(can_be_reread<Iterator> ? std::max<index_t>(count, 0) : 0);
  if (numbers.empty()) return numbers;
  if constexpr (is_gpu_system<Policy>) {
    const scratch_buffer<index_t, Policy> room(policy, count);
    primitive::transform(policy, first, first + count, room.data(), convert_to<index_t>{}, always{});
    device::copy_and_wait(numbers.data(), room.data(), count * sizeof(index_t), detail::stream_of(policy));
  } else {
    for (index_t i = 0; i < count; ++i, void(++first)) numbers[i] = detail::item_as<index_t>(first);
  }
  return numbers;
}

inline void check_bounds(const char* algorithm, const std::vector<index_t>& begins, const std::vector<index_t>& ends,
                         index_t size) {
  const auto refuse = [&](std::size_t i, const std::string& fault) {
    checked::refuse(algorithm, "segments",
                    "has segment " + std::to_string(i) + " from " + std::to_string(begins[i]) + " to " +
                        std::to_string(ends[i]) + ", which " + fault);
  };
  std::vector<std::size_t> filled;
  for (std::size_t i = 0; i < std::min(begins.size(), ends.size()); ++i) {
    if (ends[i] < begins[i]) refuse(i, "ends before it begins");
    if (begins[i] < 0 || ends[i] > size) refuse(i, "leaves the " + std::to_string(size) + " items");
    if (begins[i] < ends[i]) filled.push_back(i);
  }
  std::sort(filled.begin(), filled.end(),
            [&](std::size_t a, std::size_t b) { return std::pair(begins[a], a) < std::pair(begins[b], b); });
  for (std::size_t i = 1; i < filled.size(); ++i) {
    if (begins[filled[i]] < ends[filled[i - 1]]) refuse(filled[i], "overlaps segment " + std::to_string(filled[i - 1]));
  }
}

/// Each item of `mapped` that `map` names lies in its allocation, and is not both read and written.
inline void check_map(const char* algorithm, const std::vector<index_t>& map, const extent& mapped,
                      const std::vector<extent>& others) {
  const auto memory = device::allocation_at(reinterpret_cast<const void*>(mapped.low()));
  for (std::size_t i = 0; i < map.size(); ++i) {
    if (map[i] == unused_entry) continue;
    const index_t address = mapped.low() + map[i] * mapped.step;
    const auto refuse = [&](const std::string& fault) {
      checked::refuse(algorithm, "map",
                      "has " + std::to_string(map[i]) + " at position " + std::to_string(i) + ", where `" +
                          std::string(mapped.of.name) + "` " + fault);
    };
    if (memory && static_cast<std::uintptr_t>(address) - memory->start >= memory->bytes)
      refuse("is past its allocation");
    for (const extent& other : others) {
      if (other.is_written() == mapped.is_written() || !other.is_whole || !mapped.is_whole) continue;
      if (other.low() <= address && address < other.high()) refuse("overlaps `" + std::string(other.of.name) + "`");
    }
  }
}

}  // namespace detail::checked
TANDEM_NAMESPACE_END
