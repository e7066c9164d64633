// HIP's kernel language on the simulator. Neither __HIP__ nor __HIP_CPU_RT__ is defined, so that rocPRIM takes the
// paths that it takes on AMD hardware, through the intrinsics declared here.
#pragma once

// rocPRIM relies on HIP to include these.
#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <iostream>

#include "detail/atomics.h"
#include "detail/launch.h"
#include "detail/wavefront.h"
#include "hip_runtime_api.h"
#include "hip_vector_types.h"

// rocPRIM picks its instructions by architecture. From ROCm 6 on it picks its tuning so too, in the device's pass.
#define __AMDGCN_WAVEFRONT_SIZE HIP_SIMULATOR_WAVEFRONT
#if HIP_VERSION_MAJOR >= 6
#define __HIP_PLATFORM_AMD__ 1
#define __HIP_DEVICE_COMPILE__ 1
#define __AMDGCN__ 1
#if HIP_SIMULATOR_WAVEFRONT == 32
#define __amdgcn_processor__ "gfx1100"
#define __GFX11__ 1
#else
#define __amdgcn_processor__ "gfx942"
#define __gfx942__ 1
#define __GFX9__ 1
#endif
#elif HIP_SIMULATOR_WAVEFRONT == 32
#define __gfx1030__ 1
#endif

// Leave out the parts of rocPRIM that need AMD assembly or textures.
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0
#define ROCPRIM_ITERATOR_TEXTURE_CACHE_ITERATOR_HPP_

// An OS thread runs one block at a time, so its storage is that block's. It holds what the previous block left.
// rocPRIM counts on LDS being better aligned than its type asks, and no item asks for more than this.
#define __shared__ __attribute__((aligned(512))) static thread_local
#define HIP_DYNAMIC_SHARED(type, name) \
  __shared__ type name[::hip_simulator::detail::shared_bytes_per_block / sizeof(type)];

#define __launch_bounds__(...)
#define __hip_assert assert
#define hipThreadIdx_x threadIdx.x

// Barriers. A thread that has returned counts as having arrived, and does not vote.

int __syncthreads_count(int predicate);
inline void __syncthreads() { __syncthreads_count(0); }
inline int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
inline int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }

// Bits

inline unsigned __popc(unsigned bits) { return __builtin_popcount(bits); }
inline unsigned __popcll(unsigned long long bits) { return __builtin_popcountll(bits); }
inline unsigned __ffs(unsigned bits) { return __builtin_ffs(static_cast<int>(bits)); }
inline unsigned __ffsll(unsigned long long bits) { return __builtin_ffsll(static_cast<long long>(bits)); }
inline int __clz(int bits) { return bits == 0 ? 32 : __builtin_clz(bits); }
inline int __clzll(long long bits) { return bits == 0 ? 64 : __builtin_clzll(bits); }
