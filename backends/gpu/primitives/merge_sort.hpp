// A stable merge sort of each marked run of a range, in place, through any iterator.
//
// A run is cut into chunks that fit a block. One kernel sorts them all, and short runs many at a time. Rounds of merges
// then join the chunks of the long runs, back and forth between the range and a spare, and end in the range.
#pragma once

#include <tandem/backends/gpu/blocks/merge_chunks.hpp>
#include <tandem/backends/gpu/blocks/positions.hpp>
#include <tandem/backends/gpu/blocks/segment_scan.hpp>
#include <tandem/backends/gpu/primitives/transform.hpp>
#include <tandem/iterator/constructing_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Items that one block sorts, and how many rounds of merges will follow.
struct sort_piece {
  index_t begin;
  int size;
  int rounds;
  bool has_runs;
};

/// A chunk of a long run.
struct merge_job {
  index_t run_begin;
  index_t run_end;
  index_t begin;
};

/// Both are null if the range is one run, whose chunks need no list.
struct merge_jobs {
  struct counters {
    unsigned jobs;
    unsigned rounds;
  };
  merge_job* list;
  counters* counted;
};

/// The heads nearest to each tile, in one array that a scan for maxima completes: first the last head up to each tile's
/// end, then from the last tile back the first head from its start on, as a distance before twice the size.
struct nearest_heads {
  const std::uint32_t* heads;  // Null if the range is one run.
  index_t* nearest;
  index_t size;
  index_t tiles;
  int capacity;

  __device__ void operator()(index_t tile) const {
    const index_t start = tile * capacity;
    const auto count = static_cast<int>(tandem::min<index_t>(size - start, capacity));
    const head_bits bits = head_bits::from(heads, start);
    const int first = bits.next(0, count);
    nearest[tile] = first < count ? start + bits.previous(count - 1, first) : 0;
    nearest[2 * tiles - 1 - tile] = 2 * size - (first < count ? start + first : size);
  }

  __device__ index_t last_through(index_t tile) const { return heads == nullptr ? 0 : nearest[tile]; }
  __device__ index_t first_from(index_t tile) const {
    if (tile == 0) return 0;
    return heads == nullptr || tile == tiles ? size : 2 * size - nearest[2 * tiles - 1 - tile];
  }
};

template <class Iterator, class Compare, class Size>
struct run_sorter {
  using T = iterator_value_t<Iterator>;
  using block = block_sort<T, Compare>;
  static constexpr int capacity = gpu::sort_chunk_size(gpu::sort_shape(sizeof(T)));  // Of a tile and of a chunk.

  Iterator first;
  T* spare;
  Compare comp;
  Size size;
  merge_jobs jobs;
  index_t* cuts;  // For each tile, of the chunk that begins in it and is not the first of its run.
  int round;

  /// A tile sorts three pieces: the chunk of an earlier run that begins in it, its inner runs, and the first chunk of
  /// its last run. This finds one of them, and lists it if it is a chunk of a long run.
  __device__ sort_piece plan_piece(const nearest_heads& nearby, index_t tile, int part) const {
    const index_t start = tile * capacity;
    const index_t first_head = nearby.first_from(tile);
    const index_t last_head = nearby.last_through(tile);
    const index_t next_head = nearby.first_from(tile + 1);
    if (part == 0 ? tile == 0 : last_head < start) return {};
    // The last two go together if they fit.
    const bool is_last_inner = next_head - first_head <= block::capacity && next_head - last_head <= capacity;
    const index_t inner_end = is_last_inner ? next_head : last_head;
    if (part == 1) return {first_head, static_cast<int>(inner_end - first_head), 0, first_head != last_head};

    const index_t run_begin = part == 0 ? nearby.last_through(tile - 1) : inner_end;
    const index_t run_end = part == 0 ? first_head : next_head;
    const index_t begin = part == 0 ? start + run_begin % capacity : run_begin;
    if (begin >= run_end) return {};
    const int rounds = rounds_of(run_begin, run_end);
    if (rounds > 0 && jobs.list != nullptr) {
      jobs.list[atomicAdd(&jobs.counted->jobs, 1U)] = {run_begin, run_end, begin};
      if (begin == run_begin) atomicMax(&jobs.counted->rounds, static_cast<unsigned>(rounds));
    }
    return {begin, static_cast<int>(tandem::min<index_t>(run_end - begin, capacity)), rounds, false};
  }

  __device__ void sort(typename block::storage& shared, const sort_piece& piece, const std::uint32_t* heads) {
    block sorter(shared, comp);
    sorter.load(first, 0, first + piece.begin, piece.size);
    sorter.sort(piece.has_runs ? head_bits::from(heads, piece.begin) : head_bits{});
    with_output(piece.begin, piece.rounds, [&](const auto& out) { sorter.store(out); });
  }

  // What follows serves `run_merges`, for one round.

  struct job_type {
    merge_chunk<capacity> chunk;
    index_t begin;  // Of the two sorted ranges that are merged.
    int rounds_left;
  };

  __device__ index_t count() const {
    if (jobs.list == nullptr) return detail::ceil_div(static_cast<index_t>(size), capacity);
    return round < static_cast<int>(jobs.counted->rounds) ? jobs.counted->jobs : 0;
  }

  __device__ job_type job(index_t i) const {
    if (i >= count()) return {};
    const merge_job listed =
        jobs.list != nullptr ? jobs.list[i] : merge_job{0, static_cast<index_t>(size), i * capacity};
    const int rounds_left = rounds_of(listed.run_begin, listed.run_end) - round;
    if (rounds_left <= 0) return {};
    const index_t number = (listed.begin - listed.run_begin) / capacity & ((index_t{2} << round) - 1);
    const index_t begin = listed.begin - number * capacity;
    const index_t lefts = tandem::min(index_t{capacity} << round, listed.run_end - begin);
    const index_t rights = tandem::min(lefts, listed.run_end - begin - lefts);
    return {{lefts, rights, number, cuts + begin / capacity}, begin, rounds_left};
  }

  __device__ bool is_right_first(const job_type& job, cut<> at) {
    const index_t left = job.begin + at.left;
    const index_t right = job.begin + job.chunk.left_size + at.right;
    if (job.rounds_left % 2 != 0) return gpu::is_ordered(spare + right, spare + left, comp);
    return gpu::is_ordered(first + right, first + left, comp);
  }

  __device__ void load(block& merger, const job_type& job, cut<> at, int lefts, int both) const {
    const index_t left = job.begin + at.left;
    const index_t right = job.begin + job.chunk.left_size + at.right;
    if constexpr (std::is_same_v<Iterator, T*>) {
      T* const source = job.rounds_left % 2 != 0 ? spare : first;
      merger.load(source + left, lefts, source + right, both);
    } else if (job.rounds_left % 2 != 0) {
      merger.load(spare + left, lefts, spare + right, both);
    } else {
      merger.load(first + left, lefts, first + right, both);
    }
  }

  __device__ void store(const block& merger, const job_type& job) const {
    with_output(job.begin + job.chunk.number * capacity, job.rounds_left - 1,
                [&](const auto& out) { merger.store_merged(out); });
  }

 private:
  __device__ static int rounds_of(index_t run_begin, index_t run_end) {
    return gpu::rounds_to_join(detail::ceil_div(run_end - run_begin, capacity));
  }

  template <class Store>
  __device__ void with_output(index_t begin, int rounds_left, Store store) const {
    const auto in_spare = detail::constructing<T&>(spare + begin);
    if constexpr (std::is_same_v<decltype(in_spare), const Iterator>) {
      store(rounds_left % 2 != 0 ? in_spare : first + begin);
    } else if (rounds_left % 2 != 0) {
      store(in_spare);
    } else {
      store(first + begin);
    }
  }
};

template <class Sorter, class Block = typename Sorter::block>
struct sort_tiles_kernel : kernel<Block::threads, nothing, Block::resident> {
  struct storage {
    typename Block::storage block;
    sort_piece pieces[3];
  };

  __device__ static void run(storage& shared, Sorter& sorter, [[maybe_unused]] const nearest_heads& nearby) {
    if constexpr (is_on_device<decltype(sorter.size)>) {
      // Such a range is one run. Saying so here spares the registers for the others.
      sorter.jobs = {};
      const nearest_heads none{nullptr, nullptr, static_cast<index_t>(sorter.size), sorter.count(), Sorter::capacity};
      for (index_t tile = blockIdx.x; tile < none.tiles; tile += gridDim.x) {
        sort_tile(shared, sorter, none, tile);
        __syncthreads();
      }
    } else {
      sort_tile(shared, sorter, nearby, blockIdx.x);
    }
  }

  __device__ static void sort_tile(storage& shared, Sorter& sorter, const nearest_heads& nearby, index_t tile) {
    if (thread_id() < 3) shared.pieces[thread_id()] = sorter.plan_piece(nearby, tile, thread_id());
    __syncthreads();
    TANDEM_NO_UNROLL
    for (const sort_piece& piece : shared.pieces) {
      if (piece.size > 0) sorter.sort(shared.block, piece, nearby.heads);
    }
  }
};

/// `Heads` is the type of the marks, or of a null pointer if the range is one run.
template <class Iterator, class Size, class Compare, class Heads>
void sort_runs(call& call, Iterator first, Size length, Compare comp, Heads heads) {
  using sorter_type = run_sorter<Iterator, Compare, Size>;
  const index_t size = gpu::capacity_of(length);
  constexpr bool has_runs = !std::is_null_pointer_v<Heads>;
  const index_t tiles = detail::ceil_div(size, sorter_type::capacity);
  index_t jobs = has_runs && tiles > 1 ? 2 * tiles : tiles;
  sorter_type sorter{first, nullptr, comp, length, {}, nullptr, 0};
  if (tiles > 1) {
    sorter.spare = call.scratch<typename sorter_type::T>(size);
    sorter.cuts = call.scratch<index_t>(tiles);
  }
  if (tiles > 1 && has_runs) {
    sorter.jobs = {call.scratch<merge_job>(jobs), call.scratch<merge_jobs::counters>(1)};
    device::clear_bytes(sorter.jobs.counted, sizeof(merge_jobs::counters), call.stream());
  }
  nearest_heads nearby{heads, nullptr, size, tiles, sorter_type::capacity};
  if constexpr (has_runs) {
    nearby.nearest = call.scratch<index_t>(2 * tiles);
    gpu::for_each_index(call, tiles, nearby);
    gpu::enqueue_scan_of_runs(call, one_run{}, nearby.nearest, 2 * tiles, nearby.nearest, inclusive<index_t>{},
                              maximum<>{});
  }
  index_t blocks = gpu::grid_for<Size>(tiles);
  call.launch<sort_tiles_kernel<sorter_type>>(blocks, sorter, nearby);
  int rounds = gpu::rounds_to_join(tiles);
  if (has_runs && rounds > 2 && call.waits()) {
    const auto counted = call.peek<merge_jobs::counters>([&](merge_jobs::counters* copy) {
      device::copy_bytes(copy, sorter.jobs.counted, sizeof(*copy), call.stream());
    });
    rounds = static_cast<int>(counted.rounds);
    blocks = jobs = counted.jobs;
  } else if (has_runs) {
    // Only the GPU knows how many rounds the longest run needs. The others are cheap if their grids are small.
    blocks = std::min<index_t>(tiles, merge_blocks_per_processor * call.processors());
  }
  for (int round = 0; round < rounds; ++round) {
    sorter.round = round;
    gpu::run_merges(call, sorter, jobs, blocks);
  }
}

template <class Keys, class Values, class Size, class Compare, class Heads = std::nullptr_t>
void merge_sort(call& call, Keys keys, [[maybe_unused]] Values values, Size size, Compare comp, Heads heads = {}) {
  if constexpr (is_given<Values>) {
    gpu::sort_runs(call, detail::zip(keys, values), size, on_keys<Compare>{comp}, heads);
  } else {
    gpu::sort_runs(call, keys, size, comp, heads);
  }
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
