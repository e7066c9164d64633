// Sends a primitive to the backend of its policy.
//
// Each backend defines the primitive on its own `call`, and argument-dependent lookup finds it. The OpenMP call is a
// sequential one too, so whatever that backend does not define runs as a loop.
#pragma once

#include <tandem/backends/openmp/call.hpp>
#if TANDEM_HAS_GPU
#include TANDEM_VENDOR_HEADER(interop.hpp)
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/runtime/call.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail {

#if TANDEM_CAN_LAUNCH
template <class Policy>
using gpu_call_t = gpu::call;
#else
template <class Policy>
struct gpu_call_t : sequential::call<Policy> {
  static_assert(!is_gpu_system<Policy>,
                "tandem: this call launches a kernel, so the GPU's compiler must build this file; move the call to "
                "such a file, or define TANDEM_BACKEND_HOST to run on the CPU");
  using sequential::call<Policy>::call;
};
#endif

template <class Policy>
using call_t =
    std::conditional_t<is_gpu_system<Policy>, gpu_call_t<Policy>,
                       std::conditional_t<is_openmp_system<Policy>, openmp::call<Policy>, sequential::call<Policy>>>;

}  // namespace detail
TANDEM_NAMESPACE_END

#if defined(__NVCC__) && TANDEM_DEVICE_PASS
#include <tandem/backends/primitives/device_only.hpp>
#define TANDEM_DECLARE_LOOP(name)                           \
  struct name##_loop {                                      \
    template <class Call, class... Args>                    \
    __device__ static void run(Call& call, Args&... args) { \
      sequential::name(call, args...);                      \
    }                                                       \
  };
#define TANDEM_REFUSE_HOST_FUNCTIONS(name, first_function)                                         \
  if constexpr (is_gpu_system<Policy>) {                                                           \
    detail::refuse_host_functions<name##_loop, first_function, sequential::call<Policy>, Args...>( \
        std::index_sequence_for<Args...>{});                                                       \
  }
#else
#define TANDEM_DECLARE_LOOP(name)
#define TANDEM_REFUSE_HOST_FUNCTIONS(name, first_function)
#endif

// After the policy, the arguments from the position `first_function` on are functions or options.
// The device pass never calls `name_from_host`, but must instantiate the kernels in it: asking for its type does that.
#define TANDEM_PRIMITIVE(name, first_function)                                                                  \
  TANDEM_DECLARE_LOOP(name)                                                                                     \
  template <class Policy, class... Args>                                                                        \
  auto name##_from_host(Policy& policy, Args&... args) {                                                        \
    constexpr bool suits = !is_gpu_system<Policy> || (... && (is_random_access<Args> || !is_iterator<Args>));   \
    static_assert(suits, "tandem: an algorithm on a GPU needs random-access iterators");                        \
    std::conditional_t<suits, call_t<Policy>, sequential::call<Policy>> call(policy);                           \
    auto result = name(call, args...);                                                                          \
    call.finish();                                                                                              \
    return result;                                                                                              \
  }                                                                                                             \
  TANDEM_ANY_SPACE                                                                                              \
  template <class Policy, class... Args>                                                                        \
  TANDEM_HOST_DEVICE auto name(execution_policy<Policy>& base, Args... args) {                                  \
    TANDEM_REFUSE_HOST_FUNCTIONS(name, first_function)                                                          \
    Policy& policy = detail::derived_cast(base);                                                                \
    [[maybe_unused]] sequential::call<Policy> in_this_thread(policy);                                           \
    if constexpr (is_sequential_system<Policy>) {                                                               \
      return sequential::name(in_this_thread, args...);                                                         \
    } else {                                                                                                    \
      using result = decltype(name##_from_host(policy, args...));                                               \
      return result(                                                                                            \
          TANDEM_HOST_OR_KERNEL(name##_from_host(policy, args...), sequential::name(in_this_thread, args...))); \
    }                                                                                                           \
  }
