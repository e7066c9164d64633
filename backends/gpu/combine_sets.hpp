// The set operations, which neither vendor has, in one pass. Tiles and threads take equal stretches of the walk along
// both ranges.
#pragma once

#include <tandem/backends/gpu/compact.hpp>
#include <tandem/backends/sequential/sorted_pair.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// A tile's items of two ranges in shared memory. It may have one more than its capacity, to keep a pair together.
template <class Tile, class L, class R>
class staged_pair {
 public:
  template <class Input, class T>
  __device__ static T* load(const Input& from, int size, slot<T>* to) {
    slot<T> items[Tile::items_per_thread + 1] = {};
    TANDEM_UNROLL
    for (int k = 0, i = thread_id(); k <= Tile::items_per_thread; ++k, i += Tile::threads) {
      if (i < size) items[k].set(detail::item_as<T>(from + i));
    }
    TANDEM_UNROLL
    for (int k = 0, i = thread_id(); k <= Tile::items_per_thread; ++k, i += Tile::threads) {
      if (i < size) to[i] = items[k];
    }
    return &to->get();
  }

  /// The whole block calls it.
  template <class Left, class Right, class Compare>
  __device__ sorted_pair<L*, R*, Compare, int> hold(const sorted_pair<Left, Right, Compare, int>& both) {
    L* const left = load(both.left, both.left_size, lefts_);
    R* const right =
        load(both.right, both.right_size, rights_ + (both.left_size * sizeof(L) + sizeof(R) - 1) / sizeof(R));
    __syncthreads();
    return {left, both.left_size, right, both.right_size, both.comp};
  }

 private:
  union {
    slot<L> lefts_[Tile::capacity + 1];
    slot<R> rights_[(Tile::capacity + 1) * std::max(sizeof(L), sizeof(R)) / sizeof(R) + 2];
  };
};

template <class Left, class Right, class Output, class Compare, class Keeps, class Count>
struct set_pass {
  using L = iterator_value_t<Left>;
  using R = iterator_value_t<Right>;
  static constexpr int widest = static_cast<int>(std::max(sizeof(L), sizeof(R)));
  /// Other items are compared where they are.
  static constexpr bool is_staged =
      widest <= 32 && std::is_trivially_copy_constructible_v<L> && std::is_trivially_copy_constructible_v<R>;
  static constexpr int steps = (detail::clamp(120 / widest, 3, 15) - 1) | 1;  // Odd, to avoid bank conflicts.
  using tile = gpu::tile<256, steps>;
  using chain = counting_chain;

  sorted_pair<Left, Right, Compare> whole;
  Output out;
  Count count;
  cut<>* cuts;  // Where each tile begins.

  __device__ void prepare(index_t number) { cuts[number] = whole.set_cut(number * tile::capacity); }

  __device__ void process(const tile& here, const chain& earlier) {
    const cut<> begin = here.number == 0 ? cut<>{0, 0} : cuts[here.number];
    const cut<> end = here.is_last ? cut<>{whole.left_size, whole.right_size} : cuts[here.number + 1];
    // Ranges that are not sorted could give cuts that cross.
    const auto lefts = static_cast<int>(detail::clamp<index_t>(end.left - begin.left, 0, tile::capacity + 1));
    const auto rights =
        static_cast<int>(detail::clamp<index_t>(end.right - begin.right, 0, tile::capacity + 1 - lefts));
    const sorted_pair<Left, Right, Compare, int> both{whole.left + begin.left, lefts, whole.right + begin.right, rights,
                                                      whole.comp};
    const auto extra = static_cast<int>(here.start() - begin.left - begin.right);
    if constexpr (is_staged) {
      __shared__ staged_pair<tile, L, R> stage;
      combine(here, earlier, stage.hold(both), extra);
    } else {
      combine(here, earlier, both, extra);
    }
  }

  /// `extra` is 1 if the tile begins with a pair whose first item would be the previous tile's last.
  template <class Pair>
  __device__ void combine(const tile& here, const chain& earlier, Pair both, int extra) {
    int sources[steps];
    const std::uint32_t kept = walk(both, thread_id() * steps + extra, sources);

    // Each wavefront lists what it keeps, so that its writes are consecutive.
    __shared__ std::uint16_t lists[tile::capacity];
    std::uint16_t* const list = lists + tile::stretch_start();
    const int through = gpu::scan_lanes(static_cast<int>(__popc(kept)), wavefront_size(), plus<int>{});
    int rank = through - static_cast<int>(__popc(kept));
    TANDEM_UNROLL
    for (int k = 0; k < steps; ++k) {
      if ((kept >> k & 1) != 0) list[rank++] = static_cast<std::uint16_t>(sources[k]);
    }
    const int own = gpu::shuffle(through, wavefront_size() - 1);
    const index_t before = gpu::count_kept(here, earlier, own, count);
    for (int i = lane_id(); i < own; i += wavefront_size()) {
      const int source = list[i];
      if (!Keeps::right_only || source < both.left_size) {
        detail::item(out + (before + i)) = detail::item(both.left + source);
      } else if constexpr (Keeps::right_only) {
        detail::item(out + (before + i)) = detail::item(both.right + (source - both.left_size));
      }
    }
  }

  /// Takes this thread's steps. Bit k of the result tells that step k keeps `sources[k]`, an item's position in the
  /// left range followed by the right.
  template <class Pair>
  __device__ static std::uint32_t walk(Pair& both, int start, int (&sources)[steps]) {
    const int size = both.left_size + both.right_size;
    const int stop = tandem::min(start + steps, size);
    cut<int> at = both.set_cut(tandem::min(start, size));
    std::uint32_t kept = 0;
    TANDEM_UNROLL
    for (int k = 0; k < steps; ++k) {
      bool takes_left = at.left < both.left_size;
      bool takes_right = at.right < both.right_size;
      if (takes_left && takes_right) {
        auto&& a = detail::item(both.left + at.left);
        auto&& b = detail::item(both.right + at.right);
        takes_left = !both.comp(b, a);
        takes_right = !both.comp(a, b);
      }
      sources[k] = takes_left ? at.left : both.left_size + at.right;
      at = {at.left + (takes_left ? 1 : 0), at.right + (takes_right ? 1 : 0)};
      const bool is_wanted =
          takes_left ? (takes_right ? Keeps::matched : Keeps::left_only) : takes_right && Keeps::right_only;
      if (is_wanted && at.left + at.right <= stop) kept |= 1U << k;
    }
    return kept;
  }
};

template <class Left, class Right, class Output, class Compare, class Keeps, class Count>
void enqueue_combine_sets(call& call, Left left, index_t left_size, Right right, index_t right_size, Output out,
                          Compare comp, Keeps, Count count) {
  using pass = set_pass<Left, Right, Output, Compare, Keeps, Count>;
  const index_t size = left_size + right_size;
  auto* cuts = call.scratch<cut<>>(detail::ceil_div(size, pass::tile::capacity));
  gpu::run_tiles(call, pass{{left, left_size, right, right_size, comp}, out, count, cuts}, size);
}

template <class Left, class Right, class Output, class Compare, class Keeps>
Output combine_sets(call& call, Left left, Left left_last, Right right, Right right_last, Output out, Compare comp,
                    Keeps keeps) {
  if (left == left_last && right == right_last) return out;
  return out + call.fetch<index_t>([&](index_t* count) {
    gpu::enqueue_combine_sets(call, gpu::unwrap(left), left_last - left, gpu::unwrap(right), right_last - right,
                              gpu::unwrap(out), comp, keeps, count);
  });
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
