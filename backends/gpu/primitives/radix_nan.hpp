// Puts NaN last in a radix sort, and keeps NaNs in their order. The vendors order them by their bits, at both ends.
//
// So the NaNs are set aside, in order, and one that sorts last stands in for them all until they are put back.
#pragma once

#include <tandem/backends/gpu/blocks/compact.hpp>
#include <tandem/backends/gpu/primitives/radix_keys.hpp>
#include <tandem/backends/gpu/primitives/transform.hpp>
#include <tandem/iterator/tabulate_output_iterator.hpp>

#include <cmath>
#include <limits>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Float>
struct is_nan {
  TANDEM_HOST_DEVICE bool operator()(Float key) const { return __builtin_isnan(key); }
};

template <class Float>
struct set_nan_aside {
  Float* keys;
  Float* aside;
  Float stand_in;

  __device__ void operator()(index_t rank, index_t position) const {
    aside[rank] = keys[position];
    keys[position] = stand_in;
  }
};

/// The NaNs of a range of keys.
template <class Float>
struct nans_aside {
  static constexpr index_t threads = tuning::resident_blocks * warp_lanes;
  Float* aside = nullptr;  // Null if there are known to be none.
  index_t* count = nullptr;
  Float* end = nullptr;

  void take(call& call, Float* keys, index_t size, bool is_descending) {
    index_t most = size;
    if (call.waits() && size >= tuning::least_prepared_keys) {
      const auto nans = detail::transformed<index_t>(keys, is_nan<Float>{});
      most = call.peek<index_t>(
          [&](index_t* total) { gpu::reduce_into(call, nans, nans + size, total, index_t{0}, plus<>{}); });
      if (most == 0) return;
    }
    aside = call.scratch<Float>(most);
    count = call.scratch<index_t>(1);
    const Float stand_in = std::copysign(std::numeric_limits<Float>::quiet_NaN(), Float(is_descending ? -1 : 1));
    using output = tabulate_output_iterator<set_nan_aside<Float>>;
    using pass = partition_pass<index_iterator, Float*, output, nothing, is_nan<Float>, index_t*>;
    gpu::run_tiles(call, pass{index_iterator(0), keys, output({keys, aside, stand_in}), {}, {}, count, nullptr}, size);
  }

  void put_back(call& call, Float* sorted, index_t size) {
    end = sorted + size;
    if (aside != nullptr) gpu::for_each_index(call, std::min(size, threads), *this);
  }

  __device__ void operator()(index_t i) const {
    for (const index_t nans = *count; i < nans; i += threads) end[i - nans] = aside[i];
  }
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
