#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/transform.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

template <class Policy, class Input, class Function, if_indexable<Input> = 0>
Input for_each(call<Policy>& call, Input first, Input last, Function function) {
  const chunks parts(last - first);
  if (parts.is_single()) return sequential::for_each(call, first, last, function);
  parts.run([&](int, index_t begin, index_t end) { sequential::for_each(call, first + begin, first + end, function); });
  return first + parts.size();
}

template <class Policy, class Input, class Output, class Op, class Predicate, if_indexable<Input, Output> = 0>
Output transform(call<Policy>& call, Input first, Input last, Output out, Op op, Predicate keep) {
  const chunks parts(last - first);
  if (parts.is_single()) return sequential::transform(call, first, last, out, op, keep);
  bool is_done[chunks::most] = {};
  try {
    parts.run([&](int chunk, index_t begin, index_t end) {
      sequential::transform(call, first + begin, first + end, out + begin, op, keep);
      is_done[chunk] = true;
    });
  } catch (...) {
    for (int chunk = 0; chunk < parts.count(); ++chunk) {
      if (is_done[chunk]) sequential::abandon(out + parts.begin(chunk), out + parts.begin(chunk + 1));
    }
    throw;
  }
  return out + parts.size();
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
