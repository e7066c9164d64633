// Our kernel, because the vendors' histograms have no weights, and each has its own rule for an item at an edge.
//
// A value goes to a thread's register, from there to the block's shared memory, and from there to the call's counters.
#pragma once

#include <tandem/backends/common/bins.hpp>
#include <tandem/backends/gpu/blocks/sweep.hpp>
#include <tandem/backends/gpu/primitives/transform.hpp>
#include <tandem/utility/atomic_ref.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// If the counters fit in shared memory, it holds up to one copy of them for each lane, and so for each bank. If not,
/// each slot goes to the first counter that asks for it. That is likely to be one for which many threads would contend.
template <class Counter, class Partial>
class block_counters {
  static constexpr int room = tuning::tile_bytes / sizeof(Partial);
  static constexpr int slot_bits = 31 - __builtin_clz(tuning::tile_bytes / (sizeof(Partial) + sizeof(index_t)));
  static constexpr int slots = 1 << slot_bits;

 public:
  union storage {
    Partial sums[room];
    struct {
      Partial sums[slots];
      index_t owners[slots];
    } of_slots;
  };

  __device__ block_counters(storage& shared, Counter* totals, index_t count) : shared_(shared), totals_(totals) {
    while (copies_ > 0 && count > room / copies_) copies_ /= 2;
    held_ = copies_ > 0 ? static_cast<int>(count) : slots;
    for (int i = thread_id(); i < (copies_ > 0 ? held_ * copies_ : slots); i += tuning::tally_threads)
      shared.sums[i] = 0;
    for (int i = thread_id(); copies_ == 0 && i < slots; i += tuning::tally_threads) shared.of_slots.owners[i] = no_bin;
    __syncthreads();
  }

  /// Adds at once, which is best where atomic operations are native, and never collide in a warp.
  struct direct {
    Partial* own;
    __device__ void operator()(index_t number, Partial value) const {
      add(own[static_cast<int>(number) * warp_lanes], value);
    }
  };

  /// Calls `use(add)` with the best way to add a value to a counter.
  template <class Use>
  __device__ void with_adder(Use use) {
    if constexpr (sizeof(Partial) == 4) {
      direct at_once{shared_.sums + thread_id() % warp_lanes};
      if (copies_ == warp_lanes) return use(at_once);
    }
    use(*this);
  }

  /// A run of values for one counter costs one atomic operation.
  __device__ void operator()(index_t number, Partial value) {
    if (number != run_number_) end_run();
    run_number_ = number;
    run_ = detail::wrapped_sum(run_, value);
  }

  __device__ void add_to_totals() {
    end_run();
    __syncthreads();
    for (int i = thread_id(); i < held_; i += tuning::tally_threads) {
      Partial sum = copies_ > 0 ? 0 : shared_.sums[i];
      // Neighbours start at different copies, which lie in different banks.
      for (int copy = 0; copy < copies_; ++copy) {
        sum = detail::wrapped_sum(sum, shared_.sums[i * copies_ + ((i + copy) & (copies_ - 1))]);
      }
      if (sum != 0) add<Counter>(totals_[copies_ > 0 ? i : shared_.of_slots.owners[i]], sum);
    }
    __syncthreads();
  }

 private:
  template <class T>
  __device__ static void add(T& counter, T value) {
    atomic_ref<T>(counter).fetch_add(value);
  }

  __device__ void end_run() {
    const Partial value = run_;
    run_ = 0;
    if (value == 0) return;
    int place = static_cast<int>(static_cast<unsigned>(run_number_) * copies_ + (thread_id() & (copies_ - 1)));
    if (copies_ == 0) {
      place = static_cast<int>(static_cast<std::uint32_t>(run_number_) * 0x9e3779b1U >> (32 - slot_bits));
      const atomic_ref<index_t> owner(shared_.of_slots.owners[place]);
      index_t found = owner.load();
      if (found == no_bin && owner.compare_exchange_strong(found, run_number_)) found = run_number_;
      if (found != run_number_) return add<Counter>(totals_[run_number_], value);
    }
    add(shared_.sums[place], value);
  }

  storage& shared_;
  Counter* totals_;
  int copies_ = warp_lanes;
  int held_;
  index_t run_number_ = 0;
  Partial run_ = 0;
};

template <class Sums, class Output>
struct write_bin {
  const typename Sums::counter* totals;
  Output out;
  __device__ void operator()(index_t bin) const { detail::item(out + bin) = Sums::result(totals + bin * Sums::width); }
};

template <class Sums, class Counters = block_counters<typename Sums::counter, typename Sums::partial>>
struct tally_kernel : kernel<tuning::tally_threads, nothing, sweep_blocks_per_processor * tuning::tally_threads> {
  /// After about so many items a block passes its partial sums on, before they overflow.
  static constexpr index_t most_held = gpu::limited(index_t{1} << 31);

  /// The last block to finish writes up to so many bins, which spares a launch.
  static constexpr index_t most_written = 8 * tuning::tally_threads;

  struct storage {
    typename Counters::storage counters;
    bool is_last;
  };

  /// One more counter follows the totals.
  template <class Sweep, class Output>
  __device__ static void run(storage& shared, Sweep& range, typename Sums::counter* totals, index_t bins, Output& out,
                             const used_sheet& used) {
    const index_t count = bins * Sums::width;
    using tile = typename Sweep::tile;
    using Item = iterator_value_t<decltype(range.first)>;
    used.erase();
    if (!range.takes_part()) return;
    Sums sums{};
    index_t number = blockIdx.x;
    do {
      Counters counters(shared.counters, totals, count);
      counters.with_adder([&](auto& add) {
        const auto take = [&](Item item) {
          if (item.bin >= 0) sums.take(item, add);
        };
        for (int turn = 0; turn <= most_held / tile::size && number < range.tiles; ++turn, number += range.blocks) {
          tile items(range.first, number * tile::size);
          TANDEM_UNROLL
          for (int k = 0; k < tile::items_per_thread; ++k) take(items.template item_as<Item>(k));
        }
        for (index_t i = range.first_loose_item(); number >= range.tiles && i < range.size; i += range.loose_stride()) {
          take(detail::item_as<Item>(gpu::borrow(range.first, i)));
        }
        sums.flush(add);
      });
      counters.add_to_totals();
    } while (number < range.tiles);
    if (bins > most_written) return;

    __threadfence();
    __syncthreads();
    if (thread_id() == 0)
      shared.is_last = gpu::is_last_to_finish(reinterpret_cast<unsigned*>(totals + count), range.blocks);
    __syncthreads();
    if (!shared.is_last) return;
    for (index_t bin = thread_id(); bin < bins; bin += tuning::tally_threads) write_bin<Sums, Output>{totals, out}(bin);
  }
};

template <class Input, class Last, class Output, class Sums>
Output tally_into(call& call, Input first, Last last, Output out, index_t bins, Sums) {
  const index_t count = detail::counters_of<Sums>(bins);
  auto size = gpu::size_of(first, last);
  const sweep<unwrapped_t<Input>, decltype(size), tuning::tally_threads> range(call, gpu::unwrap(first), size);
  call.with_zeros<typename Sums::counter>(count + 1, [&](typename Sums::counter* totals, used_sheet used) {
    call.launch<tally_kernel<Sums>>(range.blocks, range, totals, bins, gpu::unwrap(out), used);
    if (bins <= tally_kernel<Sums>::most_written) return;
    gpu::for_each_index(call, bins, write_bin<Sums, unwrapped_t<Output>>{totals, gpu::unwrap(out)});
  });
  return out + bins;
}

template <class Input, class Sums, class Result = tally_result_t<Sums>>
Result tally(call& call, Input first, Input last, Sums sums) {
  if (first == last) return Result{};
  return call.fetch<Result>([&](Result* result) { gpu::tally_into(call, first, last, result, 1, sums); });
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
