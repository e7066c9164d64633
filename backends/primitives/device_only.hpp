// Makes nvcc refuse a function that only the host can call, wherever it lies in a kernel's arguments.
//
// nvcc refuses such a call from a `__device__` function. From a `__host__ __device__` one, as every adaptor and
// iterator is, it drops the call and all that depends on it, and its warning cannot tell a kernel from a host policy.
// So each primitive on a GPU is also compiled as a loop that never runs, with each function replaced by a `device_only`
// one. Clang reports only the calls that a kernel reaches, and needs none of this.
#pragma once

#include <tandem/iterator/traits.hpp>
#include <tandem/utility/adaptors.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Function, class... Args>
using device_body_t = decltype(body_of<Function>::type::device_body(detail::declval<Args>()...));

template <class Function>
struct device_only {
  mutable Function function;

  template <class... Args>
  __device__ auto operator()(Args&&... args) const -> decltype(function(std::forward<Args>(args)...)) {
    // The library's function objects call the items' own operators.
    if constexpr (is_valid<device_body_t, Function, Args...>) {
      body_of<Function>::type::device_body(std::forward<Args>(args)...);
    }
    return function(std::forward<Args>(args)...);
  }
};

template <class T, bool IsFunction, bool HasParts = is_valid<has_parts_t, T>>
struct guarded : std::conditional<IsFunction && !is_iterator<T>, device_only<T>, T> {};

template <class Part>
using guarded_part_t = typename guarded<Part, true>::type;

template <class T, bool IsFunction>
struct guarded<T, IsFunction, true> {
  using type = typename T::template with_parts<guarded_part_t>;
};

template <class Primitive, class... Args>
__device__ void loop_on_device(Args&... args) {
  Primitive::loop(args...);
}

/// nvcc checks only functions that it keeps, and this one is empty.
template <class Primitive, class... Args>
__device__ __attribute__((used)) void keep_checked() {
  static_cast<void>(&loop_on_device<Primitive, Args...>);
}

/// Compiles `Primitive::loop` for the arguments, of which those from `FirstFunction` on are functions or options.
template <class Primitive, std::size_t FirstFunction, class Call, class... Args, std::size_t... I>
TANDEM_HOST_DEVICE auto refuse_host_functions(std::index_sequence<I...>) {
  detail::keep_checked<Primitive, Call, typename guarded<Args, (I >= FirstFunction)>::type...>();
}

}  // namespace detail
TANDEM_NAMESPACE_END
