// Passes a running total from tile to tile within one launch (Merrill and Garland's decoupled look-back).
#pragma once

#include <tandem/backends/common/options.hpp>
#include <tandem/backends/gpu/blocks/wavefront.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// What a range of items hands on: how many runs begin in it, and the total of the last of them, or of the whole
/// range if none does. A selection has no totals, and counts its items as heads.
template <class T, class Count = index_t>
struct carry {
  Count heads;
  slot<T> total;
};

template <class T, class Count>
__device__ carry<T, Count> shuffle(const carry<T, Count>& held, int lane) {
  return {gpu::shuffle(held.heads, lane), is_given<T> ? gpu::shuffle(held.total, lane) : held.total};
}

template <class T, class Op>
struct join_carries {
  Op& op;
  template <class Count, class LaterCount>
  __device__ carry<T, Count> operator()(const carry<T, Count>& earlier, carry<T, LaterCount> later) const {
    if constexpr (is_given<T>) {
      if (later.heads == 0) later.total = on_slots<T, Op>{op}(earlier.total, later.total);
    }
    return {earlier.heads + later.heads, later.total};
  }
};

/// How much a tile has published: its own carry, or that of all items up to its end.
enum class progress : unsigned char { none, own, whole };

/// A tile's published carry. Each word holds the progress in its top two bits, so a reader that finds the same in all
/// of them has a whole value, and no fence is needed. Below those are the heads, and then 32 bits of the total.
/// Without `CountsHeads`, only whether there is a head is kept. States do not share a cache sector, whose writers and
/// pollers would hold each other up.
template <class T, bool CountsHeads>
class alignas(32) tile_state {
  static constexpr int total_bits = is_given<T> ? 32 : 0;
  static constexpr int heads_bits = 62 - total_bits;
  static constexpr int heads_words = CountsHeads && is_given<T> ? 2 : 1;
  static constexpr int word_count = std::max<int>((sizeof(T) + 3) / 4, heads_words);
  static constexpr std::uint64_t heads_mask = (std::uint64_t{1} << heads_bits) - 1;

 public:
  __device__ void clear() {
    for (int i = 0; i < word_count; ++i) words_[i] = 0;
  }

  __device__ void publish(const carry<T>& value, progress reached) {
    std::uint32_t pieces[word_count] = {};
    if constexpr (is_given<T>) __builtin_memcpy(pieces, &value.total, sizeof(T));
    std::uint64_t heads = CountsHeads ? value.heads : value.heads != 0;
    for (int i = 0; i < word_count; ++i, heads >>= heads_bits) {
      words_[i] = static_cast<std::uint64_t>(reached) << 62 | (heads & heads_mask) << total_bits | pieces[i];
    }
  }

  __device__ progress read(carry<T>& value) const {
    std::uint32_t pieces[word_count];
    std::uint64_t agreed = ~std::uint64_t{0};
    value.heads = 0;
    for (int i = 0; i < word_count; ++i) {
      const std::uint64_t word = words_[i];
      pieces[i] = static_cast<std::uint32_t>(word);
      if (i < heads_words) value.heads |= static_cast<index_t>((word >> total_bits & heads_mask) << i * heads_bits);
      agreed &= word;  // `own` and `whole` share no bit.
    }
    if constexpr (is_given<T>) __builtin_memcpy(&value.total, pieces, sizeof(T));
    return static_cast<progress>(agreed >> 62);
  }

 private:
  volatile std::uint64_t words_[word_count];
};

/// The states of all tiles of a launch. The first item of all must be a head, unless there are no totals.
template <class T, bool CountsHeads>
struct look_back {
  using state = tile_state<T, CountsHeads>;
  using carry_type = carry<T>;
  state* states;
  // In the block's shared memory: each wavefront's own carry, and that before it.
  carry<T>* of_wavefront = nullptr;
  carry<T>* into_wavefront = nullptr;

  /// The carry of all items before this wavefront's. The whole block calls it, each wavefront with its `own` carry;
  /// only the first `wavefronts` have items.
  template <class Join>
  __device__ carry<T> before_wavefront(index_t tile, const carry<T, int>& own, int wavefronts, Join join) const {
    if (lane_id() == 0) of_wavefront[wavefront_id()] = {own.heads, own.total};
    __syncthreads();
    if (wavefront_id() == 0) {
      const carry<T>& mine = of_wavefront[lane_id() < wavefronts ? lane_id() : 0];
      const auto through = gpu::scan_lanes(carry<T, int>{static_cast<int>(mine.heads), mine.total}, wavefronts, join);
      const auto all = gpu::shuffle(through, wavefronts - 1);
      const carry<T> before = before_tile(tile, {all.heads, all.total}, join);
      if (lane_id() == 0) into_wavefront[0] = before;
      if (lane_id() + 1 < wavefronts) into_wavefront[lane_id() + 1] = join(before, through);
    }
    __syncthreads();
    return into_wavefront[wavefront_id()];
  }

 private:
  /// One wavefront publishes the tile's carry, and joins those of earlier tiles back to one that is whole.
  template <class Join>
  __device__ carry<T> before_tile(index_t tile, const carry<T>& own, Join join) const {
    // Where heads are not counted, nothing before a head matters to later tiles.
    const bool is_whole = tile == 0 || (!CountsHeads && own.heads != 0);
    if (lane_id() == 0 && gridDim.x > 1) states[tile].publish(own, is_whole ? progress::whole : progress::own);
    if (tile == 0) return {};

    const carry<T> before = join_by_windows(tile, join);
    if (lane_id() == 0 && !is_whole) states[tile].publish(join(before, own), progress::whole);
    return gpu::shuffle(before, 0);
  }

  /// Gives lane 0 the carry before a tile.
  template <class Join>
  __device__ carry<T> join_by_windows(index_t tile, Join join) const {
    carry<T> before{};
    for (index_t end = tile;; end -= wavefront_size()) {
      carry<T> seen{};
      const int nearest_whole = await_window(end, seen);
      const bool is_complete = nearest_whole < wavefront_size();
      const int count = is_complete ? nearest_whole + 1 : wavefront_size();
      seen = gpu::reduce_lanes(gpu::shuffle(seen, count - 1 - lane_id()), count, join);
      if (lane_id() == 0) before = end == tile ? seen : join(seen, before);
      if (is_complete) return before;
    }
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
