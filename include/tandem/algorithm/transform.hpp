#pragma once

#include <tandem/algorithm/for_each.hpp>
#include <tandem/iterator/deferred_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The end of `count` items. A negative count is none.
TANDEM_ANY_SPACE
template <class Iterator, class Size>
TANDEM_HOST_DEVICE Iterator end_after(Iterator first, Size count) {
  static_assert(std::is_base_of_v<forward_traversal_tag, iterator_traversal_t<Iterator>>,
                "tandem: this call needs an input that can be read twice; use the form that takes an end");
  return count > 0 ? tandem::next(first, static_cast<index_t>(count)) : first;
}

/// Assigns to the second element of a tuple what `op` makes of the first.
template <class Op>
struct assign_result {
  Op op;
  template <class Item, class Target>
  void operator()(Item& item, Target& target) {
    target = op(item);
  }
};

/// On Thrust's CPU systems, a policy that overrides `for_each` runs its transforms too.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Op>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE Output transform_all(execution_policy<Policy>& policy, Input first, Input last,
                                                         Output result, Op op) {
  if constexpr (!is_device_apart && is_users_policy<Policy> && !has_sink<Policy> && is_random_access<Input, Output>) {
    tandem::for_each(policy, detail::zip(first, result), detail::zip(last, result),
                     on_elements<assign_result<Op>, 0, 1>{{op}});
    return result + (last - first);
  } else {
    return primitive::transform(policy, first, last, result, op, always{});
  }
}

}  // namespace detail

namespace detail::generic {

/// Sets `result[i] = op(first[i])`, and returns the end of `result`, which may be the input.
TANDEM_ALGORITHM(transform, (Input, first, input), (Input, last), (Output, result, output), (Op, op, function(Input)))
    ->Output {
  return detail::transform_all(policy, first, last, result, op);
}

/// Sets `result[i] = op(first1[i], first2[i])`.
TANDEM_ALGORITHM(transform, (Left, first1, input), (Left, last1), (Right, first2, input), (Output, result, output),
                 (Op, op, function(Left, Right)))
    ->Output {
  return detail::transform_all(policy, detail::zip(first1, first2), detail::zip(last1, first2), result,
                               on_elements<Op, 0, 1>{op});
}

/// Sets `result[i] = op(first[i])` where `pred(first[i])`, and leaves the other outputs as they are.
TANDEM_ALGORITHM(transform_if, (Input, first, input), (Input, last), (Output, result, output),
                 (Op, op, function(Input)), (Predicate, pred, function(Input)))
    ->Output {
  return primitive::transform(policy, first, last, result, op, pred);
}

/// Sets `result[i] = op(first[i])` where `pred(stencil[i])`.
TANDEM_ALGORITHM(transform_if, (Input, first, input), (Input, last), (Stencil, stencil, stencil),
                 (Output, result, output), (Op, op, function(Input)), (Predicate, pred, function(Stencil)))
    ->Output {
  auto function = detail::on_deferred<Input>(op);
  return primitive::transform(policy, detail::zip(detail::defer(first), stencil),
                              detail::zip(detail::defer(last), stencil), result,
                              on_elements<decltype(function), 0>{function}, on_elements<Predicate, 1>{pred});
}

/// Sets `result[i] = op(first1[i], first2[i])` where `pred(stencil[i])`.
TANDEM_ALGORITHM(transform_if, (Left, first1, input), (Left, last1), (Right, first2, input),
                 (Stencil, stencil, stencil), (Output, result, output), (Op, op, function(Left, Right)),
                 (Predicate, pred, function(Stencil)))
    ->Output {
  auto function = detail::on_deferred<Left, Right>(op);
  return primitive::transform(policy, detail::zip(detail::defer(first1), detail::defer(first2), stencil),
                              detail::zip(detail::defer(last1), detail::defer(first2), stencil), result,
                              on_elements<decltype(function), 0, 1>{function}, on_elements<Predicate, 2>{pred});
}

/// As `transform`, over `count` items. A negative count is none.
TANDEM_ALGORITHM(transform_n, (Input, first, input), (Size, count, count), (Output, result, output),
                 (Op, op, function(Input)))
    ->Output {
  return tandem::transform(policy, first, detail::end_after(first, count), result, op);
}

TANDEM_ALGORITHM(transform_n, (Left, first1, input), (Size, count, count), (Right, first2, input),
                 (Output, result, output), (Op, op, function(Left, Right)))
    ->Output {
  return tandem::transform(policy, first1, detail::end_after(first1, count), first2, result, op);
}

/// As `transform_if`, over `count` items. A negative count is none.
TANDEM_ALGORITHM(transform_if_n, (Input, first, input), (Size, count, count), (Output, result, output),
                 (Op, op, function(Input)), (Predicate, pred, function(Input)))
    ->Output {
  return tandem::transform_if(policy, first, detail::end_after(first, count), result, op, pred);
}

TANDEM_ALGORITHM(transform_if_n, (Input, first, input), (Size, count, count), (Stencil, stencil, stencil),
                 (Output, result, output), (Op, op, function(Input)), (Predicate, pred, function(Stencil)))
    ->Output {
  return tandem::transform_if(policy, first, detail::end_after(first, count), stencil, result, op, pred);
}

TANDEM_ALGORITHM(transform_if_n, (Left, first1, input), (Size, count, count), (Right, first2, input),
                 (Stencil, stencil, stencil), (Output, result, output), (Op, op, function(Left, Right)),
                 (Predicate, pred, function(Stencil)))
    ->Output {
  return tandem::transform_if(policy, first1, detail::end_after(first1, count), first2, stencil, result, op, pred);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
