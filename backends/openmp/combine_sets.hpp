#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/combine_sets.hpp>
#include <tandem/backends/sequential/sorted_pair.hpp>
#include <tandem/iterator/discard_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// Each chunk is walked twice: to count its output, and then to write it. A comparator that answers differently the
/// second time cannot make it write into the next chunk's share.
template <class Policy, class Left, class Right, class Output, class Compare, class Keeps,
          if_indexable<Left, Right, Output> = 0>
Output combine_sets(call<Policy>& call, Left left, Left left_last, Right right, Right right_last, Output out,
                    Compare comp, Keeps keeps) {
  sorted_pair<Left, Right, Compare> both{left, left_last - left, right, right_last - right, comp};
  const chunks parts(both.left_size + both.right_size);
  if (parts.is_single() || detail::writes_over(out, left, right)) {
    return sequential::combine_sets(call, left, left_last, right, right_last, out, comp, keeps);
  }

  cut<> cuts[chunks::most + 1] = {};
  for (int chunk = 1; chunk <= parts.count(); ++chunk) {
    // Ranges that are not sorted could give cuts that cross.
    const cut<> at = both.set_cut(parts.begin(chunk));
    cuts[chunk] = {tandem::max(at.left, cuts[chunk - 1].left), tandem::max(at.right, cuts[chunk - 1].right)};
  }
  const auto walk = [&](int chunk, auto to, auto to_last) -> index_t {
    return sequential::combine_sets(call, left + cuts[chunk].left, left + cuts[chunk + 1].left,
                                    right + cuts[chunk].right, right + cuts[chunk + 1].right, to, comp, keeps,
                                    to_last) -
           to;
  };
  index_t before[chunks::most + 1] = {};
  parts.run([&](int chunk, index_t, index_t) { before[chunk + 1] = walk(chunk, discard_iterator<>(), nothing{}); });
  for (int chunk = 0; chunk < parts.count(); ++chunk) before[chunk + 1] += before[chunk];
  parts.run([&](int chunk, index_t, index_t) { walk(chunk, out + before[chunk], out + before[chunk + 1]); });
  return out + before[parts.count()];
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
