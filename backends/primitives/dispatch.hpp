// Sends a primitive to the backend of its policy.
//
// Each backend defines the primitive on its own `call`, and argument-dependent lookup finds it. The OpenMP call is a
// sequential one too, so whatever that backend does not define runs as a loop.
#pragma once

#include <tandem/backends/openmp/call.hpp>
#include <tandem/backends/primitives/sink.hpp>
#if defined(__NVCC__) && TANDEM_DEVICE_PASS
#include <tandem/backends/primitives/device_only.hpp>
#endif
#if TANDEM_HAS_GPU
#include TANDEM_VENDOR_HEADER(interop.hpp)
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/runtime/call.hpp>
#endif

#include <tuple>

TANDEM_NAMESPACE_BEGIN
namespace detail {

#if TANDEM_CAN_LAUNCH
template <class Policy>
using gpu_call_t = gpu::call;
#else
template <class Policy>
struct gpu_call_t : sequential::call<Policy> {
  // In the class itself, the failure would make Clang discard the class, and add an error for each use.
  explicit gpu_call_t(Policy& source) : sequential::call<Policy>(source) {
    static_assert(!is_gpu_system<Policy>,
                  "tandem: this call launches a kernel, so the GPU's compiler must build this file; move the call to "
                  "such a file, or define TANDEM_BACKEND_HOST to run on the CPU");
  }
};
#endif

template <class Policy>
using call_t =
    std::conditional_t<is_gpu_system<Policy>, gpu_call_t<Policy>,
                       std::conditional_t<is_openmp_system<Policy>, openmp::call<Policy>, sequential::call<Policy>>>;

/// Calls `Forms::in_kernel(args...)` in a kernel, and elsewhere the host function `Forms::on_host(args...)`. That must
/// return `auto`: the device pass never calls it, but must instantiate its kernels, and asking for its type does that.
TANDEM_ANY_SPACE
template <class Forms, class... Args>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE auto host_or_kernel(Args&... args) {
  using result = decltype(Forms::on_host(args...));
  return result(TANDEM_HOST_OR_KERNEL(Forms::on_host(args...), Forms::in_kernel(args...)));
}

template <class... Args>
inline constexpr bool is_indexed = (... && (is_random_access<Args> || !is_iterator<Args>));

/// Whether an algorithm with these arguments runs in the calling thread, wherever it is called from.
template <class Policy, class... Args>
inline constexpr bool runs_as_loop = (is_sequential_system<Policy> && !has_sink<Policy>) ||
                                     (is_openmp_system<Policy> && !is_indexed<Args...>);

/// For an algorithm whose form on the host needs scratch or random access, and whose loop for kernels needs neither.
TANDEM_ANY_SPACE
template <class Forms, class Policy, class... Args>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE auto loop_or_parallel(execution_policy<Policy>& policy, Args... args) {
  if constexpr (runs_as_loop<Policy, Args...>) {
    return Forms::in_kernel(policy, args...);
  } else {
    return detail::host_or_kernel<Forms>(policy, args...);
  }
}

namespace primitive {

// What a primitive returns. A graph on the host backend must know that without running it.

/// Something that depends on the items, for which it waits.
struct answers {
  template <class... Args>
  static nothing of(const Args&...);
};

/// The end of the argument at `Position`, which has `Count` items, or else one for each of the first range.
template <std::size_t Position, index_t Count = -1>
struct ends {
  template <class First, class... Rest>
  static auto of(const First& first, const First& last, const Rest&... rest) {
    return std::get<Position>(std::tie(first, last, rest...)) + (Count >= 0 ? Count : last - first);
  }
};

template <class Primitive>
struct forms {
  TANDEM_ANY_SPACE
  template <class Policy, class... Args>
  TANDEM_HOST_DEVICE static auto in_kernel(Policy& policy, Args&... args) {
    sequential::call<Policy> call(policy);
    return Primitive::loop(call, args...);
  }

  template <class Policy, class First, class Last, class... Rest>
  static auto on_host(Policy& policy, First& first, Last& last, Rest&... rest) {
    if constexpr (is_counted<Policy>) {
      cut_end<Last> end{last, policy.missing};
      return run_or_record(policy.whole, first, last, end, rest...);
    } else if constexpr (has_streams<Policy> && !TANDEM_HAS_GPU) {
      return run_or_record(policy, first, last, last, rest...);
    } else {
      return run(policy, first, last, rest...);
    }
  }

 private:
  template <class Policy, class... Args>
  static auto run(Policy& policy, Args&... args) {
    constexpr bool suits = !is_gpu_system<Policy> || is_indexed<Args...>;
    static_assert(suits, "tandem: an algorithm on a GPU needs random-access iterators");
    std::conditional_t<suits, call_t<Policy>, sequential::call<Policy>> call(policy);
    auto result = Primitive::run(call, args...);
    call.finish();
    return result;
  }

#if TANDEM_HAS_GPU
  template <class Policy, class First, class Last, class End, class... Rest>
  static auto run_or_record(Policy& policy, First& first, Last&, End& end, Rest&... rest) {
    return run(policy, first, end, rest...);
  }
#else
  template <class Policy, class First, class End, class... Rest>
  static auto run_on_cpu(Policy& policy, First& first, End& end, Rest&... rest) {
    if constexpr (std::is_same_v<End, cut_end<First>>) {
      First last = first + static_cast<index_t>(detail::size_of(first, end));
      return run(policy, first, last, rest...);
    } else {
      return run(policy, first, end, rest...);
    }
  }

  template <class Policy, class First, class Last, class End, class... Rest>
  static auto run_or_record(Policy& policy, First& first, [[maybe_unused]] Last& last, End& end, Rest&... rest) {
    using result = decltype(run_on_cpu(policy, first, end, rest...));
    const native_stream stream = detail::stream_of(policy);
    if constexpr (is_kind_of<Policy, execute_on_stream_nosync_base> && is_indexed<First, Rest...>) {
      if constexpr (is_given<decltype(Primitive::returns::of(first, last, rest...))>) {
        if (device::is_capturing(stream)) {
          device::record(stream, [=]() mutable {
            auto plain = device_nosync;
            run_on_cpu(plain, first, end, rest...);
          });
          return result(Primitive::returns::of(first, last, rest...));
        }
      }
    }
    device::refuse_capture(stream);
    return run_on_cpu(policy, first, end, rest...);
  }
#endif
};

/// The arguments from the position `FirstFunction` on are functions or options.
TANDEM_ANY_SPACE
template <class Primitive, std::size_t FirstFunction, class Policy, class... Args>
TANDEM_HOST_DEVICE auto dispatch(Policy& policy, Args&... args) {
#if defined(__NVCC__) && TANDEM_DEVICE_PASS
  if constexpr (is_gpu_system<Policy>) {
    detail::refuse_host_functions<Primitive, FirstFunction, sequential::call<Policy>, Args...>(
        std::index_sequence_for<Args...>{});
  }
#endif
  if constexpr (is_sequential_system<Policy>) {
    return forms<Primitive>::in_kernel(policy, args...);
  } else {
    return detail::host_or_kernel<forms<Primitive>>(policy, args...);
  }
}

}  // namespace primitive
}  // namespace detail
TANDEM_NAMESPACE_END

// The last argument says what it returns: `answers` or `ends`.
#define TANDEM_PRIMITIVE(name, first_function, ...)                                                      \
  void name(nothing); /* As in TANDEM_ALGORITHM. */                                                      \
  struct name##_primitive {                                                                              \
    using returns = __VA_ARGS__;                                                                         \
    TANDEM_ANY_SPACE                                                                                     \
    template <class Call, class... Args>                                                                 \
    TANDEM_HOST_DEVICE static auto loop(Call& call, Args&... args) {                                     \
      return sequential::name(call, args...);                                                            \
    }                                                                                                    \
    template <class Call, class... Args>                                                                 \
    static auto run(Call& call, Args&... args) {                                                         \
      return name(call, args...);                                                                        \
    }                                                                                                    \
  };                                                                                                     \
  TANDEM_ANY_SPACE                                                                                       \
  template <class Policy, class... Args>                                                                 \
  TANDEM_HOST_DEVICE auto name(execution_policy<Policy>& policy, Args... args) {                         \
    return primitive::dispatch<name##_primitive, first_function>(detail::derived_cast(policy), args...); \
  }
