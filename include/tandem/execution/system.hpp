// Systems: where an algorithm runs, and which memory it reaches.
#pragma once

#include <tandem/utility/traits.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

namespace generic {
/// A base of every policy, through which argument-dependent lookup finds the algorithms' default definitions.
struct defaults {};
}  // namespace generic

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

/// Runs in the calling thread.
template <class Derived>
struct host_execution_policy : execution_policy<Derived> {};

namespace omp {
/// Runs on OpenMP threads, over host memory, in a build for any backend.
template <class Derived>
struct execution_policy : host_execution_policy<Derived> {};
struct tag : execution_policy<tag> {};
}  // namespace omp

/// Runs on the GPU, or on OpenMP threads in a build for the host backend.
template <class Derived>
struct device_execution_policy : execution_policy<Derived> {};

/// The systems of iterators.
struct host_system_tag : host_execution_policy<host_system_tag> {};
struct device_system_tag : device_execution_policy<device_system_tag> {};

/// The system of iterators that reach no memory, such as counting iterators.
struct any_system_tag : execution_policy<any_system_tag> {};

template <class T>
struct is_execution_policy : std::is_base_of<detail::generic::defaults, T> {};

template <class T>
inline constexpr bool is_execution_policy_v = is_execution_policy<T>::value;

namespace detail {

template <template <class> class Base, class Derived>
std::true_type derives_from(const Base<Derived>*);
template <template <class> class Base>
std::false_type derives_from(...);

template <class System>
inline constexpr bool is_device_system =
    decltype(detail::derives_from<device_execution_policy>(std::declval<System*>()))::value;

template <class System>
inline constexpr bool is_openmp_system =
    is_device_system<System> ? !TANDEM_HAS_GPU
                             : decltype(detail::derives_from<omp::execution_policy>(std::declval<System*>()))::value;

template <class System>
inline constexpr bool is_gpu_system = TANDEM_HAS_GPU&& is_device_system<System>;

template <class System>
inline constexpr bool is_sequential_system = !is_gpu_system<System> && !is_openmp_system<System>;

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

template <class A, class B>
constexpr auto* common_system_of_two() {
  if constexpr (std::is_same_v<A, B> || std::is_same_v<B, any_system_tag> || is_cross_system<A>) {
    return static_cast<A*>(nullptr);
  } else if constexpr (std::is_same_v<A, any_system_tag> || is_cross_system<B>) {
    return static_cast<B*>(nullptr);
  } else if constexpr (is_device_system<A> != is_device_system<B>) {
    return static_cast<cross_system<A, B>*>(nullptr);
  } else {
    return static_cast<std::conditional_t<is_device_system<A>, device_system_tag, host_system_tag>*>(nullptr);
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
