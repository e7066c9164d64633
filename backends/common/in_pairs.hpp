// How a by-key or segmented algorithm asks its primitive for the order of primitives/pairwise.hpp.
#pragma once

#include <tandem/execution/policy.hpp>
#include <tandem/utility/operation.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Stands for `op`, applied in the pairwise order with positions counted from each segment's start. It cannot be
/// called, so no primitive can ignore the request.
template <class Op>
struct in_pairs {
  Op op;
  template <template <class> class Map>
  using with_parts = in_pairs<Map<Op>>;
};

template <class Op>
inline constexpr bool is_in_pairs = false;
template <class Op>
inline constexpr bool is_in_pairs<in_pairs<Op>> = true;

template <class Op, class T, template <class> class... Functions>
inline constexpr bool is_one_of = (... || (std::is_same_v<Op, Functions<T>> || std::is_same_v<Op, Functions<void>>));

/// Whether every order gives a total of type T the same bits.
template <class Op, class T>
inline constexpr bool ignores_order = std::is_integral_v<T> &&
                                      (sums_numbers<Op, T> ||
                                       is_one_of<Op, T, multiplies, minimum, maximum, bit_and, bit_or, bit_xor>);

/// The operator for totals of type T under `Policy`.
TANDEM_ANY_SPACE
template <class T, class Policy, class Op>
TANDEM_HOST_DEVICE auto ordered(const execution_policy<Policy>&, Op op) {
  if constexpr (is_reproducible<Policy> && !ignores_order<Op, T>) {
    return in_pairs<Op>{op};
  } else {
    return op;
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
