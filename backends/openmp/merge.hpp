#pragma once

#include <tandem/backends/openmp/chunks.hpp>
#include <tandem/backends/sequential/merge.hpp>
#include <tandem/backends/sequential/sorted_pair.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// The positions of two sorted spans that are to be merged.
struct spans {
  index_t left = 0;
  index_t left_end = 0;
  index_t right = 0;
  index_t right_end = 0;

  index_t size() const { return (left_end - left) + (right_end - right); }
};

/// Cuts off the `size` items of `rest` that its merge puts first. Whatever `comp` says, no item is lost or repeated.
template <class Left, class Right, class Compare>
spans cut_front(spans& rest, index_t size, Left left, Right right, Compare& comp) {
  sorted_pair<Left, Right, Compare&> both{left + rest.left, rest.left_end - rest.left, right + rest.right,
                                          rest.right_end - rest.right, comp};
  const cut<> at = both.merge_cut(size);
  const spans front{rest.left, rest.left + at.left, rest.right, rest.right + at.right};
  rest.left = front.left_end;
  rest.right = front.right_end;
  return front;
}

/// Fills each chunk of `out`, by one or several merges: `spans_from(chunk)` names the one whose output begins there.
template <class Policy, class Left, class Right, class Output, class Compare, class SpansFrom>
void merge_chunks(call<Policy>& call, const chunks& parts, Left left, Right right, Output out, Compare comp,
                  const SpansFrom& spans_from) {
  spans pieces[chunks::most];
  spans rest;
  for (int chunk = 0; chunk < parts.count(); ++chunk) {
    if (rest.size() == 0) rest = spans_from(chunk);
    pieces[chunk] = openmp::cut_front(rest, parts.begin(chunk + 1) - parts.begin(chunk), left, right, comp);
  }
  parts.run([&](int chunk, index_t begin, index_t) {
    const spans& piece = pieces[chunk];
    sequential::merge(call, left + piece.left, left + piece.left_end, right + piece.right, right + piece.right_end,
                      out + begin, comp);
  });
}

template <class Policy, class Left, class Right, class Output, class Compare, if_indexable<Left, Right, Output> = 0>
Output merge(call<Policy>& call, Left left, Left left_last, Right right, Right right_last, Output out, Compare comp) {
  const spans whole{0, left_last - left, 0, right_last - right};
  const chunks parts(whole.size());
  if (parts.is_single()) return sequential::merge(call, left, left_last, right, right_last, out, comp);
  openmp::merge_chunks(call, parts, left, right, out, comp, [&](int) { return whole; });
  return out + parts.size();
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
