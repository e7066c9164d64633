// What each algorithm does with its leading arguments. An algorithm without a row is not checked.
#pragma once

#include <tandem/config.hpp>

#include <cstddef>
#include <iterator>
#include <string_view>

TANDEM_NAMESPACE_BEGIN
namespace detail::checked {

enum class role {
  none,
  end,    // Of the range before it.
  count,  // The same, as a number.
  segments,
  read,
  written,       // Overlaps nothing.
  written_over,  // May be the very same range as one that is read.
  copied_over,   // The same, and between contiguous ranges of one type it may lie anywhere.
  written_last,  // After all else, so it may lie anywhere.
};

/// How many items an argument reaches.
enum class length { of_first, of_second, of_both, of_segments, one, returned, mapped };

struct parameter {
  const char* name = nullptr;
  role use = role::none;
  length items = length::of_first;
  std::string_view may_replace = {};  // An input at which an output that is `written` may begin all the same.
};

enum class trait {
  none,
  crosses_sides,  // Takes host and device memory under any policy.
  merges,         // Both ranges are sorted.
  searches_each,  // The first range is sorted.
  searches,       // It has the items before a value first.
  searches_past,  // It has the items after a value last.
  selects,        // Its predicate is asked once for each item.
  bisects,        // It has the items for which a predicate holds first.
};

struct signature {
  std::string_view algorithms;
  parameter parameters[9];
  trait kind = trait::none;

  constexpr std::size_t size() const {
    std::size_t count = 0;
    while (parameters[count].use != role::none) ++count;
    return count;
  }

  constexpr bool serves(std::string_view algorithm) const {
    for (std::string_view rest = algorithms;; rest.remove_prefix(rest.find(' ') + 1)) {
      if (rest.substr(0, rest.find(' ')) == algorithm) return true;
      if (rest.find(' ') == std::string_view::npos) return false;
    }
  }
};

namespace table {

constexpr parameter in(const char* name, length items = length::of_first) { return {name, role::read, items}; }
constexpr parameter out(const char* name, length items = length::of_first) { return {name, role::written, items}; }
constexpr parameter some(const char* name, std::string_view may_replace = {}) {
  return {name, role::written, length::returned, may_replace};
}
constexpr parameter over(const char* name) { return {name, role::written_over}; }

inline constexpr parameter first = in("first"), first1 = in("first1"), first2 = in("first2", length::of_second),
                           beside = in("first2"), stencil = in("stencil"), keys = in("keys"), values = in("values"),
                           map = in("map"), values1 = in("values1"), values2 = in("values2", length::of_second),
                           source = in("source", length::mapped), updated = over("first"), result = over("result"),
                           last{"last", role::end}, n{"count", role::count}, segments{"segments", role::segments},
                           answer{"result", role::written_last, length::one}, chosen = some("result", "first"),
                           kept = some("kept", "first"), rejected = some("rejected", "first");

/// Of an algorithm's rows, the first that fits its arguments applies.
inline constexpr signature rows[] = {
    {"copy", {first, last, {"result", role::copied_over}}, trait::crosses_sides},
    {"copy_n", {first, n, {"result", role::copied_over}}, trait::crosses_sides},
    {"uninitialized_copy", {first, last, result}, trait::crosses_sides},
    {"uninitialized_copy_n", {first, n, result}, trait::crosses_sides},
    {"reverse_copy", {first, last, out("result")}, trait::crosses_sides},
    {"shuffle_copy", {first, last, out("result")}},

    {"remove_if replace_if partition stable_partition", {updated, last, stencil}},
    {"fill uninitialized_fill for_each generate tabulate sequence reverse shuffle replace replace_if remove remove_if "
     "partition stable_partition unique sort stable_sort",
     {updated, last}},
    {"fill_n uninitialized_fill_n for_each_n generate_n", {updated, n}},
    {"swap_ranges", {over("first1"), last, over("first2")}},
    {"sort_by_key stable_sort_by_key unique_by_key", {over("keys"), last, over("values")}},

    {"transform_if", {first1, last, beside, stencil, result}},
    {"transform_if replace_copy_if", {first, last, stencil, result}},
    {"transform", {first1, last, beside, result}},
    {"transform transform_if replace_copy replace_copy_if adjacent_difference inclusive_scan exclusive_scan "
     "transform_inclusive_scan transform_exclusive_scan",
     {first, last, result}},
    {"transform_if_n", {first1, n, beside, stencil, result}},
    {"transform_if_n", {first, n, stencil, result}},
    {"transform_n", {first1, n, beside, result}},
    {"transform_n transform_if_n", {first, n, result}},
    {"gather", {map, last, source, result}},
    {"gather_if", {map, last, stencil, source, result}},
    {"scatter", {first, last, map, out("result", length::mapped)}},
    {"scatter_if", {first, last, map, stencil, out("result", length::mapped)}},

    {"reduce transform_reduce count count_if unique_count min_element max_element minmax_element find find_if "
     "find_if_not all_of any_of none_of is_sorted is_sorted_until is_partitioned",
     {first, last}},
    {"reduce_into", {first, last, answer}},
    {"inner_product mismatch equal", {first1, last, beside}},

    {"lower_bound upper_bound binary_search",
     {first, last, in("values", length::of_second), last, {"result", role::written_over, length::of_second}},
     trait::searches_each},
    {"lower_bound binary_search equal_range", {first, last}, trait::searches},
    {"upper_bound", {first, last}, trait::searches_past},
    {"partition_point", {first, last}, trait::bisects},

    {"copy_if remove_copy_if", {first, last, stencil, chosen}, trait::selects},
    {"copy_if remove_copy_if", {first, last, chosen}, trait::selects},
    {"remove_copy unique_copy", {first, last, chosen}},
    {"partition_copy stable_partition_copy", {first, last, stencil, kept, rejected}, trait::selects},
    {"partition_copy stable_partition_copy", {first, last, kept, rejected}, trait::selects},

    {"inclusive_scan_by_key exclusive_scan_by_key", {keys, last, values, result}},
    {"reduce_by_key unique_by_key_copy",
     {keys, last, values, some("keys_result", "keys"), some("values_result", "values")}},
    {"segmented_inclusive_scan segmented_exclusive_scan", {first, last, segments, result}},
    {"segmented_reduce", {first, last, segments, out("result", length::of_segments)}},
    {"segmented_sort", {updated, last, segments}},
    {"segmented_sort_by_key", {over("keys"), last, segments, over("values")}},

    {"merge", {first1, last, first2, last, out("result", length::of_both)}, trait::merges},
    {"merge_by_key",
     {first1, last, first2, last, values1, values2, out("keys_result", length::of_both),
      out("values_result", length::of_both)},
     trait::merges},
    {"set_difference set_intersection", {first1, last, first2, last, some("result", "first1")}, trait::merges},
    {"set_symmetric_difference set_union", {first1, last, first2, last, some("result")}, trait::merges},
    {"set_difference_by_key",
     {first1, last, first2, last, values1, values2, some("keys_result", "first1"), some("values_result", "values1")},
     trait::merges},
    {"set_symmetric_difference_by_key set_union_by_key",
     {first1, last, first2, last, values1, values2, some("keys_result"), some("values_result")},
     trait::merges},
    {"set_intersection_by_key",
     {first1, last, first2, last, values1, some("keys_result", "first1"), some("values_result", "values1")},
     trait::merges},
};

}  // namespace table

/// The signature of `algorithm` for arguments of which `is_range` tells those that are iterators or segments.
template <std::size_t Count>
constexpr signature signature_of(std::string_view algorithm, const bool (&is_range)[Count]) {
  const std::size_t colon = algorithm.rfind(':');
  for (signature row : table::rows) {
    if (!row.serves(algorithm.substr(colon + 1))) continue;
    // A call that never waits takes one more iterator.
    if (colon != std::string_view::npos) row.parameters[row.size()] = {"answer", role::written_last, length::one};
    bool fits = row.size() <= Count;
    for (std::size_t i = 0; fits && i < row.size(); ++i) fits = is_range[i] != (row.parameters[i].use == role::count);
    if (fits) return row;
  }
  return {};
}

}  // namespace detail::checked
TANDEM_NAMESPACE_END
