// The pairwise order is that of a Brent-Kung scan, which nests: the items of a lane's pack, the lanes of a warp, a
// warp's steps and the warps' tiles are each scanned alike. One pass totals the tiles, and a second scans them.
#pragma once

#include <tandem/backends/gpu/blocks/warp.hpp>
#include <tandem/backends/gpu/primitives/transform.hpp>
#include <tandem/iterator/constructing_iterator.hpp>
#include <tandem/utility/unfused.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Input, class T, class Op>
class pairwise_tile {
 public:
  using items_type = warp_items<Input, T>;
  static constexpr int capacity = items_type::size;
  static constexpr int width = items_type::width;
  static constexpr int steps = items_type::steps;

  /// Afterwards each item holds the total of the longest block that ends with it.
  __device__ pairwise_tile(const Input& first, index_t number, int size, Op& op)
      : items_(first, number * capacity, size), size_(size), combine_{op} {
    TANDEM_UNROLL
    for (int step = 0; step < steps; ++step) {
      if constexpr (!std::is_pointer_v<Input> || !std::is_same_v<iterator_value_t<Input>, T>) {
        for (slot<T>& item : items_.packs[step]) item = detail::unfused(item, std::is_integral_v<T> ? 0 : blockIdx.y);
      }
      total_blocks(items_.packs[step], count_in(step));
      slot<T>& last = items_.packs[step][width - 1];
      TANDEM_UNROLL
      for (int half = 1; half < warp_lanes; half *= 2) {
        const slot<T> earlier = gpu::warp_shuffle(last, warp_lane() - half);
        if ((warp_lane() + 1) % (2 * half) == 0 && count_in(step) >= width) last = combine_(earlier, last);
      }
      of_step_[step] = gpu::warp_shuffle(last, warp_lanes - 1);
    }
    total_blocks(of_step_, size_ / items_type::step_size);
  }

  /// Of a full tile.
  __device__ const slot<T>& total() const { return of_step_[steps - 1]; }

  /// Calls `visit(offset, count, before, through)` for each of this lane's packs, of which `count` items exist: with
  /// the total before it, and that through each item. `start` is the total before the tile, and `end` that through it.
  template <class Kind, class Visit>
  __device__ void scan(const Kind& kind, bool is_first, const slot<T>& start, const slot<T>& end, Visit visit) {
    const auto following = [&](const slot<T>& before, bool is_nothing) {
      return [&, is_nothing](slot<T> block) {
        if (!is_nothing) return combine_(before, block);
        block.set(kind.open(combine_.op, block.get()));
        return block;
      };
    };
    spread_totals(of_step_, size_ / items_type::step_size, following(start, is_first));
    of_step_[steps - 1] = end;
    TANDEM_UNROLL
    for (int step = 0; step < steps; ++step) {
      const slot<T>& before_step = step == 0 ? start : of_step_[step > 0 ? step - 1 : 0];
      const bool opens = is_first && step == 0;
      slot<T>& last = items_.packs[step][width - 1];
      TANDEM_UNROLL
      for (int half = warp_lanes / 2; half > 0; half /= 2) {
        slot<T> earlier = gpu::warp_shuffle(last, warp_lane() - half);
        if (warp_lane() < half) earlier = before_step;
        if ((warp_lane() + 1) % (2 * half) == half && count_in(step) >= width) {
          last = following(earlier, opens && warp_lane() < half)(last);
        }
      }
      if (warp_lane() == warp_lanes - 1) last = of_step_[step];
      slot<T> before = gpu::warp_shuffle(last, warp_lane() - 1);
      if (warp_lane() == 0) before = before_step;
      spread_totals(items_.packs[step], count_in(step), following(before, opens && warp_lane() == 0));
      visit(items_type::offset_of(step), count_in(step), before, items_.packs[step]);
    }
  }

 private:
  /// How many items there are from this lane's pack of a step on.
  __device__ int count_in(int step) const { return size_ - items_type::offset_of(step); }

  template <int Size>
  __device__ void total_blocks(slot<T> (&values)[Size], [[maybe_unused]] int count) {
    TANDEM_UNROLL
    for (int half = 1; half < Size; half *= 2) {
      TANDEM_UNROLL
      for (int i = 0; i < Size; ++i) {
        if ((i + 1) % (2 * half) == 0 && i < count) values[i] = combine_(values[i - half], values[i]);
      }
    }
  }

  /// Turns the totals of blocks into totals from the very first item, for all values but the last.
  template <int Size, class Follow>
  __device__ void spread_totals(slot<T> (&values)[Size], [[maybe_unused]] int count, [[maybe_unused]] Follow follow) {
    TANDEM_UNROLL
    for (int half = Size / 2; half > 0; half /= 2) {
      if (half - 1 < count) values[half - 1] = follow(values[half - 1]);
      TANDEM_UNROLL
      for (int i = half; i < Size; ++i) {
        if ((i + 1) % (2 * half) == half && i < count) values[i] = combine_(values[i - half], values[i]);
      }
    }
  }

  items_type items_;
  slot<T> of_step_[steps];
  int size_;
  on_slots<T, Op> combine_;
};

struct tile_totals_kernel : warp_kernel<> {
  template <class Input, class Size, class T, class Op>
  __device__ static void run(nothing&, Input& first, Size tiles, Op& op, T* totals) {
    using tile = pairwise_tile<Input, T, Op>;
    gpu::for_warp_share<Size>(0, static_cast<index_t>(tiles), [&](index_t number) {
      const tile own(first, number, tile::capacity, op);
      if (warp_lane() == 0) construct_in_place{}(totals + number, own.total().get());
    });
  }
};

/// Writes the outputs from `skipped` on. `through[t]` is the total through full tile t.
struct scan_tiles_kernel : warp_kernel<> {
  template <class Input, class Size, class Output, class Kind, class Op, class T>
  __device__ static void run(nothing&, Input& first, Size length, Size unwanted, Output& out, Kind& kind, Op& op,
                             const T* through) {
    constexpr int capacity = pairwise_tile<Input, T, Op>::capacity;
    const auto size = static_cast<index_t>(length);
    const auto skipped = static_cast<index_t>(unwanted);
    gpu::for_warp_share<Size>(skipped / capacity, detail::ceil_div(size, capacity),
                              [&](index_t number) { scan_tile(number, first, size, skipped, out, kind, op, through); });
  }

  template <class Input, class Output, class Kind, class Op, class T>
  __device__ static void scan_tile(index_t number, Input& first, index_t size, index_t skipped, Output& out, Kind& kind,
                                   Op& op, const T* through) {
    using tile = pairwise_tile<Input, T, Op>;
    const index_t start = number * tile::capacity;
    const auto count = static_cast<int>(tandem::min<index_t>(size - start, tile::capacity));
    slot<T> before_tile{};
    slot<T> through_tile{};
    if (number > 0) before_tile.set(through[number - 1]);
    if (count == tile::capacity) through_tile.set(through[number]);
    if constexpr (Kind::is_exclusive) {
      if (number == 0) before_tile.set(kind.init);
    }
    const auto write = [&](int offset, int present, const slot<T>& before, const slot<T>* totals) {
      const index_t position = start + offset - skipped;
      items_pack<T, tile::width> results;
      TANDEM_UNROLL
      for (int k = 0; k < tile::width; ++k)
        results.items[k] = !Kind::is_exclusive ? totals[k] : k > 0 ? totals[k - 1] : before;
      if constexpr (std::is_same_v<Output, T*> && std::is_scalar_v<T> && tile::width > 1 &&
                    sizeof(results) <= access_bytes) {
        if (position >= 0 && present >= tile::width &&
            reinterpret_cast<std::uintptr_t>(out + position) % sizeof(results) == 0) {
          return results.store(out + position);
        }
      }
      TANDEM_UNROLL
      for (int k = 0; k < tile::width; ++k) {
        if (position + k >= 0 && k < present) detail::item(out + (position + k)) = results[k];
      }
    };
    tile(first, number, count, op).scan(kind, number == 0, before_tile, through_tile, write);
  }
};

/// Enqueues a scan that leaves out its first `skipped` outputs, and the tiles that only they need.
template <class Input, class Size, class Output, class Kind, class Op>
void enqueue_pairwise(call& call, Input first, Size size, Size skipped, Output out, Kind kind, Op op) {
  using T = typename Kind::value_type;
  constexpr int capacity = pairwise_tile<Input, T, Op>::capacity;
  const auto grid = [](index_t tiles) { return gpu::grid_for<Size>(detail::ceil_div(tiles, warps_per_block)); };
  const Size full = size >> __builtin_ctz(capacity);
  const index_t skipped_tiles = is_on_device<Size> ? 0 : gpu::capacity_of(skipped) / capacity;
  T* through = nullptr;
  if (gpu::capacity_of(full) > 0) {
    through = call.scratch<T>(gpu::capacity_of(full));
    call.launch<tile_totals_kernel>(grid(gpu::capacity_of(full)), first, full, op, through);
    const index_t unwanted = std::max<index_t>(skipped_tiles - 1, 0);
    gpu::enqueue_pairwise(call, through, full, Size{unwanted}, through + unwanted, kind.inclusively(), op);
  }
  call.launch<scan_tiles_kernel>(grid(detail::ceil_div(gpu::capacity_of(size), capacity) - skipped_tiles), first, size,
                                 skipped, out, kind, op, through);
}

struct is_empty {
  device_size size;
  __device__ bool operator()(index_t) const { return static_cast<index_t>(size) == 0; }
};

template <class Input, class Last, class Output, class T, class Op>
Output pairwise_reduce_into(call& call, Input first, Last last, Output out, T init, Op op) {
  auto size = gpu::size_of(first, last);
  if (gpu::capacity_of(size) == 0) return gpu::put(call, out, init);
  gpu::enqueue_pairwise(call, gpu::unwrap(first), size, gpu::size_of(Input(first + 1), last), gpu::unwrap(out),
                        inclusive_from<T>{init}, op);
  if constexpr (is_on_device<decltype(size)>) {
    gpu::transform(call, index_iterator(0), index_iterator(1), out, constant<T>{init}, is_empty{size});
  }
  return out + 1;
}

template <class Input, class T, class Op>
T pairwise_reduce(call& call, Input first, Input last, T init, Op op) {
  const index_t size = last - first;
  if (size == 0) return init;
  return call.fetch<T>([&](T* total) {
    gpu::enqueue_pairwise(call, gpu::unwrap(first), size, size - 1, detail::constructing<T>(total),
                          inclusive_from<T>{init}, op);
  });
}

template <class Input, class Last, class Output, class Kind, class Op>
Output pairwise_scan(call& call, Input first, Last last, Output out, Kind kind, Op op) {
  const auto size = gpu::size_of(first, last);
  if (gpu::capacity_of(size) > 0) gpu::enqueue_pairwise(call, gpu::unwrap(first), size, {}, gpu::unwrap(out), kind, op);
  return out + gpu::capacity_of(size);
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
