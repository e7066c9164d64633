#pragma once

#include <tandem/backends/openmp/segmented.hpp>
#include <tandem/backends/openmp/transform.hpp>
#include <tandem/backends/sequential/segment_indices.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

template <class Policy, class Offsets, class Work, if_indexable<Offsets> = 0>
index_t walk_offsets(call<Policy>& call, Offsets first, Offsets last, const Work& work) {
  const index_t count = last - first - 1;
  if (count <= 0) return 0;
  const auto offset = [&](index_t i) { return detail::item_as<index_t>(first + i); };
  const chunks parts(offset(count) - offset(0) + count);
  if (parts.is_single()) return sequential::walk_offsets(call, first, last, work);
  std::atomic<bool> descend{false};
  openmp::for_each(call, index_iterator(0), index_iterator(count), [&](index_t i) {
    if (offset(i + 1) < offset(i)) descend = true;
  });
  if (descend) return sequential::walk_offsets(call, first, last, work);
  return openmp::for_each_segment(call, parts, listed_segments<Offsets, Offsets, true>{first, first + 1, count}, work);
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
