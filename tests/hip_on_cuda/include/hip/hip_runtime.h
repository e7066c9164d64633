// HIP's kernel language, spelled in CUDA's, so that rocPRIM runs on an NVIDIA GPU as at wavefront 32.
// It is not AMD hardware, and runs none of AMD's instructions. nvcc rejects rocPRIM's segmented radix sort and its
// segmented scan by head flags, for their lambdas.
#pragma once

// rocPRIM relies on HIP to include these.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <iostream>

#include "hip_runtime_api.h"

#ifdef __CUDACC__

// It declares shuffles of its own, so it comes before they are renamed.
#include <cuda_fp16.h>

#define __AMDGCN_WAVEFRONT_SIZE 32
#define __gfx1030__ 1

// Leave out the parts of rocPRIM that need AMD assembly, textures or DPP. A DPP move does not say which lanes
// take part, and CUDA must know.
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0
#define ROCPRIM_ITERATOR_TEXTURE_CACHE_ITERATOR_HPP_
#define ROCPRIM_DISABLE_DPP
#define ROCPRIM_DETAIL_USE_DPP false

// Named in templates that are then never instantiated.
__device__ int __builtin_amdgcn_mov_dpp(int value, int control, int row_mask, int bank_mask, bool bound_control);
__device__ int __builtin_amdgcn_ds_swizzle(int value, int pattern);

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define hipThreadIdx_x threadIdx.x
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
  kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__)

__host__ __device__ inline uint2 operator+(uint2 a, uint2 b) { return {a.x + b.x, a.y + b.y}; }

__device__ inline unsigned __lane_id() {
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

__device__ inline unsigned __mbcnt_lo(unsigned mask, unsigned base) {
  return base + __popc(mask & ((1U << __lane_id()) - 1));
}

// CUDA's lanes do not run in lockstep, so each operation names the lanes that it waits for, all of which must make
// the call or have returned. `__activemask()` will not do: it leaves out lanes that are merely late.
namespace hip_on_cuda {

constexpr unsigned all_lanes = ~0U;

/// The calling lane's group of `width`.
__device__ inline unsigned group(int width) { return all_lanes >> (warpSize - width) << (__lane_id() & -width); }

template <class T>
__device__ auto shuffle(T value, int lane, int width = warpSize) {
  return __shfl_sync(group(width), value, lane, width);
}

template <class T>
__device__ auto shuffle_up(T value, unsigned distance, int width = warpSize) {
  return __shfl_up_sync(group(width), value, distance, width);
}

template <class T>
__device__ auto shuffle_down(T value, unsigned distance, int width = warpSize) {
  return __shfl_down_sync(group(width), value, distance, width);
}

template <class T>
__device__ auto shuffle_xor(T value, int lane_mask, int width = warpSize) {
  return __shfl_xor_sync(group(width), value, lane_mask, width);
}

/// Also orders memory among the lanes, as lockstep does: rocPRIM's radix sort updates counters between ballots.
__device__ inline unsigned long long ballot(int predicate) {
  __syncwarp();
  return __ballot_sync(all_lanes, predicate);
}

}  // namespace hip_on_cuda

// Unqualified, because libcu++ has types named __any and __all, which the macros below rename too.
__device__ inline int hip_on_cuda_any(int predicate) { return __any_sync(hip_on_cuda::all_lanes, predicate); }
__device__ inline int hip_on_cuda_all(int predicate) { return __all_sync(hip_on_cuda::all_lanes, predicate); }

// Macros, because CUDA still declares these retired names.
#define __shfl hip_on_cuda::shuffle
#define __shfl_up hip_on_cuda::shuffle_up
#define __shfl_down hip_on_cuda::shuffle_down
#define __shfl_xor hip_on_cuda::shuffle_xor
#define __ballot hip_on_cuda::ballot
#define __any hip_on_cuda_any
#define __all hip_on_cuda_all

#define __builtin_amdgcn_wave_barrier __syncwarp

// rocPRIM declares this one itself, as a host function with C linkage. AMD sleeps in units of 64 cycles.
#define __builtin_amdgcn_s_sleep hip_on_cuda_sleep
extern "C" __host__ __device__ inline void hip_on_cuda_sleep([[maybe_unused]] int units) {
#ifdef __CUDA_ARCH__
  __nanosleep(32 * units);
#endif
}

// HIP also has atomics for `unsigned long`, which is `size_t`.
#define HIP_ON_CUDA_ATOMIC(name)                                                      \
  __device__ inline unsigned long name(unsigned long* address, unsigned long value) { \
    return name(reinterpret_cast<unsigned long long*>(address), value);               \
  }
HIP_ON_CUDA_ATOMIC(atomicAdd)
HIP_ON_CUDA_ATOMIC(atomicAnd)
HIP_ON_CUDA_ATOMIC(atomicExch)
HIP_ON_CUDA_ATOMIC(atomicMax)
HIP_ON_CUDA_ATOMIC(atomicMin)
HIP_ON_CUDA_ATOMIC(atomicOr)
#undef HIP_ON_CUDA_ATOMIC

__device__ inline unsigned long atomicCAS(unsigned long* address, unsigned long expected, unsigned long value) {
  return atomicCAS(reinterpret_cast<unsigned long long*>(address), expected, value);
}

#endif  // __CUDACC__
