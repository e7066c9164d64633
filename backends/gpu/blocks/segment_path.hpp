// Shares out segments of which only the device knows the lengths, along the merge path of offsets and indices (Merrill
// and Garland): each segment takes a step for each of its indices, and one more for its end.
#pragma once

#include <tandem/backends/common/length.hpp>
#include <tandem/backends/gpu/blocks/wavefront.hpp>
#include <tandem/backends/gpu/runtime/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

__device__ inline int wavefronts_per_block() { return tuning::block_threads / wavefront_size(); }
__device__ inline index_t wavefront_number() { return index_t{blockIdx.x} * wavefronts_per_block() + wavefront_id(); }

/// The first lane whose `end` is past `step`, which that of the last is. Each lane may ask about another step.
__device__ inline int first_lane_past(int end, int step) {
  int lane = 0;
  for (int half = wavefront_size() / 2; half > 0; half /= 2) {
    if (gpu::shuffle(end, lane + half - 1) <= step) lane += half;
  }
  return lane;
}

/// Offsets are kept between the first and the last, whatever they say.
template <class Offsets>
class segment_path {
 public:
  __device__ segment_path(const Offsets& offsets, index_t size) : offsets_(offsets), count_(size > 0 ? size - 1 : 0) {
    if (count_ == 0) return;
    lowest_ = detail::item_as<index_t>(offsets);
    highest_ = tandem::max(lowest_, detail::item_as<index_t>(offsets + count_));
  }

  __device__ index_t count() const { return count_; }
  __device__ index_t steps() const { return highest_ - lowest_ + count_; }

  __device__ index_t offset(index_t segment) const {
    return detail::clamp(detail::item_as<index_t>(offsets_ + segment), lowest_, highest_);
  }
  __device__ index_t first_step(index_t segment) const { return offset(segment) - lowest_ + segment; }
  __device__ index_t index_at(index_t step, index_t segment) const { return step - segment + lowest_; }

  /// The segment that takes one of the steps. The whole wavefront searches for it.
  __device__ index_t segment_at(index_t step) const {
    index_t low = 0;
    for (index_t high = count_; high - low > 1;) {
      const index_t stride = (high - low - 1) / wavefront_size() + 1;
      const index_t probe = low + (lane_id() + 1) * stride;
      low += gpu::first_of(ballot(probe >= high || first_step(probe) > step)) * stride;
      high = tandem::min(high, low + stride);
    }
    return low;
  }

 private:
  const Offsets& offsets_;
  index_t count_;
  index_t lowest_ = 0;
  index_t highest_ = 0;
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
