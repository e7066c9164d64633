// A kernel of our own, because it takes one launch where the vendors' take two.
#pragma once

#include <tandem/backends/gpu/sweep.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// A thread's total. An operator has no identity, so it may be empty.
template <class T, class Op>
struct running_total {
  Op& op;
  slot<T> total{};
  bool has_items = false;

  __device__ void add(T item) {
    if (has_items) {
      total.set(static_cast<T>(op(total.get(), item)));
    } else {
      total.set(item);
    }
    has_items = true;
  }

  /// Gives thread 0 the block's total. The threads that have items must be its first.
  __device__ void join_block() {
    __shared__ slot<T> of_wavefront[sweep_threads / narrowest_wavefront];
    __shared__ bool wavefront_has_items[sweep_threads / narrowest_wavefront];
    total = gpu::reduce_lanes(total, count_lanes(ballot(has_items)), on_slots<T, Op>{op});
    if (lane_id() == 0) {
      of_wavefront[wavefront_id()] = total;
      wavefront_has_items[wavefront_id()] = has_items;
    }
    __syncthreads();
    if (wavefront_id() != 0) return;
    const bool is_filled = lane_id() < gpu::wavefronts_of(sweep_threads) && wavefront_has_items[lane_id()];
    const int filled = count_lanes(ballot(is_filled));
    total = gpu::reduce_lanes(of_wavefront[is_filled ? lane_id() : 0], filled, on_slots<T, Op>{op});
  }
};

/// Writes a result into uninitialised memory.
template <class T>
struct construct_at {
  T* result;
  __device__ void operator()(const T& value) const { ::new (static_cast<void*>(result)) T(value); }
};

template <class Output>
struct assign_to {
  Output out;
  template <class T>
  __device__ void operator()(const T& value) const {
    detail::item(out) = value;
  }
};

template <class Input, class T, class Op, class Deliver>
TANDEM_KERNEL(sweep_threads, 0)
reduce_kernel(earlier_work earlier, sweep<Input> range, T init, Op op, slot<T>* of_block, unsigned* finished,
              Deliver deliver) {
  earlier.await();
  using tile = typename sweep<Input>::tile;
  running_total<T, Op> sum{op};
  for (index_t number = blockIdx.x; number < range.tiles; number += range.blocks) {
    tile items(range.first + number * tile::size);
    T total = static_cast<T>(items[0]);
    TANDEM_UNROLL
    for (int k = 1; k < tile::items_per_thread; ++k) {
      T item = static_cast<T>(items[k]);
      total = static_cast<T>(op(total, item));
    }
    sum.add(total);
  }
  for (index_t i = range.first_loose_item(); i < range.size; i += range.loose_stride()) {
    sum.add(detail::item_as<T>(range.first + i));
  }
  sum.join_block();

  if (range.blocks > 1) {
    __shared__ bool is_last;
    if (thread_id() == 0) {
      of_block[blockIdx.x] = sum.total;
      is_last = gpu::is_last_to_finish(finished);
    }
    __syncthreads();
    if (!is_last) return;
    sum.has_items = false;
    for (int block = thread_id(); block < range.blocks; block += sweep_threads) sum.add(of_block[block].get());
    sum.join_block();
  }
  if (thread_id() != 0) return;
  // Two calls, because nvcc 13.0 compiles a conditional expression between a wide result and `init` to `init`.
  if (sum.has_items) {
    deliver(static_cast<T>(op(init, sum.total.get())));
  } else {
    deliver(init);
  }
}

template <class Input, class T, class Op, class Deliver>
void enqueue_reduce(call& call, Input first, index_t size, T init, Op op, Deliver deliver) {
  const sweep<Input> range(call, first, size);
  auto* of_block = call.scratch<slot<T>>(range.blocks);
  call.launch(reduce_kernel<Input, T, Op, Deliver>, range.blocks, sweep_threads, range, init, op, of_block,
              call.zeros<unsigned>(), deliver);
}

template <class Input, class T, class Op>
T reduce(call& call, Input first, Input last, T init, Op op) {
  if (first == last) return init;
  return call.fetch<T>(
      [&](T* total) { gpu::enqueue_reduce(call, gpu::unwrap(first), last - first, init, op, construct_at<T>{total}); });
}

template <class Input, class Output, class T, class Op>
Output reduce_into(call& call, Input first, Input last, Output out, T init, Op op) {
  gpu::enqueue_reduce(call, gpu::unwrap(first), last - first, init, op, assign_to<Output>{out});
  return out + 1;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
