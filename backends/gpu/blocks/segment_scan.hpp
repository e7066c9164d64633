// Scans within runs, whatever their lengths: every tile has the same number of items. The vendors' segmented scans give
// each segment to one block, and their other scans give the operator padding.
#pragma once

#include <tandem/backends/gpu/blocks/head_bits.hpp>
#include <tandem/backends/gpu/blocks/tile.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

template <class T, std::size_t KeyBytes, int MostThreads = tuning::large_block_threads>
struct scan_tile {
  static_assert(sizeof(T) <= 512, "tandem: a scan's accumulator may take at most 512 bytes");
  static constexpr shape block = gpu::scan_shape(sizeof(T), KeyBytes, MostThreads);
  using type = tile<block.threads, block.items>;
  static constexpr shape plain_block = gpu::plain_scan_shape(sizeof(T));
  using plain_type = tile<plain_block.threads, plain_block.items>;
  static constexpr shape reducing_block = gpu::reduce_by_key_shape(sizeof(T), KeyBytes);
  using reducing_type = tile<reducing_block.threads, reducing_block.items>;
};

/// Writes a bit for each of a tile's items. Bit k of `own` is that of this thread's item k.
template <class Tile>
__device__ void stage_bits(const Tile& tile, std::uint32_t own, std::uint32_t* words) {
  TANDEM_UNROLL
  for (int k = 0; k < Tile::items_per_thread; ++k) {
    const int offset = tile.offset_of(k);
    const lane_mask lanes = ballot((own >> k & 1) != 0);
    if (offset % 32 == 0) words[offset / 32] = static_cast<std::uint32_t>(lanes >> lane_id());
  }
}

/// Bit k tells that a thread's item k lies outside every segment: of the items that it loads, and of those it scans.
struct tile_gaps {
  std::uint32_t loaded = 0;
  std::uint32_t scanned = 0;
};

/// A tile's values in shared memory, where each thread scans neighbours.
template <class Tile, class T>
class staged_scan {
  static constexpr int items = Tile::items_per_thread;

 public:
  struct storage {
    slot<T> values[Tile::capacity];
    std::uint32_t heads[Tile::capacity / 32];  // A bit for each item, set where a run begins.
  };

  /// The whole block has written `shared.heads`.
  template <class Values>
  __device__ staged_scan(const Tile& tile, storage& shared, Values& values) : tile_(tile), shared_(shared) {
    TANDEM_UNROLL
    for (int k = 0; k < items; ++k) shared_.values[tile.offset_of(k)] = values.items[k];
    __syncthreads();
  }

  /// Replaces each value by `result(is_head, total before it, total through it)`, two slots of which the first holds
  /// the previous run's total at a head. Returns the carry through this thread's items. The operator is kept from the
  /// items that `gaps` marks, each of which is a run.
  template <class Chain, class Kind, class Op, class Result>
  __device__ carry<T> scan(const Chain& chain, const Kind& kind, Op& op, Result result, std::uint32_t gaps = 0) {
    const int first = thread_id() * items;
    const int count = detail::clamp(tile_.size - first, 0, items);
    std::uint32_t heads = head_bits{shared_.heads, 0}.at(first, items) | gaps;
    slot<T>* const values = shared_.values + first;
    const on_slots<T, Op> combine{op};
    const auto open = [&](int k) {
      slot<T> total = values[k];
      if constexpr (!std::is_same_v<Kind, inclusive<T>>) {
        if ((gaps >> k & 1) == 0) total.set(kind.open(op, values[k].get()));
      }
      return total;
    };

    carry<T, int> own{static_cast<int>(__popc(heads)), {}};
    TANDEM_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k >= count) continue;
      if ((heads >> k & 1) != 0) {
        own.total = open(k);
      } else {
        own.total = k == 0 ? values[k] : combine(own.total, values[k]);
      }
    }

    carry<T> running = before_thread(chain, own, join_carries<T, Op>{op});
    // Read afresh, or AMD's compiler keeps a lane mask for each bit, and spills them.
    heads = head_bits{shared_.heads, 0}.at(first, items) | gaps;
    TANDEM_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k >= count) continue;
      const bool is_head = (heads >> k & 1) != 0;
      const slot<T> before = running.total;
      if (is_head) {
        running.total = open(k);
      } else {
        running.total = combine(before, values[k]);
      }
      values[k] = result(is_head, before, running.total);
    }
    running.heads += own.heads;
    __syncthreads();
    return running;
  }

  /// This thread's item k.
  __device__ T& operator[](int k) const { return shared_.values[tile_.offset_of(k)].get(); }

  /// Whether this thread's items end the whole range.
  __device__ bool scans_last_item() const { return tile_.is_last && thread_id() == (tile_.size - 1) / items; }

  /// After `scan`: how many runs begin before this wavefront's items.
  __device__ index_t heads_before_wavefront() const { return heads_before_wavefront_; }

 private:
  template <class Chain, class Join>
  __device__ carry<T> before_thread(const Chain& chain, const carry<T, int>& own, Join join) {
    const int busy_threads = (tile_.size + items - 1) / items;
    const int lanes = detail::clamp(busy_threads - wavefront_id() * wavefront_size(), 0, wavefront_size());
    const auto through = gpu::scan_lanes(own, lanes, join);
    const carry<T> before =
        chain.before_wavefront(tile_.number, gpu::shuffle(through, lanes - 1), tile_.wavefronts(), join);
    heads_before_wavefront_ = before.heads;
    const auto earlier_lanes = gpu::shuffle(through, lane_id() - 1);
    return lane_id() > 0 && lane_id() < lanes ? join(before, earlier_lanes) : before;
  }

  Tile tile_;
  storage& shared_;
  index_t heads_before_wavefront_ = 0;
};

/// Scans the runs that `Runs` marks, through these members:
/// - `prepare(tile number, its start)`, if the pass `prepares_tiles`;
/// - `mark_heads(tile, words)`: the block writes a bit for each item, set where a run begins, as the first of all must;
/// - `gaps(tile)`: this thread's items that are neither combined nor written.
template <class Runs, class Values, class Output, class Kind, class Op>
struct scan_pass {
  using T = typename Kind::value_type;
  using tile = typename Runs::template tile<T>;
  using chain = look_back<T, false>;
  using storage = typename staged_scan<tile, T>::storage;

  Runs runs;
  Values values;
  Output out;
  Kind kind;
  Op op;

  __device__ void prepare(index_t number) { runs.prepare(number, number * tile::capacity); }

  __device__ void process(const tile& here, const chain& earlier, storage& shared) {
    tile_items<tile, Values, T> own_values;
    if constexpr (can_read_ahead<Values, T>) own_values.load(here, values, ~0U);
    runs.mark_heads(here, shared.heads);
    const tile_gaps gaps = runs.gaps(here);
    if constexpr (!can_read_ahead<Values, T>) own_values.load(here, values, ~gaps.loaded);
    staged_scan<tile, T> staged(here, shared, own_values);
    const auto result = [&]([[maybe_unused]] bool is_head, slot<T> before, const slot<T>& through) {
      if constexpr (Kind::is_exclusive) {
        if (is_head) before.set(kind.init);
      }
      return Kind::is_exclusive ? before : through;
    };
    staged.scan(earlier, kind, op, result, gaps.scanned);
    const Output to = out + (here.start() + here.offset_of(0));
    TANDEM_UNROLL
    for (int k = 0; k < tile::items_per_thread; ++k) {
      if (here.has(k) && (gaps.loaded >> k & 1) == 0) detail::item(to + k * wavefront_size()) = staged[k];
    }
  }
};

/// The whole range is one run. Other kinds of runs derive from it, and replace what differs.
struct one_run {
  template <class T>
  using tile = typename scan_tile<T, 0>::plain_type;

  template <class Tile>
  __device__ static tile_gaps gaps(const Tile&) {
    return {};
  }
  template <class Tile>
  __device__ static void mark_heads(const Tile& tile, std::uint32_t* words) {
    if (thread_id() < Tile::capacity / 32) words[thread_id()] = tile.number == 0 && thread_id() == 0 ? 1 : 0;
  }
};

template <class Runs, class Values, class Size, class Output, class Kind, class Op>
void enqueue_scan_of_runs(call& call, Runs runs, Values values, Size size, Output out, Kind kind, Op op) {
  gpu::run_tiles(call, scan_pass<Runs, Values, Output, Kind, Op>{runs, values, out, kind, op}, size);
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
