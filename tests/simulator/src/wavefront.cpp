// Which lane each cross-lane operation reads, and which lanes take part.
#include <hip/detail/wavefront.h>

#include "block.hpp"
#include "runtime.hpp"

using namespace hip_simulator::detail;

namespace {

constexpr LaneMask all_lanes = ~LaneMask{0};
constexpr int no_source = WaveRequest::no_source;

LaneMask earlier_lanes() { return (LaneMask{1} << current_lane) - 1; }

int read_lane(int value, int source) {
  return static_cast<int>(meet_peers(WaveRequest::Kind::read_lane, all_lanes, static_cast<unsigned>(value), source));
}

int dpp_source(int control, int lane) {
  constexpr int row = 16;
  constexpr int last_quad_permutation = 0xFF;
  constexpr int row_shift_left = 0x100;  // These three are followed by the distance.
  constexpr int row_shift_right = 0x110;
  constexpr int row_rotate_right = 0x120;
  constexpr int wavefront_rotate_left = 0x134;
  constexpr int broadcast_lane_15 = 0x142;
  constexpr int broadcast_lane_31 = 0x143;

  if (control <= last_quad_permutation) return lane - lane % 4 + (control >> 2 * (lane % 4) & 3);
  if (const int distance = control % row; distance != 0) {
    if (control - distance == row_shift_left) return lane % row + distance < row ? lane + distance : no_source;
    if (control - distance == row_shift_right) return lane % row >= distance ? lane - distance : no_source;
    if (control - distance == row_rotate_right) return lane - lane % row + (lane + row - distance) % row;
  }
  if (control == wavefront_rotate_left) return (lane + 1) % warpSize;
  if (control == broadcast_lane_15) return lane >= row ? lane - lane % row - 1 : no_source;
  if (control == broadcast_lane_31) return lane >= 2 * row ? 2 * row - 1 : no_source;
  die("this DPP control is not simulated");
}

}  // namespace

std::uint64_t hip_simulator::detail::shuffle_bits(Shuffle pattern, std::uint64_t bits, int operand, int width) {
  if (width < 1 || width > warpSize || (width & (width - 1)) != 0) {
    die("a shuffle's width must be a power of two, no larger than the wavefront");
  }
  const int lane = current_lane;
  const int first = lane & -width;
  const int end = first + width;
  LaneMask peers = all_lanes >> (64 - width) << first;
  int source = lane;
  switch (pattern) {
    case Shuffle::index:
      source = first + (operand & (width - 1));
      break;
    case Shuffle::up:
      if (lane - operand >= first) source = lane - operand;
      break;
    case Shuffle::down:
      if (lane + operand < end) source = lane + operand;
      break;
    case Shuffle::butterfly:
      // Only the two partners meet: rocPRIM's sorts exchange values in a branch that just some pairs take.
      if (const int partner = lane ^ operand; partner < warpSize) {
        peers = LaneMask{1} << lane | LaneMask{1} << partner;
        if (partner < end) source = partner;
      }
      break;
  }
  return meet_peers(WaveRequest::Kind::read_lane, peers, bits, source);
}

unsigned long long __ballot(int predicate) {
  return meet_peers(WaveRequest::Kind::ballot, all_lanes, predicate != 0 ? 1 : 0);
}

unsigned __lane_id() { return current_lane; }

unsigned __mbcnt_lo(unsigned mask, unsigned base) { return base + __builtin_popcountll(mask & earlier_lanes()); }
unsigned __mbcnt_hi(unsigned mask, unsigned base) { return base + __builtin_popcountll(mask & earlier_lanes() >> 32); }

void __builtin_amdgcn_wave_barrier() { meet_peers(WaveRequest::Kind::barrier, all_lanes, 0); }

int __builtin_amdgcn_readlane(int value, int lane) { return read_lane(value, lane); }
int __builtin_amdgcn_readfirstlane(int value) { return read_lane(value, __builtin_ctzll(__ballot(1))); }

int __builtin_amdgcn_ds_permute(int byte_address, int value) {
  // One vote on each bit of the target leaves the lanes that send to this one, of which the last wins.
  const int target = byte_address / 4 % warpSize;
  LaneMask senders = __ballot(1);
  for (int bit = 1; bit < warpSize; bit *= 2) {
    const LaneMask with_bit = __ballot(target & bit);
    senders &= (current_lane & bit) != 0 ? with_bit : ~with_bit;
  }
  const int sent = read_lane(value, senders != 0 ? 63 - __builtin_clzll(senders) : no_source);
  return senders != 0 ? sent : 0;
}

int __builtin_amdgcn_mov_dpp(int value, int control, int row_mask, int bank_mask, bool bound_control) {
  if (row_mask != 0xF || bank_mask != 0xF || bound_control) die("DPP masks and bound control are not simulated");
  return read_lane(value, dpp_source(control, current_lane));
}

int __builtin_amdgcn_ds_swizzle(int value, int pattern) {
  if (pattern >> 15 != 0) die("only swizzles by bit masks are simulated");
  // Three 5-bit masks (and, or, xor) select a lane within each group of 32.
  const int within_group = ((current_lane & pattern) | pattern >> 5) ^ pattern >> 10;
  return read_lane(value, (current_lane & 32) | (within_group & 31));
}
