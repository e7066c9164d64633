// Passes a running total from tile to tile within one launch (Merrill and Garland's decoupled look-back).
#pragma once

#include <tandem/backends/gpu/wavefront.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// What a stretch of items hands on: how many runs begin in it, and the total of the last of them, or of the whole
/// stretch if none does. A selection has no totals, and counts its items as heads.
template <class T>
struct carry {
  index_t heads;
  slot<T> total;
};

template <class T, class Op>
struct join_carries {
  Op& op;
  __device__ carry<T> operator()(const carry<T>& earlier, carry<T> later) const {
    if constexpr (is_given<T>) {
      if (later.heads == 0) later.total = on_slots<T, Op>{op}(earlier.total, later.total);
    }
    later.heads += earlier.heads;
    return later;
  }
};

/// How much a tile has published: its own carry, or that of all items up to its end.
enum class progress : unsigned char { none, own, whole };

/// A tile's published carry. Each word holds the progress in its top byte, so a reader that finds the same in all of
/// them has a whole value, and no fence is needed. Without `CountsHeads`, only whether there is a head is kept.
template <class T, bool CountsHeads>
class tile_state {
  static constexpr int total_bytes = is_given<T> ? sizeof(T) : 0;
  static constexpr int heads_bytes = CountsHeads ? 7 : 1;
  static constexpr int word_count = (total_bytes + heads_bytes + 6) / 7;

 public:
  __device__ void clear() {
    for (int i = 0; i < word_count; ++i) words_[i] = 0;
  }

  __device__ void publish(const carry<T>& value, progress reached) {
    unsigned char bytes[7 * word_count] = {};
    const index_t heads = CountsHeads ? value.heads : value.heads != 0;
    __builtin_memcpy(bytes, &value.total, total_bytes);
    __builtin_memcpy(bytes + total_bytes, &heads, heads_bytes);
    for (int i = 0; i < word_count; ++i) {
      std::uint64_t word = 0;
      __builtin_memcpy(&word, bytes + 7 * i, 7);
      words_[i] = word | static_cast<std::uint64_t>(reached) << 56;
    }
  }

  __device__ progress read(carry<T>& value) const {
    unsigned char bytes[7 * word_count];
    unsigned agreed = ~0U;
    for (int i = 0; i < word_count; ++i) {
      const std::uint64_t word = words_[i];
      __builtin_memcpy(bytes + 7 * i, &word, 7);
      agreed &= static_cast<unsigned>(word >> 56);  // `own` and `whole` share no bit.
    }
    value.heads = 0;
    __builtin_memcpy(&value.total, bytes, total_bytes);
    __builtin_memcpy(&value.heads, bytes + total_bytes, heads_bytes);
    return static_cast<progress>(agreed);
  }

 private:
  volatile std::uint64_t words_[word_count];
};

/// The states of all tiles of a launch. The first item of all must be a head, unless there are no totals.
template <class T, bool CountsHeads>
struct look_back {
  using state = tile_state<T, CountsHeads>;
  state* states;

  /// The carry of all items before this wavefront's. The whole block calls it, each wavefront with its `own` carry;
  /// only the first `wavefronts` have items.
  template <int Threads, class Join>
  __device__ carry<T> before_wavefront(index_t tile, const carry<T>& own, int wavefronts, Join join) const {
    __shared__ carry<T> of_wavefront[Threads / narrowest_wavefront];
    if (lane_id() == 0) of_wavefront[wavefront_id()] = own;
    __syncthreads();
    if (wavefront_id() == 0) {
      const carry<T> through = gpu::scan_lanes(of_wavefront[lane_id() < wavefronts ? lane_id() : 0], wavefronts, join);
      const carry<T> before = before_tile(tile, gpu::shuffle(through, wavefronts - 1), join);
      if (lane_id() == 0) of_wavefront[0] = before;
      if (lane_id() + 1 < wavefronts) of_wavefront[lane_id() + 1] = join(before, through);
    }
    __syncthreads();
    return of_wavefront[wavefront_id()];
  }

 private:
  /// One wavefront publishes the tile's carry, and joins those of earlier tiles back to one that is whole.
  template <class Join>
  __device__ carry<T> before_tile(index_t tile, const carry<T>& own, Join join) const {
    // Where heads are not counted, nothing before a head matters to later tiles.
    const bool is_whole = tile == 0 || (!CountsHeads && own.heads != 0);
    if (lane_id() == 0 && gridDim.x > 1) states[tile].publish(own, is_whole ? progress::whole : progress::own);
    carry<T> before{};
    if (tile == 0) return before;

    for (index_t end = tile;; end -= wavefront_size()) {
      carry<T> seen{};
      const int nearest_whole = await_window(end, seen);
      const bool is_complete = nearest_whole < wavefront_size();
      const int count = is_complete ? nearest_whole + 1 : wavefront_size();
      seen = gpu::reduce_lanes(gpu::shuffle(seen, count - 1 - lane_id()), count, join);
      if (lane_id() == 0) before = end == tile ? seen : join(seen, before);
      if (is_complete) break;
    }
    if (lane_id() == 0 && !is_whole) states[tile].publish(join(before, own), progress::whole);
    return gpu::shuffle(before, 0);
  }

  /// Lane k reads tile `end - 1 - k`. Returns the first lane whose tile is whole, once all before it have published.
  __device__ int await_window(index_t end, carry<T>& seen) const {
    progress reached = progress::none;
    while (true) {
      if (lane_id() < end) reached = states[end - 1 - lane_id()].read(seen);
      const int nearest_whole = gpu::first_of(ballot(reached == progress::whole));
      if (ballot(reached == progress::none && lane_id() < nearest_whole) == 0) return nearest_whole;
      vendor::pause();
    }
  }
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
