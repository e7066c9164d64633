#pragma once

#include <tandem/backends/common/segment_forms.hpp>
#include <tandem/backends/sequential/pairwise.hpp>
#include <tandem/backends/sequential/sort.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// Steps through the segments of `size` items. While `advance()` is true, one lies from `begin` up to `end`.
template <class Segments>
struct segment_walk {
  Segments rest;
  index_t size;
  index_t begin = 0;
  index_t end = 0;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE bool advance() {
    if constexpr (is_flagged<Segments>) {
      if (end == size) return false;
      begin = end;
      do {
        ++rest.flags;
      } while (++end < size && !detail::item_as<bool>(rest.flags));
    } else {
      if (rest.count-- == 0) return false;
      begin = detail::item_as<index_t>(rest.begins);
      end = detail::item_as<index_t>(rest.ends);
      ++rest.begins;
      ++rest.ends;
    }
    return true;
  }
};

/// Reaches positions in a range from the last one reached, so that a list is walked once.
template <class Iterator>
struct cursor {
  Iterator at;
  index_t position = 0;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE Iterator seek(index_t target) {
    tandem::advance(at, target - position);
    position = target;
    return at;
  }
};

TANDEM_ANY_SPACE
template <class Policy, class Input, class Segments, class Output, class Kind, class Op>
TANDEM_HOST_DEVICE Output scan_segments(call<Policy>& call, Input first, Input last, Segments segments, Output out,
                                        Kind kind, Op op) {
  segment_walk<Segments> walk{segments, tandem::distance(first, last)};
  cursor<Input> items{first};
  cursor<Output> outputs{out};
  while (walk.advance()) {
    const Input begin = items.seek(walk.begin);
    outputs = {sequential::scan_one(call, begin, items.seek(walk.end), outputs.seek(walk.begin), kind, op), walk.end};
  }
  return outputs.seek(walk.size);
}

TANDEM_ANY_SPACE
template <class Policy, class Input, class Segments, class Output, class T, class Op>
TANDEM_HOST_DEVICE Output reduce_segments(call<Policy>& call, Input first, Input last, Segments segments, Output out,
                                          T init, Op op) {
  segment_walk<Segments> walk{segments, tandem::distance(first, last)};
  for (cursor<Input> items{first}; walk.advance(); ++out) {
    const Input begin = items.seek(walk.begin);
    detail::item(out) = sequential::reduce_one(call, begin, items.seek(walk.end), init, op);
  }
  return out;
}

TANDEM_ANY_SPACE
template <class Call, class Input, class Segments, class Output, class Count, class T, class Op>
TANDEM_HOST_DEVICE Count reduce_segments_into(Call& call, Input first, Input last, Segments segments, Output out,
                                              Count count, T init, Op op) {
  return sequential::put(count, reduce_segments(call, first, last, segments, out, init, op) - out);
}

TANDEM_ANY_SPACE
template <class Policy, class Keys, class Segments, class Values, class Compare>
TANDEM_HOST_DEVICE Keys sort_segments(call<Policy>& call, Keys keys, Keys last, Segments segments, Values values,
                                      Compare comp) {
  index_t longest = 0;
  for (segment_walk<Segments> walk{segments, last - keys}; walk.advance();) {
    longest = tandem::max(longest, walk.end - walk.begin);
  }
  const auto items = sequential::items_to_sort(keys, values);
  using T = iterator_value_t<std::remove_const_t<decltype(items)>>;
  const scratch_buffer<T, Policy> spare(call.policy, longest > insertion_sort_limit ? longest : 0);
  for (segment_walk<Segments> walk{segments, last - keys}; walk.advance();) {
    sequential::sort_items<Policy>(items + walk.begin, walk.end - walk.begin, spare.data(),
                                   item_order_t<Values, Compare>{comp});
  }
  return last;
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
