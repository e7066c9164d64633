// The by-key and segmented primitives in the pairwise order. Each turns its runs or segments into a list of offsets.
#pragma once

#include <tandem/backends/common/in_pairs.hpp>
#include <tandem/backends/common/segment_forms.hpp>
#include <tandem/backends/gpu/blocks/compact.hpp>
#include <tandem/backends/gpu/blocks/segment_scan.hpp>
#include <tandem/backends/gpu/primitives/pairwise_segments.hpp>
#include <tandem/backends/gpu/primitives/transform.hpp>
#include <tandem/iterator/discard_iterator.hpp>
#include <tandem/iterator/in_place.hpp>
#include <tandem/iterator/tabulate_output_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

template <class T, class Input>
struct item_at_index {
  Input first;
  __device__ T operator()(index_t, index_t index) const { return detail::item_as<T>(first + index); }
};

template <bool Scans, class List, class Input, class Output, class Kind, class Op>
void enqueue_in_pairs(call& call, List list, Input first, index_t size, Output out, Kind kind, in_pairs<Op> pairs) {
  using read = item_at_index<typename Kind::value_type, unwrapped_t<Input>>;
  gpu::enqueue_pairwise_segments<Scans>(call, list, size, read{gpu::unwrap(first)}, gpu::unwrap(out), kind, pairs.op);
}

/// Keeps a bound within the items, whatever it says.
struct within_items {
  index_t size;
  template <class Bound>
  TANDEM_HOST_DEVICE index_t operator()(const Bound& bound) const {
    return detail::clamp<index_t>(static_cast<index_t>(bound), 0, size);
  }
};

template <class Begins, class Ends>
struct length_of_segment {
  Begins begins;
  Ends ends;
  index_t count;
  TANDEM_HOST_DEVICE index_t operator()(index_t i) const {
    return i < count ? tandem::max<index_t>(ends[i] - begins[i], 0) : 0;
  }
};

template <class Begins, class Ends, bool AreAdjacent>
auto list_segments([[maybe_unused]] call& call, index_t size, listed_segments<Begins, Ends, AreAdjacent> segments) {
  auto begins = detail::transformed<index_t>(gpu::unwrap(segments.begins), within_items{size});
  if constexpr (AreAdjacent) {
    return segment_list<decltype(begins), index_t>{begins, segments.count + 1};
  } else {
    auto ends = detail::transformed<index_t>(gpu::unwrap(segments.ends), within_items{size});
    const length_of_segment<decltype(begins), decltype(ends)> length{begins, ends, segments.count};
    auto* const offsets = call.scratch<index_t>(segments.count + 1);
    gpu::enqueue_scan_of_runs(call, one_run{}, detail::transformed<index_t>(index_iterator(0), length),
                              segments.count + 1, offsets, exclusive_from<index_t>{0}, plus<>{});
    return segment_list<index_t*, index_t, decltype(begins)>{offsets, segments.count + 1, begins};
  }
}

/// Takes the number of runs, and ends their list.
template <class Size, class Count>
struct end_list {
  index_t* offsets;
  index_t* missing;
  index_t capacity;
  Size size;
  Count count;

  TANDEM_HOST_DEVICE void operator()(index_t, index_t runs) const {
    offsets[runs] = static_cast<index_t>(size);
    *missing = capacity - runs;
    detail::item(count) = runs;
  }
};

/// Lists the runs that begin where `is_head(position)`, and writes their number to `*count`.
template <class Size, class IsHead, class Count = discard_iterator<>>
segment_list<index_t*, device_size> list_runs(call& call, Size size, IsHead is_head, Count count = {}) {
  const index_t capacity = gpu::capacity_of(size);
  auto* const offsets = call.scratch<index_t>(capacity + 2);
  index_t* const missing = offsets + capacity + 1;
  using ending = tabulate_output_iterator<end_list<Size, Count>>;
  using pass = partition_pass<index_iterator, nothing, index_t*, nothing, IsHead, ending>;
  gpu::run_tiles(
      call,
      pass{index_iterator(0), {}, offsets, {}, is_head, ending({offsets, missing, capacity, size, count}), nullptr},
      size);
  return {offsets, device_size{capacity + 1, missing}};
}

template <class Flags>
struct is_flagged_head {
  Flags flags;
  __device__ bool operator()(index_t i) const { return i == 0 || detail::item_as<bool>(flags + i); }
};

template <class Keys, class Equal>
struct is_first_key {
  Keys keys;
  Equal equal;
  __device__ bool operator()(index_t i) { return begins_run<Keys, Equal>{keys, equal, i}(); }
};

template <class Flags, class... Count>
auto list_segments(call& call, index_t size, flagged_segments<Flags> segments, Count... count) {
  return gpu::list_runs(call, size, is_flagged_head<unwrapped_t<Flags>>{gpu::unwrap(segments.flags)}, count...);
}

template <class Input, class Segments, class Output, class Kind, class Op>
Output scan_segments(call& call, Input first, Input last, Segments segments, Output out, Kind kind, in_pairs<Op> op) {
  const index_t size = last - first;
  if (size == 0 || segments.is_empty()) return out + size;
  gpu::enqueue_in_pairs<true>(call, gpu::list_segments(call, size, segments), first, size, out, kind, op);
  return out + size;
}

template <class Input, class Flags, class Output, class Count, class T, class Op>
Count reduce_segments_into(call& call, Input first, Input last, flagged_segments<Flags> segments, Output out,
                           Count count, T init, in_pairs<Op> op) {
  if (first == last) return gpu::put(call, count, index_t{0});
  const auto list = gpu::list_segments(call, last - first, segments, gpu::unwrap(count));
  gpu::enqueue_in_pairs<false>(call, list, first, last - first, out, inclusive_from<T>{init}, op);
  return count + 1;
}

template <class Input, class Begins, class Ends, bool AreAdjacent, class Output, class T, class Op>
Output reduce_segments(call& call, Input first, Input last, listed_segments<Begins, Ends, AreAdjacent> segments,
                       Output out, T init, in_pairs<Op> op) {
  if (segments.count == 0) return out;
  gpu::enqueue_in_pairs<false>(call, gpu::list_segments(call, last - first, segments), first, last - first, out,
                               inclusive_from<T>{init}, op);
  return out + segments.count;
}

template <class Keys, class Last, class Values, class Output, class Kind, class Equal, class Op>
Output scan_by_key(call& call, Keys keys, Last last, Values values, Output out, Kind kind, Equal equal,
                   in_pairs<Op> op) {
  const auto size = gpu::size_of(keys, last);
  const index_t capacity = gpu::capacity_of(size);
  if (capacity == 0) return out;
  const auto list = gpu::list_runs(call, size, is_first_key<unwrapped_t<Keys>, Equal>{gpu::unwrap(keys), equal});
  gpu::enqueue_in_pairs<true>(call, list, values, capacity, out, kind, op);
  return out + capacity;
}

/// Takes a run's total, and writes it with the run's key. If that may overwrite an input, they wait in `held`.
template <class Keys, class T, class KeysOut, class ValuesOut>
struct deliver_run {
  struct result {
    slot<iterator_value_t<Keys>> key;
    slot<T> total;
  };
  Keys keys;
  const index_t* offsets;
  KeysOut keys_out;
  ValuesOut values_out;
  result* held;

  TANDEM_HOST_DEVICE void operator()(index_t run, const T& total) const {
    result made;
    made.key.set(detail::value_at(keys + offsets[run]));
    made.total.set(total);
    if (held == nullptr) return write(run, made);
    held[run] = made;
  }
  __device__ void operator()(index_t run) const { write(run, held[run]); }

  TANDEM_HOST_DEVICE void write(index_t run, result& made) const {
    detail::item(keys_out + run) = made.key.get();
    detail::item(values_out + run) = made.total.get();
  }
};

template <class Keys, class Last, class Values, class KeysOut, class ValuesOut, class Count, class Equal, class Op>
Count reduce_by_key_into(call& call, Keys keys, Last last, Values values, KeysOut keys_out, ValuesOut values_out,
                         Count count, Equal equal, in_pairs<Op> op) {
  using T = iterator_value_t<Values>;
  const auto size = gpu::size_of(keys, last);
  const index_t capacity = gpu::capacity_of(size);
  if (capacity == 0) return gpu::put(call, count, index_t{0});
  using delivery = deliver_run<unwrapped_t<Keys>, T, unwrapped_t<KeysOut>, unwrapped_t<ValuesOut>>;
  // A user's iterator may hide memory from `writes_over`.
  const bool are_apart = is_harmless_to_read<Keys> && is_harmless_to_read<Values> && is_harmless_to_read<KeysOut> &&
                         is_harmless_to_read<ValuesOut> && !detail::writes_over(keys_out, keys, values) &&
                         !detail::writes_over(values_out, keys, values);
  auto* const held = are_apart ? nullptr : call.scratch<typename delivery::result>(capacity);
  const auto list =
      gpu::list_runs(call, size, is_first_key<unwrapped_t<Keys>, Equal>{gpu::unwrap(keys), equal}, gpu::unwrap(count));
  const delivery deliver{gpu::unwrap(keys), list.offsets, gpu::unwrap(keys_out), gpu::unwrap(values_out), held};
  gpu::enqueue_in_pairs<false>(call, list, values, capacity, tabulate_output_iterator<delivery>(deliver),
                               inclusive<T>{}, op);
  if (!are_apart) gpu::for_each_index(call, device_size{capacity, list.size.missing}, deliver);
  return count + 1;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
