// Steps that the lanes of a wavefront, 32 or 64 of them, take together. Every lane must take part.
#pragma once

#include <tandem/backends/gpu/blocks/shapes.hpp>
#include <tandem/utility/slot.hpp>

#include TANDEM_VENDOR_HEADER(kernel.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

using vendor::ballot, vendor::count_lanes, vendor::lane_mask, vendor::wavefront_size;

__device__ inline int thread_id() { return static_cast<int>(threadIdx.x); }
__device__ inline int lane_id() { return static_cast<int>(threadIdx.x % static_cast<unsigned>(wavefront_size())); }
__device__ inline int wavefront_id() { return static_cast<int>(threadIdx.x / static_cast<unsigned>(wavefront_size())); }

/// How many of `lanes` come before this one.
__device__ inline int rank_in(lane_mask lanes) { return count_lanes(lanes & ((lane_mask{1} << lane_id()) - 1)); }

/// The number of the first of `lanes`; at least the wavefront's size if there is none.
__device__ inline int first_of(lane_mask lanes) { return count_lanes(~lanes & (lanes - 1)); }

/// The bytes that `lane`, modulo the wavefront's size, holds in `plain`.
template <class Plain>
__device__ Plain shuffle(const Plain& plain, int lane) {
  std::uint32_t words[(sizeof(Plain) + 3) / 4] = {};
  __builtin_memcpy(words, &plain, sizeof(Plain));
  for (std::uint32_t& word : words) word = vendor::shuffle(word, lane & (wavefront_size() - 1));
  Plain received;
  __builtin_memcpy(&received, words, sizeof(Plain));
  return received;
}

/// Calls `visit(k, is_set, rank)` for each of `Bits` bits, where `rank` counts the set bits of the whole wavefront that
/// are lower, or as low and in an earlier lane. Returns how many are set.
template <int Bits, class Visit>
__device__ int for_each_rank(std::uint32_t bits, Visit visit) {
  int rank = 0;
  TANDEM_UNROLL
  for (int k = 0; k < Bits; ++k) {
    const bool is_set = (bits >> k & 1) != 0;
    const lane_mask lanes = ballot(is_set);
    visit(k, is_set, rank + gpu::rank_in(lanes));
    rank += count_lanes(lanes);
  }
  return rank;
}

/// Combines the values of the first `count` lanes, in order, into lane 0.
template <class Plain, class Combine>
__device__ Plain reduce_lanes(Plain value, int count, Combine combine) {
  for (int offset = 1; offset < count; offset *= 2) {
    const Plain later = shuffle(value, lane_id() + offset);
    if (lane_id() + offset < count) value = combine(value, later);
  }
  return value;
}

/// Gives each of the first `count` lanes the combination, in order, of its value and those before it.
template <class Plain, class Combine>
__device__ Plain scan_lanes(Plain value, int count, Combine combine) {
  for (int offset = 1; offset < count; offset *= 2) {
    const Plain earlier = shuffle(value, lane_id() - offset);
    if (lane_id() >= offset && lane_id() < count) value = combine(earlier, value);
  }
  return value;
}

/// Applies `op` to the items in two slots.
template <class T, class Op>
struct on_slots {
  Op& op;
  __device__ slot<T> operator()(slot<T> a, slot<T> b) const {
    slot<T> result;
    result.set(static_cast<T>(op(a.get(), b.get())));
    return result;
  }
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
