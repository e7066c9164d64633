#pragma once

#include <tandem/backends/sequential/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// Scans a segment's first item, moves both iterators past it, and returns the total.
TANDEM_ANY_SPACE
template <class Input, class Output, class Kind, class Op, class T = typename Kind::value_type>
TANDEM_HOST_DEVICE T open_segment(Input& first, Output& out, const Kind& kind, Op& op) {
  T total = kind.open(op, detail::item_as<T>(first));
  if constexpr (Kind::is_exclusive) {
    detail::item(out) = kind.init;
  } else {
    detail::item(out) = total;
  }
  ++first;
  ++out;
  return total;
}

/// Scans from `first`, which is an item, for as long as `goes_on()` says that the next one belongs. Moves both
/// iterators past the segment, and returns its total. Each item is read before its result is written.
TANDEM_ANY_SPACE
template <class Input, class Output, class Kind, class Op, class Continuation, class T = typename Kind::value_type>
TANDEM_HOST_DEVICE T scan_segment(Input& first, Output& out, const Kind& kind, Op& op, Continuation&& goes_on) {
  T total = sequential::open_segment(first, out, kind, op);
  for (; goes_on(first); ++first, void(++out)) {
    T item = detail::item_as<T>(first);
    if constexpr (Kind::is_exclusive) detail::item(out) = total;
    total = static_cast<T>(op(total, item));
    if constexpr (!Kind::is_exclusive) detail::item(out) = total;
  }
  return total;
}

template <class Input>
struct until {
  Input last;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE bool operator()(const Input& position) const { return position != last; }
};

TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Kind, class Op>
TANDEM_HOST_DEVICE Output scan(call<Policy>&, Input first, Input last, Output out, Kind kind, Op op) {
  if (first != last) sequential::scan_segment(first, out, kind, op, until<Input>{last});
  return out;
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
