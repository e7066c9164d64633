// Thrust's macros: its version, its systems and compilers, its namespace, and the helpers that programs borrow.
//
// Once CUB is included, the vendor's equivalent definitions replace all but those that enter_cub.hpp saves.
#pragma once

#include <tandem/config.hpp>
#include <tandem/system_numbers.hpp>

// It defines THRUST_VERSION, the release whose interface this is: major * 100000 + minor * 100 + subminor.
#include <thrust/version.h>

// Thrust needs libcu++ on every system, so programs count on its macros. NVIDIA's would mark nothing for an AMD GPU.
#if !defined(__HIP__) && __has_include(<cuda/version>)
#include <cuda/version>
#if CCCL_VERSION >= 2008000
#define TANDEM_FINDS_LIBCUDACXX
#endif
#endif

// Programs choose `cuda::` names by Thrust's version, which must therefore be no newer than libcu++.
#if defined(TANDEM_FINDS_LIBCUDACXX) && \
    CCCL_VERSION / 1000 < THRUST_VERSION / 100000 * 1000 + THRUST_VERSION / 100 % 1000
#undef THRUST_VERSION
#define THRUST_VERSION (CCCL_MAJOR_VERSION * 100000 + CCCL_MINOR_VERSION * 100 + CCCL_PATCH_VERSION)
#endif
#define THRUST_MAJOR_VERSION (THRUST_VERSION / 100000)
#define THRUST_MINOR_VERSION (THRUST_VERSION / 100 % 1000)
#define THRUST_SUBMINOR_VERSION (THRUST_VERSION % 100)
#define THRUST_PATCH_NUMBER 0

#if defined(THRUST_DEVICE_SYSTEM)
// The user has chosen.
#elif defined(TANDEM_BACKEND_CUDA_CUB)
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CUDA
#elif defined(TANDEM_BACKEND_HIP_ROCPRIM)
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_HIP
#elif defined(_OPENMP)
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_OMP
#else
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#endif

#ifndef THRUST_HOST_SYSTEM
#define THRUST_HOST_SYSTEM THRUST_HOST_SYSTEM_CPP
#endif

// NOLINTBEGIN(bugprone-reserved-identifier)
#ifdef TANDEM_CPU_SYSTEM
#define __THRUST_DEVICE_SYSTEM_NAMESPACE TANDEM_CPU_SYSTEM
#elif defined(TANDEM_BACKEND_HIP_ROCPRIM)
#define __THRUST_DEVICE_SYSTEM_NAMESPACE hip
#else
#define __THRUST_DEVICE_SYSTEM_NAMESPACE cuda
#endif
#define __THRUST_HOST_SYSTEM_NAMESPACE cpp
// clang-format off
#define __THRUST_DEVICE_SYSTEM_ROOT thrust/system/__THRUST_DEVICE_SYSTEM_NAMESPACE
#define __THRUST_HOST_SYSTEM_ROOT thrust/system/__THRUST_HOST_SYSTEM_NAMESPACE
// clang-format on

#ifndef _CCCL_HOST_DEVICE
#define _CCCL_HOST __host__
#define _CCCL_DEVICE __device__
#define _CCCL_HOST_DEVICE TANDEM_HOST_DEVICE
#define _CCCL_EXEC_CHECK_DISABLE TANDEM_ANY_SPACE
#define _CCCL_FORCEINLINE inline
#endif
// NOLINTEND(bugprone-reserved-identifier)

#define THRUST_UNKNOWN 0
#define THRUST_FALSE 0
#define THRUST_TRUE 1
#ifdef _OPENMP
#define THRUST_DEVICE_COMPILER_IS_OMP_CAPABLE THRUST_TRUE
#else
#define THRUST_DEVICE_COMPILER_IS_OMP_CAPABLE THRUST_FALSE
#endif

#define THRUST_HOST_COMPILER_UNKNOWN 0
#define THRUST_HOST_COMPILER_MSVC 1
#define THRUST_HOST_COMPILER_GCC 2
#define THRUST_HOST_COMPILER_CLANG 3
#define THRUST_HOST_COMPILER_INTEL 4

#define THRUST_DEVICE_COMPILER_UNKNOWN 0
#define THRUST_DEVICE_COMPILER_MSVC 1
#define THRUST_DEVICE_COMPILER_GCC 2
#define THRUST_DEVICE_COMPILER_CLANG 3
#define THRUST_DEVICE_COMPILER_NVCC 4
#define THRUST_DEVICE_COMPILER_HIP 5

#if defined(__clang__)
#define THRUST_HOST_COMPILER THRUST_HOST_COMPILER_CLANG
#else
#define THRUST_HOST_COMPILER THRUST_HOST_COMPILER_GCC
#define THRUST_GCC_VERSION (__GNUC__ * 10000 + __GNUC_MINOR__ * 100 + __GNUC_PATCHLEVEL__)
#endif

#if defined(__CUDACC__)
#define THRUST_DEVICE_COMPILER THRUST_DEVICE_COMPILER_NVCC
#elif defined(__HIP__)
#define THRUST_DEVICE_COMPILER THRUST_DEVICE_COMPILER_HIP
#else
#define THRUST_DEVICE_COMPILER THRUST_HOST_COMPILER
#endif

#if __cplusplus > 201703L
#define THRUST_CPP_DIALECT 2020
#else
#define THRUST_CPP_DIALECT 2017
#endif

#ifdef THRUST_CUB_WRAPPED_NAMESPACE
#define THRUST_WRAPPED_NAMESPACE THRUST_CUB_WRAPPED_NAMESPACE
#endif
// clang-format off
#ifdef THRUST_WRAPPED_NAMESPACE
#define THRUST_NS_PREFIX namespace THRUST_WRAPPED_NAMESPACE {
#define THRUST_NS_POSTFIX }
#else
#define THRUST_NS_PREFIX
#define THRUST_NS_POSTFIX
#endif
#define THRUST_NS_QUALIFIER ::TANDEM_NAMESPACE
#define THRUST_NAMESPACE_BEGIN namespace TANDEM_NAMESPACE { inline namespace TANDEM_ABI_NAMESPACE {
#define THRUST_NAMESPACE_END } }
// clang-format on

// Programs mark their functors for a GPU even where there is none. On a GPU backend the runtime defines these.
#if !TANDEM_HAS_GPU && !defined(__host__) && !defined(__CUDACC__) && !defined(__HIP__)
#define __host__    // NOLINT(bugprone-reserved-identifier)
#define __device__  // NOLINT(bugprone-reserved-identifier)
#endif

#define THRUST_HOST __host__
#define THRUST_DEVICE __device__
#define THRUST_HOST_DEVICE TANDEM_HOST_DEVICE
#define THRUST_HIP_LAUNCH_BOUNDS_DEFAULT __launch_bounds__(256)

/// At global scope: declares that the bytes of a type may be copied in place of its copy constructor.
#define THRUST_PROCLAIM_TRIVIALLY_RELOCATABLE(...) \
  template <>                                      \
  struct tandem::proclaim_trivially_relocatable<__VA_ARGS__> : ::std::true_type {};

/// At global scope: declares that an iterator's items are consecutive in memory.
#define THRUST_PROCLAIM_CONTIGUOUS_ITERATOR(...) \
  template <>                                    \
  struct tandem::proclaim_contiguous_iterator<__VA_ARGS__> : ::std::true_type {};

#define THRUST_STATIC_ASSERT(...) static_assert(__VA_ARGS__)
#define THRUST_STATIC_ASSERT_MSG(condition, message) static_assert(condition, message)
#define THRUST_IF_CONSTEXPR if constexpr
#define THRUST_NODISCARD [[nodiscard]]
#define THRUST_ALIGNOF(...) alignof(__VA_ARGS__)
#define THRUST_UNUSED_VAR(name) static_cast<void>(name)
#define THRUST_CURRENT_FUNCTION __PRETTY_FUNCTION__
#define THRUST_PREVENT_MACRO_SUBSTITUTION
#define THRUST_MR_DEFAULT_ALIGNMENT alignof(::std::max_align_t)

#define THRUST_FWD(value) static_cast<decltype(value)&&>(value)
#define THRUST_RETURNS(...) \
  noexcept(noexcept(__VA_ARGS__)) { return (__VA_ARGS__); }
#define THRUST_DECLTYPE_RETURNS(...) \
  noexcept(noexcept(__VA_ARGS__))->decltype(__VA_ARGS__) { return (__VA_ARGS__); }

#define THRUST_PP_STRINGIZE(...) TANDEM_QUOTE(__VA_ARGS__)
#define THRUST_PP_EXPAND(...) __VA_ARGS__
#define THRUST_PP_EXPAND_ARGS(...) __VA_ARGS__
#define THRUST_PP_CAT2(left, right) TANDEM_JOIN(left, right)

#define THRUST_DISABLE_MSVC_WARNING_BEGIN(number)
#define THRUST_DISABLE_MSVC_WARNING_END(number)
#define THRUST_DISABLE_MSVC_FORCING_VALUE_TO_BOOL_WARNING_BEGIN
#define THRUST_DISABLE_MSVC_FORCING_VALUE_TO_BOOL_WARNING_END
#define THRUST_DISABLE_MSVC_POSSIBLE_LOSS_OF_DATA_WARNING_BEGIN
#define THRUST_DISABLE_MSVC_POSSIBLE_LOSS_OF_DATA_WARNING_END
#define THRUST_DISABLE_CLANG_SELF_ASSIGNMENT_WARNING(statement) statement
