#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/merge.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/merge.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/merge.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

struct ends_merged {
  template <class Left, class Right, class Output, class Compare>
  static Output of(Left left, Left left_last, Right right, Right right_last, Output out, const Compare&) {
    return out + ((left_last - left) + (right_last - right));
  }
};

/// merge(policy, left, left_last, right, right_last, out, comp) -> end of out
/// Merges two sorted ranges. Of equivalent items, those of `left` come first.
TANDEM_PRIMITIVE(merge, 5, ends_merged)

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
