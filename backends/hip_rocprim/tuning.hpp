// The numbers that depend on AMD's hardware; cuda_cub/tuning.hpp explains each name. None of them was measured on AMD.
#pragma once

#include <tandem/utility/traits.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::tuning {

// A tile mostly waits, so a CU should hold three, or two of a set operation. The rest is for totals and cuts.
inline constexpr int lds_bytes = 64 * 1024;  // Of a CU of MI200 or MI300.
inline constexpr int tile_bytes = lds_bytes / 3 - 1024;
inline constexpr int set_tile_bytes = lds_bytes / 2 - 3 * 1024;
inline constexpr int block_threads = 256;  // A wavefront for each of a CU's four SIMDs.
inline constexpr int large_block_threads = 2 * block_threads;
inline constexpr int widest_in_full_block = tile_bytes / block_threads;
inline constexpr int widest_in_full_sort = widest_in_full_block / 3;

// Registers are left to the compiler, which then spills none.
inline constexpr int resident_in_sort = 0, resident_in_scan_by_key = 0;
inline constexpr int resident_in_scan_segments = 0, resident_in_look_up = 0;

// The H100's.
inline constexpr index_t resident_blocks = 1024;
inline constexpr index_t least_prepared_keys = 1 << 21;

}  // namespace detail::tuning
TANDEM_NAMESPACE_END
