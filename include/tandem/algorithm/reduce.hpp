#pragma once

#include <tandem/backends/primitives/pairwise.hpp>
#include <tandem/backends/primitives/reduce.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

/// Combines `init` and the items in the type of `init`, in any order.
TANDEM_ALGORITHM(reduce, (Input, first, input), (Input, last), TANDEM_ANSWER,
                 (T, init, initial(Input), iterator_value_t<Input>, T(0)), (Op, op, combiner(Input, T), plus<T>, {}))
    ->T {
  if constexpr (is_reproducible<Policy>) {
    return primitive::pairwise_reduce(policy, first, last, init, op);
  } else {
    return primitive::reduce(policy, first, last, init, op);
  }
}

/// Writes to `*result` what `reduce` would return. Under `device_nosync` it does not wait.
TANDEM_ALGORITHM(reduce_into, (Input, first, input), (Input, last), (Output, result, single),
                 (T, init, initial(Input), iterator_value_t<Input>, T(0)), (Op, op, combiner(Input, T), plus<T>, {}))
    ->void {
  if constexpr (is_reproducible<Policy>) {
    primitive::pairwise_reduce_into(policy, first, last, result, init, op);
  } else {
    primitive::reduce_into(policy, first, last, result, init, op);
  }
}

/// Reduces `function(item)` for each item.
TANDEM_ALGORITHM(transform_reduce, (Input, first, input), (Input, last), TANDEM_ANSWER,
                 (Function, function, function(Input)), (T, init, initial), (Op, op, combiner(Input, T)))
    ->T {
  return tandem::reduce(policy, detail::transformed<T>(first, function), detail::transformed<T>(last, function), init,
                        op);
}

/// Reduces `multiply(first1[i], first2[i])` with `add`.
TANDEM_ALGORITHM(inner_product, (Left, first1, input), (Left, last1), (Right, first2, input), TANDEM_ANSWER,
                 (T, init, initial), (Add, add, combiner(Left, T), plus<T>, {}),
                 (Multiply, multiply, function(Left, Right), multiplies<T>, {}))
    ->T {
  return tandem::transform_reduce(policy, detail::zip(first1, first2), detail::zip(last1, first2),
                                  on_elements<Multiply, 0, 1>{multiply}, init, add);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
