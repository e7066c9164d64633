#pragma once

#include <tandem/backends/sequential/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// Copies an item to `out` and steps past it, unless `out` is `nothing`.
TANDEM_ANY_SPACE
template <class Output, class Item>
TANDEM_HOST_DEVICE void append([[maybe_unused]] Output& out, [[maybe_unused]] Item&& item) {
  if constexpr (is_given<Output>) {
    sequential::assign_at(out, item);
    ++out;
  }
}

/// `rejected` may be `nothing`. An item that a stencil rejects is then never read.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Stencil, class Kept, class Rejected, class Predicate, class Overlap>
TANDEM_HOST_DEVICE pair<Kept, Rejected> partition(call<Policy>&, Input first, Input last, Stencil stencil, Kept kept,
                                                  Rejected rejected, Predicate pred, Overlap) {
  [[maybe_unused]] Rejected set_aside = rejected;
  TANDEM_TRY {
    for (; first != last; ++first) {
      if constexpr (is_given<Stencil>) {
        auto&& mark = detail::item(stencil);
        if (pred(mark)) {
          sequential::append(kept, detail::item(first));
        } else if constexpr (is_given<Rejected>) {
          sequential::append(rejected, detail::item(first));
        }
        ++stencil;
      } else {
        auto&& item = detail::item(first);
        if (pred(item)) {
          sequential::append(kept, item);
        } else {
          sequential::append(rejected, item);
        }
      }
    }
  }
  TANDEM_CATCH_ALL {
    // The items that were set aside fill the gap which they left.
    if constexpr (std::is_same_v<Overlap, in_place> && is_given<Rejected>) {
      for (; set_aside != rejected; ++set_aside) sequential::append(kept, detail::item(set_aside));
    }
    TANDEM_RETHROW;
  }
  return {kept, rejected};
}

TANDEM_ANY_SPACE
template <class Call, class Input, class Stencil, class Output, class Predicate, class Overlap>
TANDEM_HOST_DEVICE Output select(Call& call, Input first, Input last, Stencil stencil, Output out, Predicate pred,
                                 Overlap overlap) {
  return partition(call, first, last, stencil, out, nothing{}, pred, overlap).first;
}

TANDEM_ANY_SPACE
template <class Call, class Input, class Stencil, class Kept, class Rejected, class Count, class Predicate,
          class Overlap>
TANDEM_HOST_DEVICE Count partition_into(Call& call, Input first, Input last, Stencil stencil, Kept kept,
                                        Rejected rejected, Count count, Predicate pred, Overlap overlap) {
  return sequential::put(count, partition(call, first, last, stencil, kept, rejected, pred, overlap).first - kept);
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
