// A kernel of our own, because the vendors have none that stops early in one pass.
#pragma once

#include <tandem/backends/gpu/sweep.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

struct find_counters {
  unsigned long long items_from_hit;  // From the earliest hit so far to the end, so that zero means no hit.
  unsigned finished;
};

/// Reports the block's earliest hit, and tells whether to stop: after a hit here, or at one before `start`.
/// `offset` is this thread's hit, counted from `start`, if `is_hit`.
__device__ inline bool report_hits(bool is_hit, unsigned offset, index_t items_from_start, find_counters* counters,
                                   unsigned long long known) {
  __shared__ unsigned earliest;
  if (!__syncthreads_or(is_hit || known > static_cast<unsigned long long>(items_from_start))) return false;
  if (thread_id() == 0) earliest = ~0U;
  __syncthreads();
  if (is_hit) atomicMin(&earliest, offset);
  __syncthreads();
  if (thread_id() == 0 && earliest != ~0U) {
    atomicMax(&counters->items_from_hit, static_cast<unsigned long long>(items_from_start - earliest));
  }
  return true;
}

template <class Input, class Predicate, class Output>
__global__ __launch_bounds__(sweep_threads) void find_kernel(sweep<Input> range, Predicate pred,
                                                             find_counters* counters, Output position) {
  using tile = typename sweep<Input>::tile;
  const volatile unsigned long long& best = counters->items_from_hit;
  bool is_done = false;
  for (index_t number = blockIdx.x; number < range.tiles && !is_done; number += range.blocks) {
    const unsigned long long known = thread_id() == 0 ? best : 0;
    tile items(range.first + number * tile::size);
    int hit = -1;
    TANDEM_UNROLL
    for (int k = tile::items_per_thread - 1; k >= 0; --k) {
      auto&& item = items[k];
      if (pred(item)) hit = tile::offset_of(k);
    }
    is_done = gpu::report_hits(hit >= 0, hit, range.size - number * tile::size, counters, known);
  }
  for (index_t i = range.first_loose_item(); i - thread_id() < range.size && !is_done; i += range.loose_stride()) {
    bool is_hit = false;
    if (i < range.size) {
      auto&& item = detail::item(range.first + i);
      is_hit = static_cast<bool>(pred(item));
    }
    is_done = gpu::report_hits(is_hit, threadIdx.x, range.size - (i - thread_id()), counters, 0);
  }
  if (thread_id() == 0 && gpu::is_last_to_finish(&counters->finished)) {
    detail::item(position) = range.size - static_cast<index_t>(atomicExch(&counters->items_from_hit, 0ULL));
  }
}

template <class Input, class Predicate, class Output>
void enqueue_find(call& call, Input first, index_t size, Predicate pred, Output position) {
  const sweep<Input> range(call, first, size);
  call.launch(find_kernel<Input, Predicate, Output>, range.blocks, sweep_threads, range, pred,
              call.zeros<find_counters>(), position);
}

template <class Input, class Predicate>
Input find(call& call, Input first, Input last, Predicate pred) {
  if (first == last) return last;
  return first + call.fetch<index_t>([&](index_t* position) {
    gpu::enqueue_find(call, gpu::unwrap(first), last - first, pred, position);
  });
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
