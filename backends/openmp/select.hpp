#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/select.hpp>
#include <tandem/iterator/tabulate_output_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// Copies the marked items to `kept` and the others to `rejected`, if given, and returns how many were marked.
template <class Policy, class Input, class Kept, class Rejected, class Overlap>
index_t split(call<Policy>& call, const chunks& parts, const marks<Policy>& marked, Input first, Kept kept,
              Rejected rejected, Overlap) {
  if constexpr (std::is_same_v<Overlap, in_place>) {
    // A chunk's output lands on items that earlier chunks have yet to read.
    const index_t count = marked.before(parts.count());
    const scratch_items<iterator_value_t<Input>, Policy> copies(call.policy, count);
    const auto make_copy = [&copies](index_t rank, const auto& item) { copies.make(rank, item); };
    openmp::split(call, parts, marked, first, tandem::make_tabulate_output_iterator(make_copy), rejected, disjoint{});
    chunks(count).run([&](int, index_t begin, index_t end) {
      sequential::move_items(copies.data() + begin, end - begin, kept + begin);
    });
    return count;
  } else {
    parts.run([&](int chunk, index_t begin, index_t end) {
      const index_t before = marked.before(chunk);
      sequential::partition(call, first + begin, first + end, marked.flags() + begin, kept + before,
                            detail::advanced(rejected, begin - before), pass_through{}, disjoint{});
    });
    return marked.before(parts.count());
  }
}

template <class Policy, class Input, class Stencil, class Kept, class Rejected, class Predicate, class Overlap,
          if_indexable<Input, Stencil, Kept, Rejected> = 0>
pair<Kept, Rejected> partition(call<Policy>& call, Input first, Input last, Stencil stencil, Kept kept,
                               Rejected rejected, Predicate pred, Overlap overlap) {
  const chunks parts(last - first);
  if (parts.is_single() || (std::is_same_v<Overlap, disjoint> &&
                            (detail::writes_over(kept, first) || detail::writes_over(rejected, first)))) {
    return sequential::partition(call, first, last, stencil, kept, rejected, pred, overlap);
  }
  const auto asked = tandem::get < is_given<Stencil> ? 1 : 0 > (tandem::tie(first, stencil));
  const marks<Policy> marked(call.policy, parts, [&] {
    return [asked, pred](index_t i) mutable {
      auto position = asked + i;
      auto&& item = detail::item(position);
      return static_cast<bool>(pred(item));
    };
  });
  const index_t count = openmp::split(call, parts, marked, first, kept, rejected, overlap);
  return {kept + count, detail::advanced(rejected, parts.size() - count)};
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
