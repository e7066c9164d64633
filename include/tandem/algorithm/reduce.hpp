#pragma once

#include <tandem/backends/primitives/pairwise.hpp>
#include <tandem/backends/primitives/reduce.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(reduce, 2)
TANDEM_ALGORITHM(reduce_into, 3)
TANDEM_ALGORITHM(transform_reduce, 2)
TANDEM_ALGORITHM(inner_product, 3)

namespace detail::generic {

/// Combines `init` and the items in the type of `init`, in any order.
TANDEM_ANY_SPACE
template <class Policy, class Input, class T = iterator_value_t<Input>, class Op = plus<T>>
TANDEM_HOST_DEVICE T reduce(execution_policy<Policy>& policy, Input first, Input last, T init = T(0), Op op = {}) {
  if constexpr (is_reproducible<Policy>) {
    return primitive::pairwise_reduce(policy, first, last, init, op);
  } else {
    return primitive::reduce(policy, first, last, init, op);
  }
}

/// Writes to `*result` what `reduce` would return. Under `device_nosync` it does not wait.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class T = iterator_value_t<Input>, class Op = plus<T>>
TANDEM_HOST_DEVICE void reduce_into(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                    T init = T(0), Op op = {}) {
  if constexpr (is_reproducible<Policy>) {
    primitive::pairwise_reduce_into(policy, first, last, result, init, op);
  } else {
    primitive::reduce_into(policy, first, last, result, init, op);
  }
}

/// Reduces `function(item)` for each item.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Function, class T, class Op>
TANDEM_HOST_DEVICE T transform_reduce(execution_policy<Policy>& policy, Input first, Input last, Function function,
                                      T init, Op op) {
  return tandem::reduce(policy, detail::transformed<T>(first, function), detail::transformed<T>(last, function), init,
                        op);
}

/// Reduces `multiply(left[i], right[i])` with `add`.
TANDEM_ANY_SPACE
template <class Policy, class Left, class Right, class T, class Add = plus<T>, class Multiply = multiplies<T>>
TANDEM_HOST_DEVICE T inner_product(execution_policy<Policy>& policy, Left left, Left left_last, Right right, T init,
                                   Add add = {}, Multiply multiply = {}) {
  return tandem::transform_reduce(policy, detail::zip(left, right), detail::zip(left_last, right),
                                  on_elements<Multiply, 0, 1>{multiply}, init, add);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
