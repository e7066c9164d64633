// One launch that reads a range and leaves a single result, which whichever block finishes last writes.
#pragma once

#include <tandem/backends/gpu/blocks/pack.hpp>
#include <tandem/backends/gpu/blocks/wavefront.hpp>
#include <tandem/backends/gpu/runtime/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

inline constexpr int sweep_threads = tuning::large_block_threads;

/// How blocks that all fit on the GPU at once share a range: full tiles in turn, then the loose items in turn.
template <class Input, class Size = index_t, int Threads = sweep_threads>
struct sweep {
  static constexpr int width = gpu::pack_width<Input>();
  using tile = packed_tile<Input, Threads, width, gpu::sweep_packs(sizeof(iterator_value_t<Input>), width)>;

  sweep(call& call, Input input, Size count) : first(input), length(count), processors(call.processors()) {
    // A shorter range may take more blocks, though never more than if all items were loose.
    share(gpu::capacity_of(count), is_on_device<Size>);
  }

  /// Comes first in a kernel. False in a block that the range turns out not to need.
  __device__ bool takes_part() {
    if constexpr (is_on_device<Size>) share(static_cast<index_t>(length), false);
    return !is_on_device<Size> || blockIdx.x < blocks;
  }

  __device__ index_t first_loose_item() const {
    return tiles * tile::size + index_t{blockIdx.x} * Threads + threadIdx.x;
  }
  __device__ index_t loose_stride() const { return blocks * Threads; }

  Input first;
  Size length;
  int processors;
  index_t size = 0;
  index_t tiles = 0;
  index_t blocks = 0;

 private:
  TANDEM_HOST_DEVICE void share(index_t count, bool are_all_loose) {
    size = count;
    tiles = count / tile::size;
    // Too few tiles would leave processors idle.
    if (tiles < processors / 2 || are_all_loose) tiles = 0;
    const index_t jobs = tiles > 0 ? tiles : detail::ceil_div(size, Threads);
    blocks = detail::clamp<index_t>(jobs, 1, index_t{sweep_blocks_per_processor} * processors);
  }
};

/// Called by thread 0 with its block's work done. In the last of `blocks` to call, which then sees what thread 0 of
/// each other block wrote, it is true and leaves `finished` zero again.
__device__ inline bool is_last_to_finish(unsigned* finished, index_t blocks) {
  if (blocks == 1) return true;
  __threadfence();
  const auto others = static_cast<unsigned>(blocks - 1);
  if (atomicInc(finished, others) != others) return false;
  __threadfence();
  return true;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
