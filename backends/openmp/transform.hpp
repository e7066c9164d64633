#pragma once

#include <tandem/backends/openmp/probe.hpp>
#include <tandem/backends/sequential/transform.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

template <class Policy, class Input, class Function, if_indexable<Input> = 0>
Input for_each(call<Policy>& call, Input first, Input last, Function function) {
  const auto work = [&call, &first, function](index_t begin, index_t end) mutable {
    sequential::for_each<Policy, Input, Function&>(call, first + begin, first + end, function);
  };
  openmp::share_out(last - first, work, [](index_t, index_t) {});
  return first + (last - first);
}

template <class Policy, class Input, class Output, class Op, class Predicate, if_indexable<Input, Output> = 0>
Output transform(call<Policy>& call, Input first, Input last, Output out, Op op, Predicate keep) {
  const auto work = [&call, &first, &out, op, keep](index_t begin, index_t end) mutable {
    sequential::transform<Policy, Input, Output, Op&, Predicate&>(call, first + begin, first + end, out + begin, op,
                                                                  keep);
  };
  openmp::share_out(last - first, work,
                    [&](index_t begin, index_t end) { sequential::abandon(out + begin, out + end); });
  return out + (last - first);
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
