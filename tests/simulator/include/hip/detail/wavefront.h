// Operations across the lanes of a wavefront. Lanes that have returned or wait at a barrier are inactive.
#pragma once

#include <cstdint>

#if HIP_SIMULATOR_WAVEFRONT != 64 && HIP_SIMULATOR_WAVEFRONT != 32
#error "Define HIP_SIMULATOR_WAVEFRONT as 64 or 32, for the simulator and for its users alike"
#endif

inline constexpr int warpSize = HIP_SIMULATOR_WAVEFRONT;

namespace hip_simulator::detail {

enum class Shuffle { index, up, down, butterfly };

std::uint64_t shuffle_bits(Shuffle pattern, std::uint64_t bits, int operand, int width);

template <class T>
[[gnu::always_inline]] inline T shuffle(Shuffle pattern, T value, int operand, int width) {
  static_assert(sizeof(T) <= sizeof(std::uint64_t), "HIP shuffles numbers of up to 64 bits");
  std::uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  bits = shuffle_bits(pattern, bits, operand, width);
  __builtin_memcpy(&value, &bits, sizeof(T));
  return value;
}

}  // namespace hip_simulator::detail

// The unary plus promotes narrow integers, as HIP's overloads do. These are inlined even in a debug build because
// the processor mispredicts every return that follows a switch of fibers.

template <class T>
[[gnu::always_inline]] inline auto __shfl(T value, int lane, int width = warpSize) {
  return hip_simulator::detail::shuffle(hip_simulator::detail::Shuffle::index, +value, lane, width);
}

template <class T>
[[gnu::always_inline]] inline auto __shfl_up(T value, unsigned distance, int width = warpSize) {
  return hip_simulator::detail::shuffle(hip_simulator::detail::Shuffle::up, +value, distance, width);
}

template <class T>
[[gnu::always_inline]] inline auto __shfl_down(T value, unsigned distance, int width = warpSize) {
  return hip_simulator::detail::shuffle(hip_simulator::detail::Shuffle::down, +value, distance, width);
}

template <class T>
[[gnu::always_inline]] inline auto __shfl_xor(T value, int lane_mask, int width = warpSize) {
  return hip_simulator::detail::shuffle(hip_simulator::detail::Shuffle::butterfly, +value, lane_mask, width);
}

unsigned long long __ballot(int predicate);
inline int __any(int predicate) { return __ballot(predicate) != 0; }
inline int __all(int predicate) { return __ballot(!predicate) == 0; }

unsigned __lane_id();

/// `base` plus the bits of `mask` that belong to earlier lanes, in the low and the high half of the wavefront.
unsigned __mbcnt_lo(unsigned mask, unsigned base);
unsigned __mbcnt_hi(unsigned mask, unsigned base);
inline unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned base) { return __mbcnt_lo(mask, base); }
inline unsigned __builtin_amdgcn_mbcnt_hi(unsigned mask, unsigned base) { return __mbcnt_hi(mask, base); }

constexpr unsigned __builtin_amdgcn_wavefrontsize() { return warpSize; }
void __builtin_amdgcn_wave_barrier();

int __builtin_amdgcn_readlane(int value, int lane);
int __builtin_amdgcn_readfirstlane(int value);

/// Sends `value` to the lane at `byte_address / 4`. A lane that is sent nothing gets zero.
int __builtin_amdgcn_ds_permute(int byte_address, int value);

/// The data-parallel moves and swizzles that rocPRIM uses; any other pattern ends the program.
int __builtin_amdgcn_mov_dpp(int value, int control, int row_mask, int bank_mask, bool bound_control);
int __builtin_amdgcn_ds_swizzle(int value, int pattern);
