#pragma once

#include <tandem/backends/gpu/primitives/merge_sort.hpp>
#include <tandem/backends/gpu/primitives/segment_totals.hpp>
#include <tandem/backends/gpu/primitives/sort_by_position.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

struct marked_runs : one_run {
  template <class T>
  using tile = typename scan_tile<T, 0>::type;

  segment_marks marks;

  template <class Tile>
  __device__ void mark_heads(const Tile& tile, std::uint32_t* words) const {
    const int word = thread_id();
    if (word >= Tile::capacity / 32) return;
    const int left = tile.size - 32 * word;
    words[word] = left > 0 ? marks.heads[tile.start() / 32 + word] & gpu::low_bits(left) : 0;
  }

  template <class Tile>
  __device__ tile_gaps gaps(const Tile& tile) const {
    tile_gaps own;
    if (marks.covers(tile.start(), tile.start() + tile.size)) return own;
    for (int k = 0; k < Tile::items_per_thread && tile.has(k); ++k) {
      own.loaded |= (marks.gaps_in((tile.start() + tile.offset_of(k)) / 32) >> warp_lane() & 1) << k;
    }
    const int first = thread_id() * Tile::items_per_thread;
    if (first >= tile.size) return own;
    const index_t word = (tile.start() + first) / 32;
    const std::uint32_t words[] = {marks.gaps_in(word), word + 1 < marks.words() ? marks.gaps_in(word + 1) : 0};
    own.scanned = static_cast<std::uint32_t>((words[0] | std::uint64_t{words[1]} << 32) >> first % 32) &
                  gpu::low_bits(tandem::min(tile.size - first, int{Tile::items_per_thread}));
    return own;
  }
};

template <class Item, class Output, class Kind, class Op>
inline constexpr int resident_threads<scan_pass<marked_runs, Item*, Output*, Kind, Op>> =
    sizeof(typename Kind::value_type) <= 4 ? tuning::resident_in_scan_segments : 0;

template <class Input, class Segments, class Output, class Kind, class Op>
Output scan_segments(call& call, Input first, Input last, Segments segments, Output out, Kind kind, Op op) {
  const index_t size = last - first;
  if (size == 0 || segments.is_empty()) return out + size;
  gpu::enqueue_scan_of_runs(call, marked_runs{{}, gpu::mark_segments(call, size, segments)}, gpu::unwrap(first), size,
                            gpu::unwrap(out), kind, op);
  return out + size;
}

/// An item outside every segment stays in its place if it is a run of its own.
struct isolate_gaps {
  segment_marks marks;
  __device__ void operator()(index_t word) const { marks.heads[word] |= marks.gaps_in(word); }
};

template <class Keys, class Segments, class Values, class Compare>
Keys sort_segments(call& call, Keys keys, Keys last, Segments segments, Values values, Compare comp) {
  const index_t size = last - keys;
  if (size < 2 || segments.is_empty()) return last;
  const segment_marks marks = gpu::mark_segments(call, size, segments);
  if constexpr (!is_flagged<Segments>) gpu::for_each_index(call, marks.words(), isolate_gaps{marks});
  const auto sort = [&](auto plain_keys, auto plain_values, auto order) {
    gpu::merge_sort(call, plain_keys, plain_values, size, order, marks.heads);
  };
  // By position, a sort reads only the items that it compares or moves.
  constexpr bool may_read_all = is_flagged<Segments> || (is_harmless_to_read<Keys> && is_harmless_to_read<Values>);
  gpu::sort_any_items<may_read_all>(call, gpu::unwrap(keys), gpu::unwrap(values), size, comp, sort);
  return last;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
