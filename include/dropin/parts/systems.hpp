// Thrust's systems, their policies and their errors. `cuda` and `hip` both name the device, on every backend.
#pragma once

#include <tandem/execution/policy.hpp>
#include <tandem/utility/error.hpp>

TANDEM_NAMESPACE_BEGIN

namespace cuda_cub {

template <class Derived>
using execution_policy = device_execution_policy<Derived>;
using tag = device_system_tag;
using namespace detail::generic;

using detail::execute_on_stream_base;
using detail::execute_on_stream_nosync_base;
using par_t = std::remove_const_t<decltype(tandem::device)>;
using par_nosync_t = std::remove_const_t<decltype(tandem::device_nosync)>;
using execute_on_stream = par_t;
using execute_on_stream_nosync = par_nosync_t;

TANDEM_GLOBAL_CONSTANT par_t par{};
TANDEM_GLOBAL_CONSTANT par_nosync_t par_nosync{};

/// rocThrust's names for the reproducible policies.
TANDEM_GLOBAL_CONSTANT std::remove_const_t<decltype(tandem::reproducible)> par_det{};
TANDEM_GLOBAL_CONSTANT std::remove_const_t<decltype(tandem::reproducible_nosync)> par_det_nosync{};

/// The default stream of this file, by a handle that means the same in every file.
TANDEM_PER_BUILD TANDEM_HOST_DEVICE inline native_stream default_stream() {
  return TANDEM_HOST_OR_KERNEL(detail::device::by_name({}), native_stream{});
}

/// The stream on which `policy` runs.
template <class Derived>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE native_stream stream(const detail::execution_policy_base<Derived>& policy) {
  const native_stream handle = detail::stream_of(policy);
  return handle != native_stream{} ? handle : cuda_cub::default_stream();
}

/// Whether calls under `policy` return with their work done.
template <class Derived>
TANDEM_HOST_DEVICE bool must_perform_optional_synchronization(const detail::execution_policy_base<Derived>& policy) {
  return detail::is_blocking(policy);
}

#if TANDEM_HAS_GPU
/// Waits for the policy's stream, and returns the runtime's status.
template <class Derived>
detail::device::status synchronize(const detail::execution_policy_base<Derived>& policy) {
  const native_stream handle = detail::stream_of(policy);
  return detail::device::attempt(detail::device::relaxed([&] { return TANDEM_RUNTIME(StreamSynchronize)(handle); }));
}

/// As `synchronize`, but does nothing under `par_nosync`.
template <class Derived>
detail::device::status synchronize_optional(const detail::execution_policy_base<Derived>& policy) {
  return detail::is_blocking(policy) ? cuda_cub::synchronize(policy) : TANDEM_RUNTIME(Success);
}

template <class Derived>
detail::device::status synchronize_stream(const detail::execution_policy_base<Derived>& policy) {
  return cuda_cub::synchronize(policy);
}
template <class Derived>
detail::device::status synchronize_stream_optional(const detail::execution_policy_base<Derived>& policy) {
  return cuda_cub::synchronize_optional(policy);
}

/// Copies the bytes of `count` items, and waits. A failure throws.
template <class T>
TANDEM_PER_BUILD detail::device::status trivial_copy_to_device(T* to, const T* from, std::size_t count,
                                                               native_stream handle) {
  if (count > 0) detail::device::copy_and_wait(to, from, detail::bytes_of<T>(count), handle);
  return TANDEM_RUNTIME(Success);
}
template <class T>
TANDEM_PER_BUILD detail::device::status trivial_copy_from_device(T* to, const T* from, std::size_t count,
                                                                 native_stream handle) {
  return cuda_cub::trivial_copy_to_device(to, from, count, handle);
}

/// Throws a `system_error` unless `status` is success.
inline void throw_on_error(detail::device::status status, const char* message = "") {
  if (status == TANDEM_RUNTIME(Success)) return;
  if (TANDEM_RUNTIME(PeekAtLastError)() == status) detail::device::forget_last_error();
  throw system_error(static_cast<int>(status), detail::device::runtime_category(), message);
}
#endif

}  // namespace cuda_cub

// Thrust's device policies belong to `cuda_cub`, so programs call these unqualified.
namespace detail::on_streams {
using cuda_cub::stream, cuda_cub::must_perform_optional_synchronization;
#if TANDEM_HAS_GPU
using cuda_cub::synchronize, cuda_cub::synchronize_optional;
using cuda_cub::synchronize_stream, cuda_cub::synchronize_stream_optional;
#endif
}  // namespace detail::on_streams

namespace cpp {
using par_t = std::remove_const_t<decltype(tandem::host)>;
TANDEM_GLOBAL_CONSTANT par_t par{};
}  // namespace cpp

namespace omp {
using par_t = std::remove_const_t<decltype(par)>;
}

namespace tbb {
using par_t = detail::named_policy<execution_policy>;
TANDEM_GLOBAL_CONSTANT par_t par{};
}  // namespace tbb

// Programs reopen these, so they cannot be aliases.
// clang-format off
namespace cuda { using namespace tandem::cuda_cub; }
namespace hip { using namespace tandem::cuda_cub; }
namespace hip_rocprim { using namespace tandem::cuda_cub; }
namespace system {
namespace cuda { using namespace tandem::cuda_cub; namespace detail { using namespace tandem::cuda_cub; } }
namespace hip { using namespace tandem::cuda_cub; namespace detail { using namespace tandem::cuda_cub; } }
namespace cpp { using namespace tandem::cpp;
  namespace detail { using namespace tandem::cpp; using namespace tandem::detail::generic; } }
namespace omp { using namespace tandem::omp;
  namespace detail { using namespace tandem::omp; using namespace tandem::detail::generic; } }
namespace tbb { using namespace tandem::tbb;
  namespace detail { using namespace tandem::tbb; using namespace tandem::detail::generic; } }
}  // namespace system
// clang-format on

/// The category of the GPU runtime's error codes, whichever vendor's it is.
inline const error_category& cuda_category() { return detail::device::runtime_category(); }
inline const error_category& hip_category() { return detail::device::runtime_category(); }

namespace system {
using tandem::cuda_category, tandem::hip_category;
}  // namespace system

TANDEM_NAMESPACE_END
