// The memory behind a call's arguments: whether it can be reached, is large enough, and overlaps.
#pragma once

#include <tandem/execution/runtime.hpp>
#include <tandem/iterator/contiguous.hpp>
#include <tandem/iterator/permutation_iterator.hpp>
#include <tandem/iterator/reverse_iterator.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/transform_output_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>
#include <tandem/signature/roles.hpp>

#include <algorithm>
#include <string_view>
#include <vector>

TANDEM_NAMESPACE_BEGIN
namespace detail::checked {

inline constexpr index_t unknown = -1;

using role::access;
using role::length;

struct parameter {
  std::string_view name;
  access use = access::read;
  length items = length::of_first;
  std::string_view may_replace = {};  // An input at which an output that is `written` may begin all the same.
};

/// Consecutive items that an argument walks over.
struct extent {
  parameter of;
  index_t count;
  bool is_tagged_for_gpu = false;
  bool is_whole = true;  // Behind a function, only a part of each item may be used.
  index_t start = 0;     // The address of the first item, or the end of it if `step` is negative.
  index_t step = 1;

  /// Of an unknown number of items, the first stands in.
  index_t finish() const { return start + step * (count == unknown ? 1 : count); }
  index_t low() const { return std::min(start, finish()); }
  index_t high() const { return std::max(start, finish()); }
  bool is_written() const { return of.use == access::written || of.use == access::written_over; }
};

/// Collects the extents behind iterators. Those of other kinds are taken on trust.
struct extents {
  std::vector<extent> all;

  template <class Iterator>
  void add(extent seen, [[maybe_unused]] const Iterator& iterator) {
    if constexpr (is_contiguous_iterator_v<Iterator>) {
      const auto* address = tandem::unwrap_contiguous_iterator(iterator);
      seen.is_tagged_for_gpu = is_gpu_system<iterator_system_t<Iterator>>;
      seen.start = reinterpret_cast<std::intptr_t>(address);
      seen.step *= static_cast<index_t>(sizeof(*address));
      if (seen.count != 0) all.push_back(seen);
    }
  }
  template <class Iterator>
  void add(extent seen, const reverse_iterator<Iterator>& iterator) {
    seen.step = -seen.step;
    add(seen, iterator.base());
  }
  template <class... Iterators>
  void add(extent seen, const zip_iterator<tuple<Iterators...>>& iterator) {
    add_each(seen, iterator.get_iterator_tuple(), std::index_sequence_for<Iterators...>{});
  }
  template <class Function, class Iterator, class Reference, class Value>
  void add(extent seen, const transform_iterator<Function, Iterator, Reference, Value>& iterator) {
    seen.is_whole = false;
    add(seen, iterator.base());
  }
  template <class Function, class Iterator>
  void add(extent seen, const transform_output_iterator<Function, Iterator>& iterator) {
    add(seen, iterator.base());
  }
  template <class Elements, class Indices>
  void add(extent seen, const permutation_iterator<Elements, Indices>& iterator) {
    seen.of.use = access::read;
    add(seen, iterator.base());
  }

  /// Whether `output` stands at the start of the input that it may replace.
  bool is_in_place(const extent& output) const {
    return std::any_of(all.begin(), all.end(), [&](const extent& input) {
      return output.of.may_replace == input.of.name && output.start == input.start;
    });
  }

 private:
  template <class Tuple, std::size_t... I>
  void add_each([[maybe_unused]] extent seen, const Tuple& iterators, std::index_sequence<I...>) {
    (..., add(seen, tandem::get<I>(iterators)));
  }
};

[[noreturn]] inline void refuse(const char* algorithm, std::string_view argument, const std::string& fault) {
  throw std::invalid_argument(detail::error_message("`" + std::string(argument) + "` " + fault, algorithm));
}

/// Who reads and writes the arguments.
enum class side { host, gpu, either };

inline void check_memory(const char* algorithm, const extent& items, side user) {
  // A range of unknown length may be empty, and so null or at the end of its allocation.
  const bool may_be_empty = items.count == unknown;
  if (items.start == 0 && may_be_empty) return;
  if (items.start == 0) checked::refuse(algorithm, items.of.name, "is null");
  const auto at = [](index_t address) { return device::allocation_at(reinterpret_cast<const void*>(address)); };
  auto memory = at(items.step > 0 ? items.start : items.start - 1);
  if (!memory) memory = at(items.step > 0 ? items.start - 1 : items.start);

  if ((user == side::gpu || (user == side::either && items.is_tagged_for_gpu)) && !device::can_reach(memory)) {
    checked::refuse(algorithm, items.of.name,
                    memory ? "is in the memory of device " + std::to_string(memory->device) +
                                 ", which the current device cannot reach"
                           : "is in host memory, or has been freed, so the device cannot reach it");
  }
  if (!memory) return;
  if (TANDEM_HAS_GPU && user == side::host && !items.is_tagged_for_gpu && memory->kind == memory_kind::device) {
    checked::refuse(algorithm, items.of.name,
                    "is in device memory, but the call runs on the host; pass a device policy or a device_ptr");
  }
  const auto begin = static_cast<index_t>(memory->start);
  const index_t edge = items.step > 0 ? begin + static_cast<index_t>(memory->bytes) : begin;
  const index_t room = (edge - items.start) / items.step;
  if (items.count > room) {
    checked::refuse(algorithm, items.of.name,
                    "runs past its allocation, which has room for " + std::to_string(room) + " of its " +
                        std::to_string(items.count) + " items");
  }
}

/// `is_in_order` tells that one thread does the work, which may then write behind where it reads.
inline void check_overlap(const char* algorithm, const extent& output, const extent& other, bool is_in_order) {
  if (!output.is_written() || other.of.use == access::written_last || other.count == unknown) return;
  if (output.of.name == other.of.name || !output.is_whole || !other.is_whole) return;
  if (output.of.items == length::mapped || output.high() <= other.low() || other.high() <= output.low()) return;
  const bool may_coincide = output.of.use == access::written_over && !other.is_written();
  const index_t lead = (output.start - other.start) * (output.step > 0 ? 1 : -1);
  if (may_coincide && output.step == other.step && (lead == 0 || (is_in_order && lead < 0))) return;
  checked::refuse(algorithm, output.of.name,
                  "overlaps `" + std::string(other.of.name) + (may_coincide ? "` without being the same range" : "`"));
}

}  // namespace detail::checked
TANDEM_NAMESPACE_END
