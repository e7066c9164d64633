// Shares merges out among blocks: one kernel cuts each merge into chunks, and another merges each chunk.
//
// The vendors' merges lose and repeat items if the comparator is no order, as `a < b` is not on NaN. CUB's merge is
// also documented as unstable, and before CCCL 3.1 its merge sort races on sm_90.
#pragma once

#include <tandem/backends/gpu/blocks/block_sort.hpp>
#include <tandem/backends/gpu/runtime/call.hpp>
#include <tandem/backends/sequential/sorted_pair.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// How many rounds of merges join this many chunks.
TANDEM_HOST_DEVICE inline int rounds_to_join(index_t chunks) {
  return chunks > 1 ? 64 - __builtin_clzll(chunks - 1) : 0;
}

/// The outputs of one merge from `number * Capacity` on.
template <int Capacity>
struct merge_chunk {
  index_t left_size;
  index_t right_size;
  index_t number;
  index_t* cuts;  // For each chunk of the merge but the first, how many outputs before it come from the left.

  /// Finds and notes where the chunk begins. The whole wavefront calls it, in groups of `1 << lane_bits` lanes that
  /// share a search, so that it takes fewer steps.
  template <class IsRightFirst>
  __device__ void find_cut(int lane_bits, IsRightFirst is_right_first) const {
    const int lanes = 1 << lane_bits;
    const int own = lane_id() & (lanes - 1);
    const index_t outputs = number * Capacity;
    const index_t least = outputs - right_size;
    // All chunks start from the same span, so that they share their first reads of the left.
    index_t low = 0;
    index_t high = number > 0 ? left_size : 0;
    while (ballot(low < high) != 0) {
      const auto probe = [lane_bits, base = low, span = high - low](int lane) {
        return base + (span * (2 * lane + 1) >> (lane_bits + 1));
      };
      const index_t at = probe(own);
      const bool is_past = low < high && at >= least && (at >= outputs || is_right_first(cut<>{at, outputs - 1 - at}));
      const int first_past = tandem::min(gpu::first_of(ballot(is_past) >> (lane_id() - own)), lanes);
      if (low >= high) continue;
      if (first_past > 0) low = probe(first_past - 1) + 1;
      if (first_past < lanes) high = probe(first_past);
    }
    if (number > 0 && own == 0) cuts[number] = low;
  }

  /// Where the chunk begins and ends. The whole wavefront calls it.
  ///
  /// A comparator that is no order gives cuts that cross. So the chunks are halved and halved again, and each cut is
  /// held between the two that enclose it. Every block sees the same cuts, and so comes to the same ones.
  __device__ pair<cut<>, cut<>> bounds() const {
    const index_t chunks = detail::ceil_div(left_size + right_size, Capacity);
    const auto noted = [&](index_t chunk) {
      if (chunk >= chunks) return cut<>{left_size, right_size};
      const index_t lefts = chunk > 0 ? cuts[chunk] : 0;
      return cut<>{lefts, chunk * Capacity - lefts};
    };
    const auto middle_at = [&](int level) { return (number >> level | 1) << level; };
    const int levels = gpu::rounds_to_join(chunks);
    pair<cut<>, cut<>> own{noted(number), noted(number + 1)};
    bool crosses = false;
    if (lane_id() < levels) {
      const index_t middle = middle_at(lane_id());
      const index_t half = index_t{1} << lane_id();
      const cut<> at = noted(middle);
      crosses = held_between(noted(middle - half), at, noted(middle + half)).left != at.left;
    }
    if (ballot(crosses) == 0) return own;

    own = {noted(0), noted(chunks)};
    TANDEM_NO_UNROLL
    for (int level = levels - 1; level >= 0; --level) {
      const cut<> at = held_between(own.first, noted(middle_at(level)), own.second);
      if (middle_at(level) <= number) {
        own.first = at;
      } else {
        own.second = at;
      }
    }
    return own;
  }

 private:
  __device__ static cut<> held_between(cut<> before, cut<> at, cut<> after) {
    const index_t outputs = at.left + at.right;
    const index_t lefts = detail::clamp(at.left, tandem::max(before.left, outputs - after.right),
                                        tandem::min(after.left, outputs - before.right));
    return {lefts, outputs - lefts};
  }
};

struct cut_kernel : kernel<tuning::block_threads / 2> {
  template <class Merges>
  __device__ static void run(nothing&, Merges& merges) {
    const int lane_bits = detail::clamp(cut_search_bits - gpu::rounds_to_join(merges.count()), 0, 5);
    const auto job = merges.job((index_t{blockIdx.x} * threads + threadIdx.x) >> lane_bits);
    job.chunk.find_cut(lane_bits, [&](cut<> at) { return merges.is_right_first(job, at); });
  }
};

template <class Merges, class Block = typename Merges::block>
struct merge_kernel : kernel<Block::threads, nothing, Block::resident> {
  struct plan {
    typename Merges::job_type job;
    index_t left, right;  // Where it begins.
    int lefts, size;
  };
  /// A plan is long, and the block would wait for it, so each of the widest wavefronts makes one for a later job.
  static constexpr int planned = Block::threads / (warps_per_block * warp_lanes);
  struct storage {
    typename Block::storage block;
    plan plans[planned];
  };

  __device__ static void run(storage& shared, Merges& merges) {
    const index_t jobs = merges.count();
    const unsigned blocks = gridDim.x;
    for (index_t i = blockIdx.x; i < jobs; i += static_cast<index_t>(planned * blocks)) {
      __syncthreads();
      // The first half is a constant, which spares the widest wavefronts a mask.
      if (planned * wavefront_size() == Block::threads || wavefront_id() < planned) {
        make_plan(merges.job(i + static_cast<index_t>(wavefront_id() * blocks)), shared.plans[wavefront_id()]);
      }
      __syncthreads();
      TANDEM_NO_UNROLL
      for (const plan& now : shared.plans) {
        if (now.size == 0) continue;
        Block merger(shared.block, merges.comp);
        merges.load(merger, now.job, cut<>{now.left, now.right}, now.lefts, now.size);
        merger.merge_loaded(now.lefts);
        merges.store(merger, now.job);
      }
    }
  }

  __device__ static void make_plan(const typename Merges::job_type& job, plan& made) {
    plan own{job, 0, 0, 0, 0};
    if (job.chunk.left_size + job.chunk.right_size != 0) {
      const pair<cut<>, cut<>> bounds = job.chunk.bounds();
      own.left = bounds.first.left;
      own.right = bounds.first.right;
      own.lefts = static_cast<int>(bounds.second.left - own.left);
      own.size = own.lefts + static_cast<int>(bounds.second.right - own.right);
    }
    if (lane_id() == 0) made = own;
  }
};

/// Enqueues at most `jobs` jobs on up to `blocks` blocks. `Merges` has a `block` type, a `comp`, and these members:
/// - `count()`: how many jobs there are;
/// - `job(i)`: has a `chunk`, which is all zeros if there is nothing to do, as past the last job;
/// - `is_right_first(job, cut)`: compares the two items that follow a cut;
/// - `load(block, job, cut, lefts, size)` and `store(block, job)`: move a chunk's items.
template <class Merges>
void run_merges(call& call, const Merges& merges, index_t jobs, index_t blocks) {
  if (jobs > 1) {
    // Enough lanes for any number of jobs up to that.
    const index_t lanes = std::max(jobs, std::min(jobs * warp_lanes, index_t{1} << cut_search_bits));
    call.launch<cut_kernel>(detail::ceil_div(lanes, cut_kernel::threads), merges);
  }
  const index_t jobs_each = detail::clamp<index_t>(jobs / busy_blocks, 1, merge_kernel<Merges>::planned);
  call.launch<merge_kernel<Merges>>(std::min(blocks, detail::ceil_div(jobs, jobs_each)), merges);
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
