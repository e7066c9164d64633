// Warps of 32 lanes: a wavefront, or half of a wide one. A kernel written for warps has one shape on every GPU.
#pragma once

#include <tandem/backends/gpu/blocks/pack.hpp>
#include <tandem/backends/gpu/blocks/wavefront.hpp>
#include <tandem/backends/gpu/runtime/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Storage = nothing, int Resident = 0>
using warp_kernel = kernel<warps_per_block * warp_lanes, Storage, Resident>;

__device__ inline int warp_lane() { return thread_id() % warp_lanes; }
__device__ inline index_t warp_number() { return index_t{blockIdx.x} * warps_per_block + thread_id() / warp_lanes; }

/// Calls `work(number)` for this warp's share of the numbers from `first` up to `last`, on a grid from `grid_for`.
template <class Size, class Work>
__device__ void for_warp_share(index_t first, index_t last, Work work) {
  for (index_t number = first + warp_number(); number < last; number += index_t{gridDim.x} * warps_per_block) {
    work(number);
    if (!is_on_device<Size>) return;
  }
}

__device__ inline std::uint32_t warp_ballot(bool vote) {
  return static_cast<std::uint32_t>(ballot(vote) >> (lane_id() & warp_lanes));
}

/// What the warp's `lane`, modulo its size, holds.
template <class Plain>
__device__ Plain warp_shuffle(const Plain& plain, int lane) {
  return gpu::shuffle(plain, (lane_id() & warp_lanes) + (lane & (warp_lanes - 1)));
}

/// The sum of this lane's count and those of the lanes before it.
__device__ inline int warp_sum_through(int count) {
  TANDEM_UNROLL
  for (int distance = 1; distance < warp_lanes; distance *= 2) {
    const int earlier = gpu::warp_shuffle(count, warp_lane() - distance);
    if (distance <= warp_lane()) count += earlier;
  }
  return count;
}

/// A warp's items, converted to T, with about 16 registers for each lane. In each step the lanes take `width`
/// neighbours in turn. Both counts are powers of two.
template <class Input, class T>
struct warp_items {
  static constexpr int fitting = gpu::lane_items(sizeof(T));
  static constexpr int width = std::min(gpu::pack_width<Input>(), fitting);
  static constexpr int steps = std::min(fitting / width, 8);
  static constexpr int step_size = warp_lanes * width;
  static constexpr int size = steps * step_size;

  slot<T> packs[steps][width] = {};

  /// Loads as many of the `available` items from `first[start]` on as fit, but for this lane's item i if bit i of
  /// `skipped` is set.
  __device__ warp_items(const Input& first, index_t start, int available, std::uint32_t skipped = 0) {
    if (available <= 0) return;
    const auto mine = gpu::borrow(first, start + offset_of(0));
    if (available >= size && skipped == 0) {
      pack<borrowed_t<Input>, width> loaded[steps];
      TANDEM_UNROLL
      for (int step = 0; step < steps; ++step) loaded[step].load(mine + step * step_size);
      TANDEM_UNROLL
      for (int i = 0; i < steps * width; ++i) {
        packs[i / width][i % width].set(gpu::packed_as<T>(loaded[i / width], mine + i / width * step_size, i % width));
      }
    } else {
      TANDEM_UNROLL
      for (int i = 0; i < steps * width; ++i) {
        const int offset = i / width * step_size + i % width;
        if (offset_of(0) + offset >= available || (skipped >> i & 1) != 0) continue;
        packs[i / width][i % width].set(detail::item_as<T>(mine + offset));
      }
    }
  }

  /// Where this lane's pack of a step begins.
  __device__ static int offset_of(int step) { return step * step_size + warp_lane() * width; }
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
