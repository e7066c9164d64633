#pragma once

#include <tandem/algorithm/stored_type.hpp>
#include <tandem/algorithm/transform.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(replace_if, 3)
TANDEM_ALGORITHM(replace, 2)
TANDEM_ALGORITHM(replace_copy_if, 4)
TANDEM_ALGORITHM(replace_copy, 3)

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
using replacer = replaced<stored_t<Output, iterator_value_t<Input>, held_t<T>>, Predicate, held_t<T>>;

}  // namespace detail

namespace detail::generic {

/// Sets the items for which `pred` holds to `new_value`.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Predicate, class T>
TANDEM_HOST_DEVICE void replace_if(execution_policy<Policy>& policy, Forward first, Forward last, Predicate pred,
                                   T new_value) {
  tandem::transform_if(policy, first, last, first, constant<held_t<T>>{new_value}, pred);
}

/// The same, asking `pred(stencil[i])`.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class Stencil, class Predicate, class T>
TANDEM_HOST_DEVICE void replace_if(execution_policy<Policy>& policy, Forward first, Forward last, Stencil stencil,
                                   Predicate pred, T new_value) {
  tandem::transform_if(policy, first, last, stencil, first, constant<held_t<T>>{new_value}, pred);
}

/// Sets the items that equal `old_value` to `new_value`.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class T, class U>
TANDEM_HOST_DEVICE void replace(execution_policy<Policy>& policy, Forward first, Forward last, T old_value,
                                U new_value) {
  tandem::replace_if(policy, first, last, equals<held_t<T>>{old_value}, new_value);
}

/// Copies the items, with `new_value` for those for which `pred` holds. Returns the end of `result`, which may be the
/// input.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Predicate, class T>
TANDEM_HOST_DEVICE Output replace_copy_if(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                          Predicate pred, T new_value) {
  return tandem::transform(policy, first, last, result, replacer<Input, Output, Predicate, T>{pred, new_value});
}

/// The same, asking `pred(stencil[i])`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Stencil, class Output, class Predicate, class T>
TANDEM_HOST_DEVICE Output replace_copy_if(execution_policy<Policy>& policy, Input first, Input last, Stencil stencil,
                                          Output result, Predicate pred, T new_value) {
  return tandem::transform(policy, detail::defer(first), detail::defer(last), stencil, result,
                           replacer<Input, Output, Predicate, T>{pred, new_value});
}

/// Copies the items, with `new_value` for those that equal `old_value`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class T, class U>
TANDEM_HOST_DEVICE Output replace_copy(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                       T old_value, U new_value) {
  return tandem::replace_copy_if(policy, first, last, result, equals<held_t<T>>{old_value}, new_value);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
