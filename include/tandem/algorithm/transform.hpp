#pragma once

#include <tandem/backends/primitives/transform.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/deferred_iterator.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(transform, 4)
TANDEM_ALGORITHM(transform_if, 5)
TANDEM_ALGORITHM(transform_n, 4)
TANDEM_ALGORITHM(transform_if_n, 5)

namespace detail {

/// The end of `count` items. A negative count is none.
TANDEM_ANY_SPACE
template <class Iterator, class Size>
TANDEM_HOST_DEVICE Iterator end_after(Iterator first, Size count) {
  static_assert(std::is_base_of_v<forward_traversal_tag, iterator_traversal_t<Iterator>>,
                "tandem: this call needs an input that can be read twice; use the form that takes an end");
  return count > 0 ? tandem::next(first, static_cast<index_t>(count)) : first;
}

}  // namespace detail

namespace detail::generic {

/// Sets `result[i] = op(first[i])`, and returns the end of `result`, which may be the input.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Op>
TANDEM_HOST_DEVICE Output transform(execution_policy<Policy>& policy, Input first, Input last, Output result, Op op) {
  return primitive::transform(policy, first, last, result, op, always{});
}

/// Sets `result[i] = op(left[i], right[i])`.
TANDEM_ANY_SPACE
template <class Policy, class Left, class Right, class Output, class Op>
TANDEM_HOST_DEVICE Output transform(execution_policy<Policy>& policy, Left left, Left left_last, Right right,
                                    Output result, Op op) {
  return primitive::transform(policy, detail::zip(left, right), detail::zip(left_last, right), result,
                              on_elements<Op, 0, 1>{op}, always{});
}

/// Sets `result[i] = op(first[i])` where `pred(first[i])`, and leaves the other outputs as they are.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Op, class Predicate>
TANDEM_HOST_DEVICE Output transform_if(execution_policy<Policy>& policy, Input first, Input last, Output result, Op op,
                                       Predicate pred) {
  return primitive::transform(policy, first, last, result, op, pred);
}

/// Sets `result[i] = op(first[i])` where `pred(stencil[i])`.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Stencil, class Output, class Op, class Predicate>
TANDEM_HOST_DEVICE Output transform_if(execution_policy<Policy>& policy, Input first, Input last, Stencil stencil,
                                       Output result, Op op, Predicate pred) {
  auto function = detail::on_deferred<Input>(op);
  return primitive::transform(policy, detail::zip(detail::defer(first), stencil),
                              detail::zip(detail::defer(last), stencil), result,
                              on_elements<decltype(function), 0>{function}, on_elements<Predicate, 1>{pred});
}

/// Sets `result[i] = op(left[i], right[i])` where `pred(stencil[i])`.
TANDEM_ANY_SPACE
template <class Policy, class Left, class Right, class Stencil, class Output, class Op, class Predicate>
TANDEM_HOST_DEVICE Output transform_if(execution_policy<Policy>& policy, Left left, Left left_last, Right right,
                                       Stencil stencil, Output result, Op op, Predicate pred) {
  auto function = detail::on_deferred<Left, Right>(op);
  return primitive::transform(policy, detail::zip(detail::defer(left), detail::defer(right), stencil),
                              detail::zip(detail::defer(left_last), detail::defer(right), stencil), result,
                              on_elements<decltype(function), 0, 1>{function}, on_elements<Predicate, 2>{pred});
}

/// Any form of `transform`, over `count` items. A negative count is none.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Size, class... Rest>
TANDEM_HOST_DEVICE auto transform_n(execution_policy<Policy>& policy, Input first, Size count, Rest... rest) {
  return tandem::transform(policy, first, detail::end_after(first, count), rest...);
}

/// Any form of `transform_if`, over `count` items. A negative count is none.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Size, class... Rest>
TANDEM_HOST_DEVICE auto transform_if_n(execution_policy<Policy>& policy, Input first, Size count, Rest... rest) {
  return tandem::transform_if(policy, first, detail::end_after(first, count), rest...);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
