#pragma once

#include <tandem/backends/common/in_pairs.hpp>
#include <tandem/backends/gpu/blocks/pack.hpp>
#include <tandem/backends/gpu/primitives/pairwise_segments.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Each wavefront takes an equal share of the path, and its lanes take neighbouring steps.
struct segment_indices_kernel : kernel<> {
  static constexpr index_t most_steps = gpu::limited(index_t{1} << 30);  // Of a share, which counts them in an int.

  template <class Offsets, class Size, class Function>
  __device__ static void run(nothing&, Offsets& offsets, Size offset_count, Function& function) {
    const segment_path<Offsets> path(offsets, static_cast<index_t>(offset_count));
    const index_t wavefronts = index_t{gridDim.x} * wavefronts_per_block();
    // A short path is spread thin, for the least latency.
    const index_t rounds = path.steps() / (wavefronts * wavefront_size()) + 1;
    const index_t share = tandem::min(rounds * wavefront_size(), index_t{most_steps});
    for (index_t start = wavefront_number() * share; start < path.steps(); start += wavefronts * share) {
      walk(path, start, static_cast<int>(tandem::min(share, path.steps() - start)), function);
    }
  }

  template <class Path, class Function>
  __device__ static void walk(const Path& path, index_t start, int size, Function& function) {
    const index_t first = path.segment_at(start);
    // Each segment takes a step, which ends the walk even if offsets descend.
    for (int done = 0, passed = 0; done < size && passed < size; passed += wavefront_size()) {
      const index_t after = tandem::min(first + passed + lane_id() + 1, path.count());
      const auto end = static_cast<int>(detail::clamp<index_t>(path.first_step(after) - start, done, size + 1));
      const int stop = tandem::min(gpu::shuffle(end, wavefront_size() - 1), size);
      for (; done < stop; done = tandem::min(done + wavefront_size(), stop)) {
        const int step = done + lane_id();
        const int owner = gpu::first_lane_past(end, step);
        const bool is_index = step + 1 < gpu::shuffle(end, owner);
        index_t segment = first + passed + owner;
        index_t index = path.index_at(start + step, segment);
        if (is_index && step < stop) static_cast<void>(function(segment, index));
      }
    }
  }
};

template <class Offsets, class Last, class Function>
Offsets for_each_in_segments(call& call, Offsets first, Last last, Function function) {
  const auto size = gpu::size_of(first, last);
  if (gpu::capacity_of(size) > 1) {
    call.launch<segment_indices_kernel>(index_t{path_blocks_per_processor} * call.processors(), gpu::unwrap(first),
                                        size, function);
  }
  return first + gpu::capacity_of(size);
}

/// The pairwise order costs no more than another would, so it serves every policy.
template <class Offsets, class Output, class T, class Function, class Op>
Output transform_reduce_segments(call& call, Offsets first, Offsets last, Output out, T init, Function function,
                                 Op op) {
  if constexpr (is_in_pairs<Op>) {
    return gpu::transform_reduce_segments(call, first, last, out, init, function, op.op);
  } else {
    if (last - first <= 1) return out;
    const segment_list<unwrapped_t<Offsets>, index_t> list{gpu::unwrap(first), last - first};
    gpu::enqueue_pairwise_segments<false>(call, list, INT64_MAX / 2, function, gpu::unwrap(out),
                                          inclusive_from<T>{init}, op);
    return out + (list.size - 1);
  }
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
