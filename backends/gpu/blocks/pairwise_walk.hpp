// A wavefront totals segments in the pairwise order, a window at a time. In a window, each lane has `Width` neighbours
// of one segment, or that segment's last items and its end. The window is either full of one segment's items, or holds
// the ends of all its segments, so no block of the order is ever split between windows unless it is made of whole ones.
#pragma once

#include <tandem/backends/common/options.hpp>
#include <tandem/backends/gpu/blocks/wavefront.hpp>
#include <tandem/utility/unfused.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// A lane's part of a window.
struct lane_part {
  index_t position;  // Of its first item, from the segment's start.
  int rank;          // How many lanes before it have the same segment.
  int count;         // Of its items. Negative in a lane that has neither items nor an end.
};

template <class Kind, class Op, int Width, class T = typename Kind::value_type>
class pairwise_walk {
 public:
  __device__ pairwise_walk(const Kind& kind, Op& op) : kind_(kind), combine_{op} {}

  __device__ static int window() { return Width * wavefront_size(); }

  /// The total of what `add` has been given.
  __device__ const slot<T>& total() const { return before_; }

  /// Adds `read(i)` for each i below `size`, as the items of one segment from `position` on. That is a multiple of a
  /// power of two which is at least `size`.
  template <class Read>
  __device__ void add(index_t position, index_t size, Read read) {
    for (index_t done = 0; done < size; done += window()) {
      const index_t own = done + lane_id() * Width;
      const auto count = static_cast<int>(detail::clamp<index_t>(size - own, -1, Width));
      const bool is_full = size - done >= window();
      const slot<T> at_end = take(
          {position + own, count < 0 ? 0 : lane_id(), count}, is_full, [&](int k) { return read(own + k); }, nothing{});
      if (!is_full) before_ = gpu::shuffle(at_end, static_cast<int>(size - done) / Width);
    }
  }

  /// Takes a window, whose first segment may go on from the last one. Unless `visit` is `nothing`, calls
  /// `visit(k, total before item k)` for the lane's items and its end. Returns the total before that end.
  template <class Read, class Visit>
  __device__ slot<T> take(const lane_part& own, bool is_full, Read read, [[maybe_unused]] Visit visit) {
    // Each item, and then each lane, gets the total of the longest block that ends with it.
    slot<T> items[Width] = {};
    TANDEM_UNROLL
    for (int k = 0; k < Width; ++k) {
      if (k < own.count) items[k].set(detail::unfused(static_cast<T>(read(k)), blockIdx.y));
    }
    TANDEM_UNROLL
    for (int half = 1; half < Width; half *= 2) {
      TANDEM_UNROLL
      for (int k = 0; k < Width; ++k) {
        if ((k + 1) % (2 * half) == 0 && k < own.count) items[k] = combine_(items[k - half], items[k]);
      }
    }
    slot<T> block = items[Width - 1];
    for (int half = 1; half < wavefront_size(); half *= 2) {
      const slot<T> earlier = gpu::shuffle(block, lane_id() - half);
      if (((own.rank + 1) & (2 * half - 1)) == 0 && own.count == Width) block = combine_(earlier, block);
    }

    slot<T> before[Width] = {before_};
    if (is_full) push(gpu::shuffle(block, wavefront_size() - 1), own.position / window());
    if (is_full && !is_given<Visit>) return block;

    // The total before a position is that before the block which ends there, and that block.
    block = gpu::shuffle(block, lane_id() - 1);
    for (int half = wavefront_size() / 2; half > 0; half /= 2) {
      const slot<T> earlier = gpu::shuffle(before[0], lane_id() - half);
      if ((own.rank & (2 * half - 1)) == half)
        before[0] = follow(earlier, block, own.position == index_t{half} * Width);
    }
    slot<T> at_end = before[0];
    TANDEM_UNROLL
    for (int k = 0; k < Width; ++k) {
      if (k > own.count) continue;
      const int start = k & (k - 1);
      if (k > 0) at_end = before[k] = follow(before[start], items[k > 0 ? k - 1 : 0], start == 0 && own.position == 0);
      if constexpr (is_given<Visit>) visit(k, before[k]);
    }
    return at_end;
  }

 private:
  /// The total through a block. Nothing comes `before` one that opens its segment, but for the initial value.
  __device__ slot<T> follow(const slot<T>& before, slot<T> block, bool opens) {
    if (!opens) return combine_(before, block);
    block.set(kind_.open(combine_.op, block.get()));
    return block;
  }

  /// Joins the total of a segment's full window to the blocks of windows that it completes.
  __device__ void push(slot<T> block, index_t number) {
    int level = 0;
    for (; (number >> level & 1) != 0; ++level) {
      block = combine_(gpu::shuffle(open_block_, level), block);
      before_ = gpu::shuffle(before_open_block_, level);
    }
    if (lane_id() == level) {
      open_block_ = block;
      before_open_block_ = before_;
    }
    before_ = follow(before_, block, number >> level == 0);
  }

  const Kind& kind_;
  on_slots<T, Op> combine_;
  slot<T> before_{};             // The total before the next window.
  slot<T> open_block_{};         // In lane k, the total of 2^k windows that await as many more,
  slot<T> before_open_block_{};  // and the total before them.
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
