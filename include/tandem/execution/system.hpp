// Systems: where an algorithm runs, and which memory it reaches.
#pragma once

#include <tandem/utility/traits.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

namespace generic {
/// A base of every policy, through which argument-dependent lookup finds the algorithms' default definitions.
struct defaults {};
}  // namespace generic

namespace on_streams {
/// A base of the device's policies, through which that lookup finds the drop-in headers' functions on their streams.
struct lookup {};
}  // namespace on_streams

/// What entry points accept. It is a more distant base than `execution_policy`, so that definitions beat entry points.
template <class Derived>
struct execution_policy_base : generic::defaults {};

template <class T>
TANDEM_HOST_DEVICE constexpr T& strip_const(const T& object) {
  return const_cast<T&>(object);
}

template <class Derived>
TANDEM_HOST_DEVICE constexpr Derived& derived_cast(execution_policy_base<Derived>& policy) {
  return static_cast<Derived&>(policy);
}

template <class Derived>
TANDEM_HOST_DEVICE constexpr const Derived& derived_cast(const execution_policy_base<Derived>& policy) {
  return static_cast<const Derived&>(policy);
}

}  // namespace detail

/// The base of every policy. Derive a policy from one of the three below to override algorithms, `get_stream` or
/// `get_temporary_buffer` for it: declare functions of those names that take it first, in its namespace.
template <class Derived>
struct execution_policy : detail::execution_policy_base<Derived> {};

struct host_system_tag;

/// Runs in the calling thread.
template <class Derived>
struct host_execution_policy : execution_policy<Derived> {
  using tag_type = host_system_tag;
};

namespace detail {

/// Runs on OpenMP threads, over host memory, in a build for any backend.
template <class Derived>
struct threaded_policy : host_execution_policy<Derived> {};

/// The base of a system's tag, to which every policy of that system converts.
template <class Tag, template <class> class Family>
struct tag_of : Family<Tag> {
  tag_of() = default;
  template <class Derived>
  TANDEM_HOST_DEVICE constexpr tag_of(const Family<Derived>&) {}
};

}  // namespace detail

/// The system of the host's iterators.
struct host_system_tag : detail::tag_of<host_system_tag, host_execution_policy> {
  using tag_of::tag_of;
};

namespace cpp {
template <class Derived>
using execution_policy = host_execution_policy<Derived>;
using tag = host_system_tag;
}  // namespace cpp

// Two systems on threads, since programs overload on both.
#define TANDEM_THREADED_SYSTEM(name)                           \
  namespace name {                                             \
  struct tag;                                                  \
  template <class Derived>                                     \
  struct execution_policy : detail::threaded_policy<Derived> { \
    using tag_type = tag;                                      \
  };                                                           \
  struct tag : detail::tag_of<tag, execution_policy> {         \
    using tag_of::tag_of;                                      \
  };                                                           \
  }
TANDEM_THREADED_SYSTEM(omp)
TANDEM_THREADED_SYSTEM(tbb)
#undef TANDEM_THREADED_SYSTEM

#ifdef TANDEM_CPU_SYSTEM
template <class Derived>
struct device_execution_policy : TANDEM_CPU_SYSTEM::execution_policy<Derived> {};
using device_system_tag = TANDEM_CPU_SYSTEM::tag;
#else
struct device_system_tag;

/// Runs on the GPU, or on OpenMP threads in a build for the host backend.
template <class Derived>
struct device_execution_policy : execution_policy<Derived>, detail::on_streams::lookup {
  using tag_type = device_system_tag;
};

/// The system of the device's iterators.
struct device_system_tag : detail::tag_of<device_system_tag, device_execution_policy> {
  using tag_of::tag_of;
};
#endif

/// The system of iterators that reach no memory, such as counting iterators. It converts to every other.
struct any_system_tag : execution_policy<any_system_tag> {
  using tag_type = any_system_tag;
  template <class System, class = typename System::tag_type>
  TANDEM_HOST_DEVICE constexpr operator System() const {
    return System();
  }
};

template <class T>
struct is_execution_policy : std::is_base_of<detail::generic::defaults, T> {};

template <class T>
inline constexpr bool is_execution_policy_v = is_execution_policy<T>::value;

namespace detail {

template <template <class> class Base, class Derived>
std::true_type derives_from(const Base<Derived>*);
template <template <class> class Base>
std::false_type derives_from(...);

template <class System, template <class> class Base>
inline constexpr bool is_kind_of = decltype(detail::derives_from<Base>(std::declval<System*>()))::value;

/// Whether the device's memory is kept apart from the host's. It is even on the host backend, which so refuses what a
/// GPU would, unless the program chose one of Thrust's CPU systems.
inline constexpr bool is_device_apart = !is_kind_of<device_system_tag, host_execution_policy>;

template <class System>
inline constexpr bool is_device_system = is_kind_of<System, device_execution_policy> ||
                                         (std::is_base_of_v<device_system_tag, System> &&
                                          !std::is_same_v<device_system_tag, host_system_tag>);

template <class A, class B>
inline constexpr bool shares_memory = !is_device_apart || is_device_system<A> == is_device_system<B>;

template <class System>
inline constexpr bool is_openmp_system =
    is_device_apart&& is_device_system<System> ? !TANDEM_HAS_GPU : is_kind_of<System, threaded_policy>;

template <class System>
inline constexpr bool is_gpu_system = TANDEM_HAS_GPU&& is_device_system<System>;

template <class System>
inline constexpr bool is_sequential_system = !is_gpu_system<System> && !is_openmp_system<System>;

/// Whether its work may be put off: on a GPU's stream, or on the host backend in a graph.
template <class System>
inline constexpr bool has_streams = is_device_apart&& is_device_system<System>;

/// A base of the policies under which the order of operations does not depend on timing or on the backend.
struct fixed_order {};

template <class Policy>
inline constexpr bool is_reproducible = std::is_base_of_v<fixed_order, Policy>;

/// Host and device iterators met together, in this order. Only the copies accept it.
template <class From, class To>
struct cross_system : execution_policy<cross_system<From, To>> {};

template <class System>
inline constexpr bool is_cross_system = false;
template <class From, class To>
inline constexpr bool is_cross_system<cross_system<From, To>> = true;

/// The same in an `enqueue` call.
struct crossing_without_wait : execution_policy<crossing_without_wait> {};
template <>
inline constexpr bool is_cross_system<crossing_without_wait> = true;

template <class A, class B>
constexpr auto* common_system_of_two() {
  if constexpr (std::is_same_v<A, B> || std::is_same_v<B, any_system_tag> || is_cross_system<A>) {
    return static_cast<A*>(nullptr);
  } else if constexpr (std::is_same_v<A, any_system_tag> || is_cross_system<B>) {
    return static_cast<B*>(nullptr);
  } else if constexpr (!shares_memory<A, B>) {
    return static_cast<cross_system<A, B>*>(nullptr);
  } else {
    using device_or_host =
        std::conditional_t<is_device_system<A> && is_device_system<B>, device_system_tag, host_system_tag>;
    return static_cast<device_or_host*>(nullptr);
  }
}

/// The system that can serve all of `Systems`.
template <class... Systems>
struct common_system {
  using type = any_system_tag;
};
template <class First, class... Rest>
struct common_system<First, Rest...> {
  using type = std::remove_pointer_t<decltype(common_system_of_two<First, typename common_system<Rest...>::type>())>;
};

template <class... Systems>
using common_system_t = typename common_system<Systems...>::type;

/// The system that runs an algorithm over iterators of `Systems`: the device, if none of them minds.
template <class... Systems>
using selected_system_t = std::conditional_t<std::is_same_v<common_system_t<Systems...>, any_system_tag>,
                                             device_system_tag, common_system_t<Systems...>>;

}  // namespace detail
TANDEM_NAMESPACE_END
