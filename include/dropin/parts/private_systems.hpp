// Those of Thrust's private names for dispatch that real programs and libraries reach for.
#pragma once

#include <tandem/execution/policy.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

using tandem::get_temporary_buffer, tandem::return_temporary_buffer;

using seq_t = std::remove_const_t<decltype(tandem::seq)>;
using host_t = std::remove_const_t<decltype(tandem::host)>;
using device_t = std::remove_const_t<decltype(tandem::device)>;

}  // namespace detail

namespace cuda_cub {

/// A policy of the host and one of the device, in either order. Only the copies take it, on the device's stream.
template <class From, class To>
struct cross_system : tandem::execution_policy<cross_system<From, To>> {
  TANDEM_HOST_DEVICE cross_system(tandem::execution_policy<From>& from, tandem::execution_policy<To>& to)
      : sys1(from), sys2(to) {}
  TANDEM_HOST_DEVICE cross_system<To, From> rotate() const { return {sys2, sys1}; }
  friend TANDEM_HOST_DEVICE native_stream get_stream(const cross_system& both) {
    return detail::is_device_system<From> ? detail::stream_of(both.sys1) : detail::stream_of(both.sys2);
  }

  tandem::execution_policy<From>& sys1;
  tandem::execution_policy<To>& sys2;
};

}  // namespace cuda_cub

template <class From, class To>
inline constexpr bool detail::is_cross_system<cuda_cub::cross_system<From, To>> = true;

namespace system::detail {

using bad_alloc = tandem::detail::out_of_memory;

namespace sequential {
template <class Derived>
using execution_policy = tandem::detail::sequential_policy_base<Derived>;
using tag = tandem::detail::seq_t;
using namespace tandem::detail::generic;
}  // namespace sequential

namespace generic {

/// A policy's override forwards to these, the algorithms' own definitions.
using namespace tandem::detail::generic;

/// Takes any policy, as the worst match.
struct tag {
  template <class Policy>
  TANDEM_HOST_DEVICE tag(const Policy&) {}
};

/// The system that serves all of `systems`: the first of them that has its type, or else a new tag.
template <class First, class... Rest>
TANDEM_HOST_DEVICE decltype(auto) select_system(tandem::execution_policy<First>& first,
                                                tandem::execution_policy<Rest>&... rest) {
  using selected = tandem::detail::selected_system_t<First, Rest...>;
  if constexpr (std::is_same_v<selected, First>) {
    return tandem::detail::derived_cast(first);
  } else if constexpr (tandem::detail::is_cross_system<selected> && sizeof...(Rest) == 1) {
    return cuda_cub::cross_system<First, Rest...>(first, rest...);
  } else if constexpr ((... || std::is_same_v<selected, Rest>)&&!tandem::detail::is_cross_system<selected>) {
    return generic::select_system(rest...);
  } else {
    return selected{};
  }
}

}  // namespace generic
}  // namespace system::detail

TANDEM_NAMESPACE_END
