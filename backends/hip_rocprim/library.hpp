// What rocPRIM can do within our guarantees, at each version from ROCm 5.3 on: the most items that it gets of each
// primitive. Those that are not here always run on our kernels. This file must come before any single rocPRIM header.
#pragma once

#include <tandem/backends/common/options.hpp>
#include <tandem/backends/hip_rocprim/kernel.hpp>
#include <tandem/utility/operation.hpp>

#include <rocprim/rocprim_version.hpp>

#if ROCPRIM_VERSION < 201009
#error "Tandem needs the rocPRIM of ROCm 5.3 (2.10.9) or newer."
#endif

// rocPRIM 5.3 uses these without including them.
#include <iostream>
#include <rocprim/functional.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

/// rocPRIM's own version at the releases of ROCm that changed a fact below.
inline constexpr int rocm_5_7 = 201301, rocm_6_0 = 300000, rocm_7_2 = 400200;
inline constexpr int version = ROCPRIM_VERSION;

/// From 5.7 to 7.1, a block waits for those with lower numbers, which an MI300 may not have started: the kernel hangs.
inline constexpr bool orders_blocks = version < rocm_5_7 || version >= rocm_7_2;

/// What one launch of a look-back takes. Across launches, 5.3's scan misaligns its carry and its `unique` is wrong, and
/// at every version an exclusive scan reads an item that it has overwritten.
inline constexpr index_t most_looked_back = orders_blocks ? index_t{ROCPRIM_GRID_SIZE_LIMIT} - (1 << 16) : 0;

template <class T>
inline constexpr bool is_number = std::is_arithmetic_v<T> && sizeof(T) <= 8;

template <class Op, class T, template <class> class... Functions>
inline constexpr bool is_any_of = (... || (std::is_same_v<Op, Functions<T>> || std::is_same_v<Op, Functions<void>>));

/// `Op` in the form that rocPRIM is tuned for, or `nothing`. At every version an operator is given padding, whose
/// result is dropped: only these on numbers cannot mind.
template <class T, class Op>
constexpr auto operator_on() {
  if constexpr (!is_number<T>) {
    return nothing{};
  } else if constexpr (sums_numbers<Op, T>) {
    return ::rocprim::plus<T>{};
  } else if constexpr (is_any_of<Op, T, multiplies, std::multiplies>) {
    return ::rocprim::multiplies<T>{};
  } else if constexpr (is_any_of<Op, T, minimum>) {
    return ::rocprim::minimum<T>{};
  } else if constexpr (is_any_of<Op, T, maximum>) {
    return ::rocprim::maximum<T>{};
  } else if constexpr (is_any_of<Op, T, bit_and, std::bit_and>) {
    return bit_and<T>{};
  } else if constexpr (is_any_of<Op, T, bit_or, std::bit_or>) {
    return bit_or<T>{};
  } else if constexpr (is_any_of<Op, T, bit_xor, std::bit_xor>) {
    return bit_xor<T>{};
  } else {
    return nothing{};
  }
}

template <class T, class Op>
inline constexpr bool has_operator = is_given<decltype(vendor::operator_on<T, Op>())>;

template <class Key, class Equal>
inline constexpr bool equates_numbers = is_number<Key>&& is_any_of<Equal, Key, equal_to, std::equal_to>;

/// It has no look-back.
template <class T, class Op>
inline constexpr index_t most_reduced = has_operator<T, Op> ? INT64_MAX : 0;

/// An inclusive scan takes an initial value only in ROCm 7.
template <class Kind, class Op, class T = typename Kind::value_type>
inline constexpr index_t most_scanned = has_operator<T, Op> &&
                                                (version >= rocm_7_2 || !std::is_same_v<Kind, inclusive_from<T>>)
                                            ? most_looked_back
                                            : 0;

/// Scans and reductions. No version takes an initial value for an inclusive one.
template <class Key, class Equal, class Kind, class Op, class T = typename Kind::value_type>
inline constexpr index_t most_by_key =
    equates_numbers<Key, Equal> && !std::is_same_v<Kind, inclusive_from<T>> ? vendor::most_scanned<Kind, Op> : 0;

/// No version promises to work in place, and 5.3's `unique_by_key` races there.
template <class T, class Overlap>
inline constexpr index_t most_selected = !is_awkward<T> && std::is_same_v<Overlap, disjoint> ? most_looked_back : 0;

template <class Key, class Equal, class Value, class Overlap>
inline constexpr index_t most_made_unique = equates_numbers<Key, Equal> ? vendor::most_selected<Value, Overlap> : 0;

/// Before 6.0, it cannot write the rejected items in order.
template <class T, class Overlap>
inline constexpr index_t most_partitioned = version >= rocm_6_0 ? vendor::most_selected<T, Overlap> : 0;

/// Its merge sort loses items under a comparator that is no order.
template <class Key, class Compare>
inline constexpr index_t most_sorted = sorts_by_radix<Key, Compare> ? INT64_MAX : 0;

/// A long radix sort looks back too. It takes far fewer passes than ours, so it stays where blocks start in order.
inline constexpr bool sort_depends_on_card = !orders_blocks;

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
