#pragma once

#include <tandem/backends/sequential/call.hpp>
#include <tandem/iterator/discard_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

TANDEM_ANY_SPACE
template <class Policy, class Input, class Stencil, class Kept, class Rejected, class Predicate, class Overlap>
TANDEM_HOST_DEVICE pair<Kept, Rejected> partition(call<Policy>&, Input first, Input last, Stencil stencil, Kept kept,
                                                  Rejected rejected, Predicate pred, Overlap) {
  for (; first != last; ++first) {
    auto&& item = detail::item(first);
    bool is_kept = false;
    if constexpr (is_given<Stencil>) {
      auto&& mark = detail::item(stencil);
      is_kept = static_cast<bool>(pred(mark));
      ++stencil;
    } else {
      is_kept = static_cast<bool>(pred(item));
    }
    if (is_kept) {
      detail::item(kept) = item;
      ++kept;
    } else {
      detail::item(rejected) = item;
      ++rejected;
    }
  }
  return {kept, rejected};
}

TANDEM_ANY_SPACE
template <class Policy, class Input, class Stencil, class Output, class Predicate, class Overlap>
TANDEM_HOST_DEVICE Output select(call<Policy>& call, Input first, Input last, Stencil stencil, Output out,
                                 Predicate pred, Overlap overlap) {
  return sequential::partition(call, first, last, stencil, out, discard_iterator<>(), pred, overlap).first;
}

TANDEM_ANY_SPACE
template <class Call, class Input, class Stencil, class Kept, class Rejected, class Count, class Predicate,
          class Overlap>
TANDEM_HOST_DEVICE Count partition_into(Call& call, Input first, Input last, Stencil stencil, Kept kept,
                                        [[maybe_unused]] Rejected rejected, Count count, Predicate pred,
                                        Overlap overlap) {
  if constexpr (is_given<Rejected>) {
    return sequential::put(count, partition(call, first, last, stencil, kept, rejected, pred, overlap).first - kept);
  } else {
    return sequential::put(count, select(call, first, last, stencil, kept, pred, overlap) - kept);
  }
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
