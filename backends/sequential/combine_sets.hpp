#pragma once

#include <tandem/backends/sequential/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// Steps over an item, and copies it if it `IsKept`.
TANDEM_ANY_SPACE
template <bool IsKept, class Input, class Output>
TANDEM_HOST_DEVICE void pass_item(Input& input, [[maybe_unused]] Output& out) {
  if constexpr (IsKept) {
    sequential::assign_at(out, detail::item(input));
    ++out;
  }
  ++input;
}

TANDEM_ANY_SPACE
template <class Output, class End>
TANDEM_HOST_DEVICE bool has_room([[maybe_unused]] const Output& out, [[maybe_unused]] const End& out_last) {
  if constexpr (is_given<End>) {
    return out != out_last;
  } else {
    return true;
  }
}

/// Stops early at `out_last`, if that is given.
TANDEM_ANY_SPACE
template <class Policy, class Left, class Right, class Output, class Compare, class Keeps, class End = nothing>
TANDEM_HOST_DEVICE Output combine_sets(call<Policy>&, Left left, Left left_last, Right right, Right right_last,
                                       Output out, Compare comp, Keeps, End out_last = {}) {
  while (left != left_last && right != right_last && sequential::has_room(out, out_last)) {
    auto&& a = detail::item(left);
    auto&& b = detail::item(right);
    if (comp(a, b)) {
      sequential::pass_item<Keeps::left_only>(left, out);
    } else if (comp(b, a)) {
      sequential::pass_item<Keeps::right_only>(right, out);
    } else {
      sequential::pass_item<Keeps::matched>(left, out);
      ++right;
    }
  }
  while (Keeps::left_only && left != left_last && sequential::has_room(out, out_last)) {
    sequential::pass_item<Keeps::left_only>(left, out);
  }
  while (Keeps::right_only && right != right_last && sequential::has_room(out, out_last)) {
    sequential::pass_item<Keeps::right_only>(right, out);
  }
  return out;
}

TANDEM_ANY_SPACE
template <class Call, class Left, class Right, class Output, class Count, class Compare, class Keeps>
TANDEM_HOST_DEVICE Count combine_sets_into(Call& call, Left left, Left left_last, Right right, Right right_last,
                                           Output out, Count count, Compare comp, Keeps keeps) {
  return sequential::put(count, combine_sets(call, left, left_last, right, right_last, out, comp, keeps) - out);
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
