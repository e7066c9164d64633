#pragma once

#include <tandem/algorithm/stored_type.hpp>
#include <tandem/algorithm/transform.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Gives `replacement` if `pred` holds for the stencil, by default the item itself, and else the item.
template <class Result, class Predicate, class T>
struct replaced {
  Predicate pred;
  T replacement;
  template <template <class> class Map>
  using with_parts = replaced<Result, Map<Predicate>, T>;

  TANDEM_ANY_SPACE
  template <class Item, class Stencil>
  TANDEM_HOST_DEVICE Result operator()(Item& item, Stencil& stencil) {
    return pred(stencil) ? static_cast<Result>(replacement) : static_cast<Result>(detail::read(item));
  }
  TANDEM_ANY_SPACE
  template <class Item>
  TANDEM_HOST_DEVICE Result operator()(Item&& item) {
    return (*this)(item, item);
  }
};

template <class Result, class Predicate, class T>
inline constexpr bool ignores_addresses<replaced<Result, Predicate, T>> = accepts_copies<Predicate>;

template <class Input, class Output, class Predicate, class T>
using replacer = replaced<stored_t<Output, iterator_value_t<Input>, T>, Predicate, T>;

}  // namespace detail

namespace detail::generic {

/// Sets the items for which `pred` holds to `new_value`.
TANDEM_ALGORITHM(replace_if, (Forward, first, updated), (Forward, last), (Predicate, pred, function(Forward)),
                 (T, new_value, value))
    ->void {
  tandem::transform_if(policy, first, last, first, constant<T>{new_value}, pred);
}

/// The same, asking `pred(stencil[i])`.
TANDEM_ALGORITHM(replace_if, (Forward, first, updated), (Forward, last), (Stencil, stencil, stencil),
                 (Predicate, pred, function(Stencil)), (T, new_value, value))
    ->void {
  tandem::transform_if(policy, first, last, stencil, first, constant<T>{new_value}, pred);
}

/// Sets the items that equal `old_value` to `new_value`.
TANDEM_ALGORITHM(replace, (Forward, first, updated), (Forward, last), (T, old_value, matched(Forward)),
                 (U, new_value, value))
    ->void {
  tandem::replace_if(policy, first, last, equals<T>{old_value}, new_value);
}

/// Copies the items, with `new_value` for those for which `pred` holds. Returns the end of `result`, which may be the
/// input.
TANDEM_ALGORITHM(replace_copy_if, (Input, first, input), (Input, last), (Output, result, output),
                 (Predicate, pred, function(Input)), (T, new_value, value))
    ->Output {
  return tandem::transform(policy, first, last, result, replacer<Input, Output, Predicate, T>{pred, new_value});
}

/// The same, asking `pred(stencil[i])`.
TANDEM_ALGORITHM(replace_copy_if, (Input, first, input), (Input, last), (Stencil, stencil, stencil),
                 (Output, result, output), (Predicate, pred, function(Stencil)), (T, new_value, value))
    ->Output {
  return tandem::transform(policy, detail::defer(first), detail::defer(last), stencil, result,
                           replacer<Input, Output, Predicate, T>{pred, new_value});
}

/// Copies the items, with `new_value` for those that equal `old_value`.
TANDEM_ALGORITHM(replace_copy, (Input, first, input), (Input, last), (Output, result, output),
                 (T, old_value, matched(Input)), (U, new_value, value))
    ->Output {
  return tandem::replace_copy_if(policy, first, last, result, equals<T>{old_value}, new_value);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
