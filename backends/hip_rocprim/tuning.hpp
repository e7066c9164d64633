// The numbers that depend on AMD's hardware; cuda_cub/tuning.hpp explains each name. They follow from the hardware's
// limits, and none was measured on AMD. .ci/kernels.py checks from the compiler's report that two blocks fit on a CU.
#pragma once

#include <tandem/utility/traits.hpp>

#include <algorithm>

TANDEM_NAMESPACE_BEGIN
namespace detail::tuning {

/// What one compute unit (CU) has.
struct compute_unit {
  int lds_kib;
  int simds;
  int lanes;       // Of a wavefront.
  int wavefronts;  // That a SIMD holds at once,
  int registers;   // and the registers of 4 bytes that they share, for each lane.
};

inline constexpr compute_unit compute_units[] = {
    {64, 4, 64, 10, 256},   // gfx906, gfx908
    {64, 4, 64, 8, 512},    // gfx90a, gfx942
    {160, 4, 64, 8, 512},   // gfx950
    {64, 2, 32, 16, 1024},  // gfx1030, gfx1102
    {64, 2, 32, 16, 1536},  // gfx1100, gfx1201
};

/// The host sizes each launch and its scratch, and one host pass serves all of a program's targets. So no shape may
/// depend on the target, and each limit is that of the CU with the least.
template <class Limit>
constexpr int tightest(Limit limit_of) {
  int least = limit_of(compute_units[0]);
  for (const compute_unit& unit : compute_units) least = std::min(least, limit_of(unit));
  return least;
}

inline constexpr int lds_bytes = tightest([](auto unit) { return unit.lds_kib * 1024; });
inline constexpr int unit_threads = tightest([](auto unit) { return unit.simds * unit.lanes * unit.wavefronts; });
inline constexpr int unit_registers = tightest([](auto unit) { return unit.simds * unit.lanes * unit.registers; });

// While one block waits, for memory or at a barrier, another must be there to run.
inline constexpr int least_blocks = 2;
inline constexpr int block_threads = 4 * 64;  // A wavefront for each SIMD of the widest CU.
inline constexpr int large_block_threads = unit_threads / least_blocks;
inline constexpr int tally_threads = block_threads;  // An exact sum takes up to 128 registers.

// A tile mostly waits, so a CU should hold three, or two of a set operation. The rest is for totals and cuts.
inline constexpr int tile_bytes = lds_bytes / 3 - 1024;
inline constexpr int set_tile_bytes = lds_bytes / least_blocks - 3 * 1024;
inline constexpr int widest_in_full_sort = tile_bytes / block_threads / 3;

// Clang gives a scan's thread about nine copies of a wide item, and 20 registers more.
inline constexpr int thread_registers = unit_registers / (least_blocks * block_threads);
inline constexpr int widest_in_full_block = std::min(tile_bytes / block_threads, (thread_registers - 20) * 4 / 9);

// Registers are not rationed, so the compiler has no cause to spill any.
inline constexpr int resident_in_sort = 0, resident_in_scan_by_key = 0;
inline constexpr int resident_in_scan_segments = 0, resident_in_look_up = 0, resident_in_reduce_by_key = 0;
inline constexpr int most_reduced_by_key = 15;  // As in a scan: a lane mask for each item takes two scalar registers.

inline constexpr int rank_threads = large_block_threads;
inline constexpr bool ranks_numbers = false;  // rocPRIM has its own ways for short ranges.

// The H100's.
inline constexpr index_t resident_blocks = 1024, most_ranked = 200'000;
inline constexpr index_t least_planned_keys = 1 << 21, least_planned_wide_keys = least_planned_keys;
inline constexpr int staging_threads = 8;
inline constexpr std::size_t staging_bytes = 16 << 20, least_staged_bytes = 8 << 20;

}  // namespace detail::tuning
TANDEM_NAMESPACE_END
