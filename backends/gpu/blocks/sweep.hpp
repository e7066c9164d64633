// One launch that reads a range and leaves a single result, which whichever block finishes last writes.
#pragma once

#include <tandem/backends/gpu/blocks/pack.hpp>
#include <tandem/backends/gpu/blocks/wavefront.hpp>
#include <tandem/backends/gpu/runtime/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

inline constexpr int sweep_threads = tuning::large_block_threads;

/// How blocks that all fit on the GPU at once share a range: full tiles in turn, then the loose items in turn.
template <class Input>
struct sweep {
  static constexpr int width = gpu::pack_width<Input>();
  using tile = packed_tile<Input, sweep_threads, width, gpu::sweep_packs(sizeof(iterator_value_t<Input>), width)>;

  sweep(call& call, Input input, index_t count) : first(input), size(count), tiles(count / tile::size) {
    // Too few tiles would leave processors idle.
    if (tiles < call.processors() / 2) tiles = 0;
    const index_t jobs = tiles > 0 ? tiles : detail::ceil_div(size, sweep_threads);
    blocks = detail::clamp<index_t>(jobs, 1, index_t{sweep_blocks_per_processor} * call.processors());
  }

  __device__ index_t first_loose_item() const {
    return tiles * tile::size + index_t{blockIdx.x} * sweep_threads + threadIdx.x;
  }
  __device__ index_t loose_stride() const { return blocks * sweep_threads; }

  Input first;
  index_t size;
  index_t tiles;
  index_t blocks;
};

/// Called by thread 0 with its block's work done. In the last block to call, which then sees what thread 0 of each
/// other block wrote, it is true and leaves `finished` zero again.
__device__ inline bool is_last_to_finish(unsigned* finished) {
  if (gridDim.x == 1) return true;
  __threadfence();
  if (atomicInc(finished, gridDim.x - 1) != gridDim.x - 1) return false;
  __threadfence();
  return true;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
