// Elementwise kernels. They are our own to keep the vendors' libraries out of the light headers.
#pragma once

#include <tandem/backends/gpu/blocks/pack.hpp>
#include <tandem/backends/gpu/runtime/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// HIP counts a grid's threads in 32 bits.
inline constexpr index_t most_blocks = gpu::limited(index_t{1} << 30) / tuning::block_threads;

struct for_each_kernel : kernel<> {
  template <class Input, class Size, class Function>
  __device__ static void run(nothing&, Input& first, Size length, Function& function) {
    const auto size = static_cast<index_t>(length);
    for (index_t i = index_t{blockIdx.x} * threads + threadIdx.x; i < size; i += index_t{gridDim.x} * threads) {
      auto position = gpu::borrow(first, i);
      auto&& item = detail::item(position);
      static_cast<void>(function(item));
    }
  }
};

template <class Input, class Last, class Function>
Input for_each(call& call, Input first, Last last, Function function) {
  auto length = gpu::size_of(first, last);
  const index_t size = gpu::capacity_of(length);
  if (size == 0) return first;
  // Once every processor is busy, starting a block costs more than looping in one.
  const index_t blocks = detail::ceil_div(size, tuning::block_threads);
  const index_t busy =
      std::max(blocks / 4, detail::clamp(blocks / 2, tuning::resident_blocks, 4 * tuning::resident_blocks));
  const index_t grid = gpu::grid_for<decltype(length)>(std::min({blocks, busy, most_blocks}));
  call.launch<for_each_kernel>(grid, gpu::unwrap(first), length, function);
  return first + size;
}

/// Enqueues `function(i)` for each i below `count`.
template <class Size, class Function>
void for_each_index(call& call, Size count, Function function) {
  gpu::for_each(call, index_iterator(0), gpu::end_of(index_iterator(0), count), function);
}

/// Whether a result may wait in a register once its argument is gone: numbers, or an item just as the output stores it.
template <class Result, class Output>
inline constexpr bool can_wait = std::is_arithmetic_v<Result> || (std::is_same_v<Result, iterator_value_t<Output>> &&
                                                                  std::is_trivially_copyable_v<Result>);
template <class... Ts, class Output>
inline constexpr bool can_wait<tuple<Ts...>, Output> = std::is_trivially_copyable_v<tuple<Ts...>> &&
                                                       ((... && std::is_arithmetic_v<Ts>) ||
                                                        std::is_same_v<tuple<Ts...>, iterator_value_t<Output>>);

template <class Input, class Output, class Op, class Predicate>
struct transformation {
  /// Packs need functors that take copies, and an output whose items are written whole.
  static constexpr bool is_packed = std::is_same_v<Predicate, always> && std::is_pointer_v<Output> &&
                                    std::is_scalar_v<iterator_value_t<Output>> &&
                                    (accepts_copies<Op> || widest_item<Input> == 0) && !may_read_by_index<Op, Input>;
  static constexpr int width = is_packed ? gpu::pack_width<Input, Output>() : 1;
  static constexpr int steps = gpu::transform_packs(sizeof(iterator_value_t<Input>), width);
  using tile = packed_tile<Input, tuning::block_threads, width, steps>;
  static constexpr index_t least_tiles = may_read_by_index<Op, Input> ? least_tiles_by_index : least_transform_tiles;

  Input first;
  Output out;
  Op op;
  Predicate keep;

  __device__ void apply_to_item(index_t i) {
    auto position = gpu::borrow(first, i);
    auto&& item = detail::item(position);
    if (keep(item)) detail::item(out + i) = op(item);
  }

  __device__ void apply_to_tile(index_t start) {
    using result = result_t<Op, item_t<Input>&>;
    if constexpr (width > 1) {
      apply_to_pack(tile(first, start), out + start);
    } else if constexpr (can_wait<result, Output> && sizeof(result) <= 32) {
      apply_then_store<result>(tile(first, start), out + start);
    } else {
      for (int k = 0; k < steps; ++k) apply_to_item(start + tile::offset_of(k));
    }
  }

  __device__ void apply_to_pack(tile items, Output to) {
    items_pack<iterator_value_t<Output>, width> results;
    TANDEM_UNROLL
    for (int k = 0; k < width; ++k) items.with_item(k, [&](auto& item) { results[k] = op(item); });
    results.store(to + tile::offset_of(0));
  }

  /// The output may be the input, so a store would hold back every later load.
  template <class Result>
  __device__ void apply_then_store(tile items, Output to) {
    bool is_kept[steps];
    slot<Result> results[steps] = {};
    TANDEM_UNROLL
    for (int k = 0; k < steps; ++k) {
      if constexpr (std::is_same_v<Predicate, always>) {
        is_kept[k] = true;
      } else {
        is_kept[k] = items.with_item(k, [&](auto& item) { return static_cast<bool>(keep(item)); });
      }
    }
    TANDEM_UNROLL
    for (int k = 0; k < steps; ++k) {
      if (is_kept[k]) items.with_item(k, [&](auto& item) { results[k].set(op(item)); });
    }
    TANDEM_UNROLL
    for (int k = 0; k < steps; ++k) {
      if (is_kept[k]) detail::item(to + tile::offset_of(k)) = results[k].get();
    }
  }
};

/// A block's jobs. The first are the full tiles, which start at `head`. Each later one gives its threads an item
/// outside them.
struct transform_jobs {
  index_t size;
  index_t head;
  index_t tiles;
  index_t count;

  TANDEM_HOST_DEVICE transform_jobs(index_t items, index_t unaligned, int tile_size, index_t least_tiles)
      : size(items), head(unaligned), tiles((size - head) / tile_size) {
    if (tiles < least_tiles) tiles = 0;
    count = tiles + detail::ceil_div(size - tiles * tile_size, tuning::block_threads);
  }

  template <class Work>
  __device__ void run(Work& work, index_t job) const {
    if (job < tiles) return work.apply_to_tile(head + job * Work::tile::size);
    const index_t loose = (job - tiles) * tuning::block_threads + threadIdx.x;
    const index_t i = loose < head ? loose : loose + tiles * Work::tile::size;
    if (i < size) work.apply_to_item(i);
  }
};

struct transform_kernel : kernel<> {
  template <class Work>
  __device__ static void run(nothing&, Work& work, const transform_jobs& jobs, index_t first_job) {
    jobs.run(work, first_job + blockIdx.x);
  }

  template <class Work, class Size>
  __device__ static void run(nothing&, Work& work, Size size, index_t head) {
    const transform_jobs jobs(static_cast<index_t>(size), head, Work::tile::size, Work::least_tiles);
    for (index_t job = blockIdx.x; job < jobs.count; job += gridDim.x) jobs.run(work, job);
  }
};

template <class Input, class Last, class Output, class Op, class Predicate>
Output transform(call& call, Input first, Last last, Output out, Op op, Predicate keep) {
  auto length = gpu::size_of(first, last);
  const index_t size = gpu::capacity_of(length);
  if (size == 0) return out;
  using work_type = transformation<unwrapped_t<Input>, unwrapped_t<Output>, Op, Predicate>;
  const work_type work{gpu::unwrap(first), gpu::unwrap(out), op, keep};
  index_t head = 0;
  if constexpr (work_type::width > 1) {
    head = static_cast<index_t>(-(reinterpret_cast<std::uintptr_t>(work.out) / sizeof(*work.out)) % work_type::width);
  }
  const transform_jobs jobs(size, head, work_type::tile::size, work_type::least_tiles);
  if constexpr (is_on_device<decltype(length)>) {
    call.launch<transform_kernel>(gpu::grid_for<device_size>(jobs.count), work, length, head);
  } else if constexpr (may_read_by_index<Op, unwrapped_t<Input>>) {
    const index_t blocks = jobs.tiles == 0 ? gpu::blocks_sharing(jobs.count) : jobs.count;
    call.launch<transform_kernel>(std::min(blocks, most_blocks), work, length, head);
  } else {
    for (index_t job = 0; job < jobs.count; job += most_blocks) {
      call.launch<transform_kernel>(std::min(jobs.count - job, most_blocks), work, jobs, job);
    }
  }
  return out + size;
}

/// Enqueues a copy of `size` items.
template <class Input, class Size, class Output>
void copy_items(call& call, Input first, Size size, Output out) {
  gpu::transform(call, first, gpu::end_of(first, size), out, pass_through{}, always{});
}

/// Enqueues writing a value that the host knows, and returns its end.
template <class Output, class T>
Output put(call& call, Output out, T value) {
  return gpu::transform(call, index_iterator(0), index_iterator(1), out, constant<T>{value}, always{});
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
