// Teams of 32 lanes: a wavefront, or half of a wide one. A kernel written for teams has one shape on every GPU.
#pragma once

#include <tandem/backends/gpu/blocks/pack.hpp>
#include <tandem/backends/gpu/blocks/wavefront.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

inline constexpr int team_lanes = narrowest_wavefront;
inline constexpr int teams_per_block = 2;
inline constexpr int team_block_threads = teams_per_block * team_lanes;

__device__ inline int team_lane() { return thread_id() % team_lanes; }
__device__ inline index_t team_number() { return index_t{blockIdx.x} * teams_per_block + thread_id() / team_lanes; }

__device__ inline std::uint32_t team_ballot(bool vote) {
  return static_cast<std::uint32_t>(ballot(vote) >> (lane_id() & team_lanes));
}

/// What the team's `lane`, modulo its size, holds.
template <class Plain>
__device__ Plain team_shuffle(const Plain& plain, int lane) {
  return gpu::shuffle(plain, (lane_id() & team_lanes) + (lane & (team_lanes - 1)));
}

/// The sum of this lane's count and those of the lanes before it.
__device__ inline int team_sum_through(int count) {
  TANDEM_UNROLL
  for (int distance = 1; distance < team_lanes; distance *= 2) {
    const int earlier = gpu::team_shuffle(count, team_lane() - distance);
    if (distance <= team_lane()) count += earlier;
  }
  return count;
}

constexpr int floor_power_of_two(std::size_t number) {
  return number < 2 ? 1 : 2 * gpu::floor_power_of_two(number / 2);
}

/// A team's items, converted to T, with about 16 registers for each lane. In each step the lanes take `width`
/// neighbours in turn. Both counts are powers of two.
template <class Input, class T>
struct team_items {
  static constexpr int fitting = gpu::floor_power_of_two(16 / ((sizeof(T) + 3) / 4));
  static constexpr int width = std::min(gpu::pack_width<Input>(), fitting);
  static constexpr int steps = std::min(fitting / width, 8);
  static constexpr int step_size = team_lanes * width;
  static constexpr int size = steps * step_size;

  slot<T> packs[steps][width] = {};

  /// Loads as many of the `available` items from `first[start]` on as fit, but for this lane's item i if bit i of
  /// `skipped` is set.
  __device__ team_items(const Input& first, index_t start, int available, std::uint32_t skipped = 0) {
    if (available <= 0) return;
    const Input mine = first + (start + offset_of(0));
    if (available >= size && skipped == 0) {
      pack<Input, width> loaded[steps];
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
  __device__ static int offset_of(int step) { return step * step_size + team_lane() * width; }
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
