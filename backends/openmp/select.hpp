#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/select.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// Copies the marked items to `kept` and the others to `rejected`, and returns how many were marked.
template <class Policy, class Input, class Kept, class Rejected, class Overlap>
index_t split(call<Policy>& call, const chunks& parts, const marks<Policy>& marked, Input first, Kept kept,
              Rejected rejected, Overlap) {
  if constexpr (std::is_same_v<Overlap, in_place>) {
    // A chunk's output lands on items that earlier chunks have yet to read.
    using T = iterator_value_t<Input>;
    T seed = detail::value_at(first);
    const scratch_items<T, Policy> copies(call.policy, parts.size(), tandem::addressof(seed));
    parts.run([&](int, index_t begin, index_t end) {
      for (index_t i = begin; i < end; ++i) copies[i] = detail::item(first + i);
    });
    return openmp::split(call, parts, marked, copies.data(), kept, rejected, disjoint{});
  } else {
    parts.run([&](int chunk, index_t begin, index_t end) {
      const index_t before = marked.before(chunk);
      sequential::partition(call, first + begin, first + end, marked.flags() + begin, kept + before,
                            rejected + (begin - before), pass_through{}, disjoint{});
    });
    return marked.before(parts.count());
  }
}

template <class Policy, class Input, class Stencil, class Kept, class Rejected, class Predicate, class Overlap,
          if_indexable<Input, Stencil, Kept, Rejected> = 0>
pair<Kept, Rejected> partition(call<Policy>& call, Input first, Input last, Stencil stencil, Kept kept,
                               Rejected rejected, Predicate pred, Overlap overlap) {
  const chunks parts(last - first);
  if (parts.is_single()) return sequential::partition(call, first, last, stencil, kept, rejected, pred, overlap);
  const auto asked = tandem::get < is_given<Stencil> ? 1 : 0 > (tandem::tie(first, stencil));
  const marks<Policy> marked(call.policy, parts, [&] {
    return [asked, pred](index_t i) mutable {
      auto&& item = detail::item(asked + i);
      return static_cast<bool>(pred(item));
    };
  });
  const index_t count = openmp::split(call, parts, marked, first, kept, rejected, overlap);
  return {kept + count, rejected + (parts.size() - count)};
}

template <class Policy, class Input, class Stencil, class Output, class Predicate, class Overlap,
          if_indexable<Input, Stencil, Output> = 0>
Output select(call<Policy>& call, Input first, Input last, Stencil stencil, Output out, Predicate pred,
              Overlap overlap) {
  return openmp::partition(call, first, last, stencil, out, discard_iterator<>(), pred, overlap).first;
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
