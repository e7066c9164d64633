// The backend, the namespace, and what the compiler can do in this file.
#pragma once

#if __cplusplus < 201703L
#error "Tandem needs C++17 or newer: pass -std=c++17."
#endif

/// major * 10000 + minor * 100 + patch.
#define TANDEM_VERSION 100

#if defined(TANDEM_BACKEND_CUDA_CUB) + defined(TANDEM_BACKEND_HIP_ROCPRIM) + defined(TANDEM_BACKEND_HOST) > 1
#error "Tandem: define only one of TANDEM_BACKEND_CUDA_CUB, TANDEM_BACKEND_HIP_ROCPRIM and TANDEM_BACKEND_HOST"
#elif defined(TANDEM_BACKEND_CUDA_CUB) || defined(TANDEM_BACKEND_HIP_ROCPRIM) || defined(TANDEM_BACKEND_HOST)
// The user has chosen.
#elif defined(THRUST_DEVICE_SYSTEM)
#include <tandem/system_numbers.hpp>
#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#define TANDEM_BACKEND_CUDA_CUB
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_HIP
#define TANDEM_BACKEND_HIP_ROCPRIM
#else
#define TANDEM_BACKEND_HOST
#endif
#elif defined(__CUDACC__)
#define TANDEM_BACKEND_CUDA_CUB
#elif defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)
#define TANDEM_BACKEND_HIP_ROCPRIM
#elif __has_include(<cuda_runtime_api.h>)
#define TANDEM_BACKEND_CUDA_CUB
#else
#define TANDEM_BACKEND_HOST
#endif

// A program that chose one of Thrust's CPU systems gets its rules: the device is that system, in the host's memory.
#if defined(TANDEM_BACKEND_HOST) && defined(THRUST_DEVICE_SYSTEM)
#include <tandem/system_numbers.hpp>
#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_OMP
#define TANDEM_CPU_SYSTEM omp
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_TBB
#define TANDEM_CPU_SYSTEM tbb
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CPP
#define TANDEM_CPU_SYSTEM cpp
#endif
#endif

// TANDEM_VENDOR_HEADER(file) names that file in the vendor's folder. The inline namespace names the backend and
// whether calls are checked, so that files that disagree on either fail to link. Its tag does so for return types.
// TANDEM_VENDOR_VALUES says that tuples, pairs and the standard function objects are those of the vendor's
// `values.hpp`.
#ifdef TANDEM_CHECKED
#define TANDEM_ABI_NAME(backend) TANDEM_JOIN(tandem_v1_, backend, _checked)
#else
#define TANDEM_ABI_NAME(backend) TANDEM_JOIN(tandem_v1_, backend)
#endif
// clang-format off
#if defined(TANDEM_BACKEND_CUDA_CUB)
#define TANDEM_HAS_GPU 1
#define TANDEM_ABI_NAMESPACE TANDEM_ABI_NAME(cuda_cub)
#define TANDEM_VENDOR_HEADER(file) <tandem/backends/cuda_cub/file>
#define TANDEM_VENDOR_VALUES
#elif defined(TANDEM_BACKEND_HIP_ROCPRIM)
#define TANDEM_HAS_GPU 1
#define TANDEM_ABI_NAMESPACE TANDEM_ABI_NAME(hip_rocprim)
#define TANDEM_VENDOR_HEADER(file) <tandem/backends/hip_rocprim/file>
#elif defined(TANDEM_CPU_SYSTEM)
#define TANDEM_HAS_GPU 0
#define TANDEM_ABI_NAMESPACE TANDEM_ABI_NAME(TANDEM_CPU_SYSTEM)
#else
#define TANDEM_HAS_GPU 0
#define TANDEM_ABI_NAMESPACE TANDEM_ABI_NAME(host)
#endif
// clang-format on

/// Marks a function that both the host and kernels may call.
#if defined(__CUDACC__)
#define TANDEM_HOST_DEVICE __host__ __device__
#elif defined(__HIP__)
#include <hip/hip_runtime.h>
#define TANDEM_HOST_DEVICE __host__ __device__
#else
#define TANDEM_HOST_DEVICE
#endif

/// Whether this file can launch kernels. A plain .cpp file in a GPU build cannot. Overridable.
#ifndef TANDEM_CAN_LAUNCH
#if TANDEM_HAS_GPU && (defined(__CUDACC__) || defined(__HIP__))
#define TANDEM_CAN_LAUNCH 1
#else
#define TANDEM_CAN_LAUNCH 0
#endif
#endif

#if (defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)) && !defined(TANDEM_IN_KERNEL)
#define TANDEM_DEVICE_PASS 1
// A kernel may bind a reference only to an object in device memory.
#define TANDEM_GLOBAL_CONSTANT [[maybe_unused]] static __device__ constexpr
#else
#define TANDEM_DEVICE_PASS 0
#define TANDEM_GLOBAL_CONSTANT inline constexpr
#endif

// Evaluates one of two expressions. A toolchain without a device pass overrides TANDEM_IN_KERNEL() to ask at run time.
#if defined(TANDEM_IN_KERNEL)
#define TANDEM_HOST_OR_KERNEL(on_host, in_kernel) (TANDEM_IN_KERNEL() ? (in_kernel) : (on_host))
#elif TANDEM_DEVICE_PASS
#define TANDEM_IN_KERNEL() true
#define TANDEM_HOST_OR_KERNEL(on_host, in_kernel) (in_kernel)
#else
#define TANDEM_IN_KERNEL() false
#define TANDEM_HOST_OR_KERNEL(on_host, in_kernel) (on_host)
#endif

// Files may differ in their GPU architectures, default stream, OpenMP and pooling, and still share Tandem's types. So
// that the linker gives none of them another's code, each function that depends on those, or calls one that does, has
// the build in its name: by TANDEM_PER_BUILD, or by the namespaces at the end of this file. HIP does not tell a header
// its architectures, and hides OpenMP from the pass that names kernels.
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define TANDEM_PER_THREAD_STREAM 1
#else
#define TANDEM_PER_THREAD_STREAM 0
#endif
#define TANDEM_JOIN_FIRST(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, ...) \
  a##b##c##d##e##f##g##h##i##j##k##l##m##n##o##p##q##r##s##t##u##v##w##x##y##z
#define TANDEM_JOIN(...) TANDEM_JOIN_FIRST(__VA_ARGS__, , , , , , , , , , , , , , , , , , , , , , , , , , )
#define TANDEM_QUOTE_AS_IS(...) #__VA_ARGS__
#define TANDEM_QUOTE(...) TANDEM_QUOTE_AS_IS(__VA_ARGS__)
#ifdef __CUDA_ARCH_LIST__
#define TANDEM_KERNELS_BUILD TANDEM_JOIN(build_, TANDEM_PER_THREAD_STREAM, _, __CUDA_ARCH_LIST__)
#else
#define TANDEM_KERNELS_BUILD TANDEM_JOIN(build_, TANDEM_PER_THREAD_STREAM, _, TANDEM_CAN_LAUNCH)
#endif
// Checked mode finds an overrun, or a use after free, by the bounds of allocations, which a pool would hide.
#if defined(TANDEM_POOLED_VECTORS) && TANDEM_HAS_GPU && !defined(TANDEM_CHECKED)
#define TANDEM_POOLS_VECTORS 1
#else
#define TANDEM_POOLS_VECTORS 0
#endif
#ifdef _OPENMP
#define TANDEM_BUILD TANDEM_JOIN(TANDEM_KERNELS_BUILD, _, TANDEM_POOLS_VECTORS, _omp)
#else
#define TANDEM_BUILD TANDEM_JOIN(TANDEM_KERNELS_BUILD, _, TANDEM_POOLS_VECTORS)
#endif
#define TANDEM_PER_BUILD __attribute__((abi_tag(TANDEM_QUOTE(TANDEM_BUILD))))

// One template serves kernels and host-only types such as std::list, and nvcc warns of each host-only instance, whether
// or not a kernel reaches it. The namespace macros mute that for calls; a template that also destroys such objects
// needs TANDEM_ANY_SPACE. What a kernel does reach is an error, by backends/primitives/device_only.hpp. They also mute
// two needless remarks, on TANDEM_LOCAL with internal linkage and on TANDEM_PER_BUILD in templates.
#if defined(__NVCC__)
#define TANDEM_MUTE_SPACE_WARNINGS \
  _Pragma("nv_diagnostic push") _Pragma("nv_diag_suppress 1407,2648,20011,20013,20014,20015")
#define TANDEM_RESTORE_SPACE_WARNINGS _Pragma("nv_diagnostic pop")
#define TANDEM_ANY_SPACE _Pragma("nv_exec_check_disable")
#else
#define TANDEM_MUTE_SPACE_WARNINGS
#define TANDEM_RESTORE_SPACE_WARNINGS
#define TANDEM_ANY_SPACE
#endif

// GCC 13 takes the item at a temporary iterator for a part of that iterator.
#if defined(__GNUC__) && __GNUC__ >= 13 && !defined(__clang__)
#define TANDEM_MUTE_DANGLING_WARNINGS _Pragma("GCC diagnostic ignored \"-Wdangling-reference\"")
#else
#define TANDEM_MUTE_DANGLING_WARNINGS
#endif

// For kernels and what launches them. Each shared library may have a runtime of its own, which knows only that
// library's kernels, so the loader must not put another library's copy in their place.
#define TANDEM_LOCAL __attribute__((visibility("hidden")))

// Ends a kernel that cannot go on; the host sees a system_error.
#if defined(__CUDA_ARCH__)
#define TANDEM_TRAP() __trap()
#else
#define TANDEM_TRAP() __builtin_trap()
#endif

#if TANDEM_DEVICE_PASS
#define TANDEM_UNROLL _Pragma("unroll")
#define TANDEM_NO_UNROLL _Pragma("unroll 1")
#else
#define TANDEM_UNROLL
#define TANDEM_NO_UNROLL
#endif

// A program asks for the conversions and comparisons of its own types, and its global names may be those of our
// parameters. So, as in the standard library's headers, its stricter warnings pass over ours. Those of -Wall and
// -Wextra do not.
#define TANDEM_MUTE_STRICT_WARNINGS                                                                           \
  _Pragma("GCC diagnostic ignored \"-Wconversion\"") _Pragma("GCC diagnostic ignored \"-Wsign-conversion\"")  \
      _Pragma("GCC diagnostic ignored \"-Wfloat-conversion\"") _Pragma("GCC diagnostic ignored \"-Wshadow\"") \
          _Pragma("GCC diagnostic ignored \"-Wfloat-equal\"") _Pragma("GCC diagnostic ignored \"-Wdouble-promotion\"")

// With the drop-in headers on the include path the library lives in `thrust`, where users specialise and overload.
#if !__has_include(<thrust/tandem_dropin.h>)
#define TANDEM_NAMESPACE tandem
#else
#if defined(THRUST_CUB_WRAPPED_NAMESPACE)
#define TANDEM_NAMESPACE THRUST_CUB_WRAPPED_NAMESPACE::thrust
#elif defined(THRUST_WRAPPED_NAMESPACE)
#define TANDEM_NAMESPACE THRUST_WRAPPED_NAMESPACE::thrust
#else
#define TANDEM_NAMESPACE thrust
#endif
namespace TANDEM_NAMESPACE {}
namespace tandem = TANDEM_NAMESPACE;  // NOLINT(misc-unused-alias-decls)
#endif

// clang-format off
#define TANDEM_NAMESPACE_BEGIN TANDEM_MUTE_SPACE_WARNINGS _Pragma("GCC diagnostic push") TANDEM_MUTE_DANGLING_WARNINGS \
  TANDEM_MUTE_STRICT_WARNINGS namespace TANDEM_NAMESPACE { inline namespace TANDEM_ABI_NAMESPACE {
#define TANDEM_NAMESPACE_END } } _Pragma("GCC diagnostic pop") TANDEM_RESTORE_SPACE_WARNINGS

// Each later `namespace detail::gpu`, and so on, reopens one of these.
namespace TANDEM_NAMESPACE { inline namespace TANDEM_ABI_NAMESPACE __attribute__((abi_tag)) { namespace detail {
inline namespace TANDEM_KERNELS_BUILD {
namespace gpu {}
}
inline namespace TANDEM_BUILD {
namespace checked {}
namespace described {}
namespace enqueued {}
namespace generic {}
namespace openmp {}
namespace primitive {}
namespace qualified {}
namespace sequential {}
/// As a default template argument, marks a constructor that a class inherits: such a one loses TANDEM_PER_BUILD.
struct this_build;
}
} } }
// clang-format on
