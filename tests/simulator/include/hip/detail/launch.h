// Starting a kernel, and the coordinates that its threads see.
#pragma once

#include <utility>

#include "../hip_runtime_api.h"

inline thread_local dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace hip_simulator::detail {

inline constexpr std::size_t shared_bytes_per_block = 65536;

/// A kernel bound to its arguments. Each thread of the grid calls `run(closure)`.
struct Kernel {
  void (*run)(const void* closure);
  const void* closure;
  void (*destroy)(const void* closure);
};

/// Takes over `kernel`, and enqueues or captures it; or returns the reason why not.
hipError_t run_grid(Kernel kernel, dim3 grid, dim3 block, std::size_t shared_bytes, hipStream_t stream);

/// Evaluates and copies the arguments once, on the host. Each thread then gets a copy of that copy.
template <class Call, class... Arguments>
hipError_t launch(Call call, dim3 grid, dim3 block, std::size_t shared_bytes, hipStream_t stream,
                  const Arguments... arguments) {
  const auto* bound = new auto([=] { call(arguments...); });
  const auto run = [](const void* closure) { (*static_cast<decltype(bound)>(closure))(); };
  const auto destroy = [](const void* closure) { delete static_cast<decltype(bound)>(closure); };
  return run_grid({run, bound, destroy}, grid, block, shared_bytes, stream);
}

template <class... Params, std::size_t... I>
hipError_t launch_at(void (*kernel)(Params...), dim3 grid, dim3 block, void** arguments, std::size_t shared_bytes,
                     hipStream_t stream, std::index_sequence<I...>) {
  return detail::launch(kernel, grid, block, shared_bytes, stream, *static_cast<Params*>(arguments[I])...);
}

}  // namespace hip_simulator::detail

/// Unlike HIP's, it needs the kernel's type.
template <class... Params>
hipError_t hipLaunchKernel(void (*kernel)(Params...), dim3 grid, dim3 block, void** arguments, std::size_t shared_bytes,
                           hipStream_t stream) {
  return hip_simulator::detail::launch_at(kernel, grid, block, arguments, shared_bytes, stream,
                                          std::index_sequence_for<Params...>{});
}

#define HIP_KERNEL_NAME(...) __VA_ARGS__

// The lambda lets a kernel template deduce its parameters.
#define hipLaunchKernelGGL(kernel, ...) \
  ::hip_simulator::detail::launch([=](const auto&... hip_arguments) { (kernel)(hip_arguments...); }, __VA_ARGS__)
