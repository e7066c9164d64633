// Scans or totals segments in the pairwise order, in three launches and with scratch that does not grow with them.
//
// The path is divided into shares, whose size is a power of two, and each segment into pieces of that size from its own
// start. A wavefront takes the pieces that begin in its share. Of these only the last can be full, and a full piece is
// a block of the order. The first launch totals the full pieces, and the second their groups. From those, the third
// learns the total before its first piece, and walks on.
#pragma once

#include <tandem/backends/gpu/blocks/pairwise_walk.hpp>
#include <tandem/backends/gpu/blocks/segment_path.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// `size` offsets. Unless `Begins` is `nothing`, they tell only the lengths, and segment i begins at `begins[i]`.
template <class Offsets, class Size, class Begins = nothing>
struct segment_list {
  Offsets offsets;
  Size size;
  Begins begins{};
};

/// Where a share ends: before a piece, which follows a full one unless its position is 0.
struct path_cut {
  index_t segment;
  index_t position;
};

/// `read(segment, index)` gives the items. If it `Scans`, `out` has an item for each index, and else for each segment.
template <bool Scans, class List, class Read, class Output, class Kind, class Op>
struct pairwise_segments {
  using T = typename Kind::value_type;
  // A lane stores its neighbours one by one, which wider lanes would spread over more sectors.
  static constexpr int width = detail::clamp(gpu::lane_items(sizeof(T)) / 2, 1, Scans ? 4 : 8);
  using path_type = segment_path<decltype(List::offsets)>;

  List list;
  Read read;
  Output out;
  Kind kind;
  Op op;
  index_t blocks = 0;         // 0 if one share has all.
  path_cut* cuts = nullptr;   // For each share but the last, where it ends,
  slot<T>* pieces = nullptr;  // and the total of its full piece.
  slot<T>* groups = nullptr;  // Each full group has one share whose number is a multiple of its size: its total.

  __device__ void total_piece(const path_type& path, index_t share, index_t size) {
    if ((share + 1) * size >= path.steps()) return;
    const index_t segment = path.segment_at((share + 1) * size);
    const index_t position = ((share + 1) * size - path.first_step(segment) + size - 1) & -size;
    const bool is_past = position > path.offset(segment + 1) - path.offset(segment);
    if (lane_id() == 0) cuts[share] = is_past ? path_cut{segment + 1, 0} : path_cut{segment, position};
    if (is_past || position == 0) return;
    const index_t first = begin_of(segment, path.offset(segment)) + position - size;
    total_into(pieces + share, size, [&](index_t i) { return item(segment, first + i); });
  }

  __device__ void total_group(const path_type& path, index_t group, index_t size) {
    const index_t share = group * pieces_in_group;
    if ((share + 1) * size >= path.steps() || cuts[share].position == 0) return;
    const index_t first = share - (cuts[share].position / size - 1) % pieces_in_group;
    const index_t end = first + pieces_in_group;
    if (end * size >= path.steps() || !have_pieces(first, end, cuts[share].segment)) return;
    total_into(groups + group, pieces_in_group, [&](index_t i) { return pieces[first + i].get(); });
  }

  __device__ void finish(const path_type& path, index_t share, index_t size) {
    if (share * size >= path.steps()) return;
    path_cut next = share > 0 ? cuts[share - 1] : path_cut{0, 0};
    const path_cut end = (share + 1) * size < path.steps() ? cuts[share] : path_cut{path.count(), 0};
    // Only a scan comes back to the full piece.
    const index_t stop = end.segment + (Scans && end.position > 0 ? 1 : 0);
    const index_t earlier = next.position / size;
    if (next.segment >= stop || (earlier > 0 && !have_pieces(share - earlier, share, next.segment))) return;

    pairwise_walk<Kind, Op, width> walk(kind, op);
    const index_t loose = earlier % pieces_in_group;
    TANDEM_NO_UNROLL
    for (int is_loose = 0; is_loose < 2 && earlier > 0; ++is_loose) {
      slot<T>* totals =
          is_loose != 0 ? pieces + (share - loose) : groups + (share - earlier + pieces_in_group - 1) / pieces_in_group;
      walk.add(is_loose != 0 ? earlier - loose : 0, is_loose != 0 ? loose : earlier / pieces_in_group,
               [&](index_t i) { return totals[i].get(); });
    }
    // A share has fewer steps than two full pieces, unless offsets descend.
    for (index_t lanes = 0; next.segment < stop && lanes < 2 * size;) lanes += take_window(path, walk, next, end, stop);
  }

 private:
  /// Whether the shares from `first` up to `end` all have full pieces of `segment`. If offsets descend, the earlier
  /// pieces of a segment may have no share.
  __device__ bool have_pieces(index_t first, index_t end, index_t segment) const {
    return cuts[first].position > 0 && cuts[first].segment == segment && cuts[end - 1].segment == segment;
  }

  __device__ index_t begin_of([[maybe_unused]] index_t segment, [[maybe_unused]] index_t offset) const {
    if constexpr (is_given<decltype(List::begins)>)
      return detail::item_as<index_t>(list.begins + segment);
    else
      return offset;
  }

  __device__ T item(index_t segment, index_t index) { return static_cast<T>(read(segment, index)); }

  template <class Source>
  __device__ void total_into(slot<T>* total, index_t size, Source source) {
    const inclusive<T> plain{};
    pairwise_walk<inclusive<T>, Op, width> walk(plain, op);
    walk.add(0, size, source);
    if (lane_id() == 0) *total = walk.total();
  }

  /// Takes as many segments from `next` on as end within a window, or else a full window. Returns the lanes used.
  template <class Walk>
  __device__ int take_window(const path_type& path, Walk& walk, path_cut& next, path_cut end, index_t stop) {
    // Each lane looks at a segment. The full piece's last item adds only to totals that the next share writes, which
    // in place may overwrite it, so it stays unread.
    const index_t seen = next.segment + lane_id();
    index_t begin = 0;
    index_t size = 0;
    int lanes = wavefront_size() + 1;
    if (seen < stop) {
      const index_t offset = path.offset(seen);
      begin = begin_of(seen, offset);
      size = seen == end.segment ? end.position - 1 : tandem::max<index_t>(path.offset(seen + 1) - offset, 0);
      lanes = static_cast<int>(tandem::min<index_t>((size - (lane_id() == 0 ? next.position : 0)) / width + 1, lanes));
    }
    const int lanes_through = gpu::scan_lanes(lanes, wavefront_size(), plus<int>{});
    const int ending = count_lanes(ballot(lanes_through <= wavefront_size()));
    const int used = ending > 0 ? gpu::shuffle(lanes_through, ending - 1) : wavefront_size();

    // Then it finds the segment of which it gets a part.
    const int owner = gpu::first_lane_past(lanes_through, lane_id());
    const int rank = lane_id() - gpu::shuffle(lanes_through - lanes, owner);
    const index_t segment = next.segment + owner;
    const index_t position = (owner == 0 ? next.position : 0) + rank * width;
    const index_t first = gpu::shuffle(begin, owner) + position;
    const auto count = static_cast<int>(tandem::min<index_t>(gpu::shuffle(size, owner) - position, width));
    const lane_part own = lane_id() < used ? lane_part{position, rank, count} : lane_part{0, 0, -1};
    const auto read_own = [&](int k) { return item(segment, first + k); };
    const auto write = [&](index_t to, slot<T> total, [[maybe_unused]] bool is_empty) {
      if constexpr (!std::is_same_v<Kind, inclusive<T>>) {
        if (is_empty) total.set(kind.init);
      }
      detail::item(out + to) = total.get();
    };
    if constexpr (Scans) {
      walk.take(own, ending == 0, read_own, [&](int k, const slot<T>& before) {
        if (Kind::is_exclusive ? k < count || segment == end.segment : position + k > 0)
          write(first + k - (Kind::is_exclusive ? 0 : 1), before, position + k == 0);
      });
    } else {
      const slot<T> total = walk.take(own, ending == 0, read_own, nothing{});
      if (own.count >= 0 && own.count < width) write(segment, total, position + count == 0);
    }
    next = ending > 0 ? path_cut{next.segment + ending, 0} : path_cut{next.segment, next.position + Walk::window()};
    return used;
  }
};

enum class pairwise_stage { pieces, groups, finish };

template <pairwise_stage Stage>
struct pairwise_segments_kernel : kernel<> {
  template <class Work>
  __device__ static void run(nothing&, Work& work) {
    const typename Work::path_type path(work.list.offsets, static_cast<index_t>(work.list.size));
    const index_t shares = tandem::max<index_t>(work.blocks * wavefronts_per_block(), 1);
    index_t size = least_share;
    while (size * shares < path.steps()) size *= 2;
    if constexpr (Stage == pairwise_stage::pieces) work.total_piece(path, wavefront_number(), size);
    if constexpr (Stage == pairwise_stage::groups) work.total_group(path, wavefront_number(), size);
    if constexpr (Stage == pairwise_stage::finish) work.finish(path, wavefront_number(), size);
  }
};

/// `most_items` only saves work: the segments may have more.
template <bool Scans, class List, class Read, class Output, class Kind, class Op>
void enqueue_pairwise_segments(call& call, List list, index_t most_items, Read read, Output out, Kind kind, Op op) {
  using T = typename Kind::value_type;
  static_assert(sizeof(T) <= 512, "tandem: the total of a segment may take at most 512 bytes");
  constexpr int least_wavefronts = tuning::block_threads / (2 * warp_lanes);
  pairwise_segments<Scans, List, Read, Output, Kind, Op> work{list, read, out, kind, op};
  const index_t wanted = (most_items + detail::capacity_of(list.size)) / least_share + 1;
  if (wanted > 1) {
    // Rounding the shares' size up may leave half of the blocks without one.
    work.blocks = std::min(detail::ceil_div(wanted, least_wavefronts),
                           index_t{2} * path_blocks_per_processor * call.processors());
    const index_t shares = work.blocks * 2 * least_wavefronts;
    const index_t groups = shares / pieces_in_group + 1;
    work.cuts = call.scratch<path_cut>(shares);
    work.pieces = call.scratch<slot<T>>(shares + groups);
    work.groups = work.pieces + shares;
    call.launch<pairwise_segments_kernel<pairwise_stage::pieces>>(work.blocks, work);
    if (groups > 1)
      call.launch<pairwise_segments_kernel<pairwise_stage::groups>>(detail::ceil_div(groups, least_wavefronts), work);
  }
  call.launch<pairwise_segments_kernel<pairwise_stage::finish>>(std::max<index_t>(work.blocks, 1), work);
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
