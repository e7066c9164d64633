// Our kernel takes one launch where the vendors' take two, and gives the operator no padding.
#pragma once

#include <tandem/backends/gpu/blocks/sweep.hpp>
#include <tandem/backends/gpu/blocks/vendor_call.hpp>
#include <tandem/iterator/constructing_iterator.hpp>

#if __has_include(TANDEM_VENDOR_HEADER(reduce.hpp))
#include TANDEM_VENDOR_HEADER(reduce.hpp)
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// A thread's total. An operator has no identity, so it may be empty.
template <class T, class Op>
struct running_total {
  struct storage {
    slot<T> of_wavefront[sweep_threads / warp_lanes];
    bool wavefront_has_items[sweep_threads / warp_lanes];
    bool is_last;
  };

  Op& op;
  storage& shared;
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
    auto& [of_wavefront, wavefront_has_items, is_last] = shared;
    total = gpu::reduce_lanes(total, count_lanes(ballot(has_items)), on_slots<T, Op>{op});
    if (lane_id() == 0) {
      of_wavefront[wavefront_id()] = total;
      wavefront_has_items[wavefront_id()] = has_items;
    }
    __syncthreads();
    if (wavefront_id() != 0) return;
    const bool is_filled = lane_id() < sweep_threads / wavefront_size() && wavefront_has_items[lane_id()];
    const int filled = count_lanes(ballot(is_filled));
    total = gpu::reduce_lanes(of_wavefront[is_filled ? lane_id() : 0], filled, on_slots<T, Op>{op});
  }
};

template <class T, class Op, class Storage = typename running_total<T, Op>::storage>
struct reduce_kernel : kernel<sweep_threads, Storage> {
  template <class Sweep, class Output>
  __device__ static void run(Storage& shared, Sweep& range, T& init, Op& op, slot<T>* of_block, unsigned* finished,
                             Output& out) {
    using tile = typename Sweep::tile;
    if (!range.takes_part()) return;
    running_total<T, Op> sum{op, shared};
    for (index_t number = blockIdx.x; number < range.tiles; number += range.blocks) {
      tile items(range.first, number * tile::size);
      T total = items.template item_as<T>(0);
      TANDEM_UNROLL
      for (int k = 1; k < tile::items_per_thread; ++k) {
        T item = items.template item_as<T>(k);
        total = static_cast<T>(op(total, item));
      }
      sum.add(total);
    }
    for (index_t i = range.first_loose_item(); i < range.size; i += range.loose_stride()) {
      sum.add(detail::item_as<T>(gpu::borrow(range.first, i)));
    }
    sum.join_block();

    if (range.blocks > 1) {
      if (thread_id() == 0) {
        of_block[blockIdx.x] = sum.total;
        shared.is_last = gpu::is_last_to_finish(finished, range.blocks);
      }
      __syncthreads();
      if (!shared.is_last) return;
      sum.has_items = false;
      for (int block = thread_id(); block < range.blocks; block += sweep_threads) sum.add(of_block[block].get());
      sum.join_block();
    }
    if (thread_id() != 0) return;
    // Two branches, because nvcc 13.0 compiles a conditional expression between a wide result and `init` to `init`.
    if (sum.has_items) {
      detail::item(out) = static_cast<T>(op(init, sum.total.get()));
    } else {
      detail::item(out) = init;
    }
  }
};

/// Each wavefront's total must fit in shared memory. If not, it is false, which spares further errors.
template <class T>
constexpr bool check_total_fits() {
  static_assert(sizeof(T) <= 3000, "tandem: a reduction's total may take at most 3000 bytes");
  return sizeof(T) <= 3000;
}

template <class Input, class Size, class Output, class T, class Op>
void own_reduce(call& call, Input first, Size size, Output out, T& init, Op& op) {
  const sweep<Input, Size> range(call, first, size);
  auto* of_block = call.scratch<slot<T>>(range.blocks);
  call.launch<reduce_kernel<T, Op>>(range.blocks, range, init, op, of_block, call.zeros<unsigned>(), out);
}

template <class Input, class Output, class T, class Op>
void vendor_reduce(call& call, Input first, index_t size, Output out, T init, Op op) {
  call.run_vendor([&](void* storage, std::size_t& bytes) {
    return vendor::reduce(storage, bytes, gpu::vendor_input<T>(first), size, gpu::vendor_output<T>(out), init, op,
                          call.stream());
  });
}

template <class Input, class Last, class Output, class T, class Op>
Output reduce_into(call& call, Input first, Last last, Output out, T init, Op op) {
  if constexpr (gpu::check_total_fits<T>()) {
    const auto size = gpu::size_of(first, last);
    gpu::vendors_or_ours<gpu::limited(vendor::most_reduced<T, Op>)>(
        call, size, [&](auto& on) { gpu::vendor_reduce(on, gpu::unwrap(first), size, gpu::unwrap(out), init, op); },
        [&](auto& on) { gpu::own_reduce(on, gpu::unwrap(first), size, gpu::unwrap(out), init, op); });
  }
  return out + 1;
}

template <class Input, class T, class Op>
T reduce(call& call, Input first, Input last, T init, Op op) {
  if constexpr (gpu::check_total_fits<T>()) {
    if (first != last) {
      return call.fetch<T>(
          [&](T* total) { gpu::reduce_into(call, first, last, detail::constructing<T>(total), init, op); });
    }
  }
  return init;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
