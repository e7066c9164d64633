// Gives an algorithm its two entry points, with and without a policy, and its hook for users' policies.
//
// An algorithm is defined in detail::generic, taking `execution_policy<Policy>&` first. The entry point calls it
// unqualified with the policy's most derived type, so a user's function of the same name is a better match.
#pragma once

#include <tandem/execution/policy.hpp>
#include <tandem/iterator/traits.hpp>

#ifdef TANDEM_CHECKED
#include <tandem/checked/call.hpp>
#else
#define TANDEM_RUN(name, call) return call;
#endif

#if defined(TANDEM_PROFILE) && TANDEM_HAS_GPU
#include TANDEM_VENDOR_HEADER(profile.hpp)
#define TANDEM_IF_PROFILED(statement) statement
#else
#define TANDEM_IF_PROFILED(statement)
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Checks an algorithm's first range, and names the algorithm in errors and to profilers for as long as it runs.
template <class Policy>
class algorithm_scope {
 public:
  template <class First, class Second, class... Rest>
  TANDEM_HOST_DEVICE algorithm_scope([[maybe_unused]] const char* name, [[maybe_unused]] const First& first,
                                     [[maybe_unused]] const Second& second, const Rest&...) {
    TANDEM_HOST_OR_KERNEL(enter<std::decay_t<const First>>(name, first, second), void());
  }
  algorithm_scope(const algorithm_scope&) = delete;
  algorithm_scope& operator=(const algorithm_scope&) = delete;
  TANDEM_HOST_DEVICE ~algorithm_scope() {
    if (is_outermost_) TANDEM_HOST_OR_KERNEL(leave(), void());
  }

  /// Whether a device algorithm made this call, as a part of its own work.
  bool is_nested() const { return !is_outermost_ && current_algorithm != nullptr; }

 private:
  template <class First, class Second>
  void enter(const char* name, const First& first, const Second& second) {
    if constexpr (std::is_same_v<First, Second> && is_random_access<First>) {
      if (second - first < 0) detail::throw_reversed_range(current_algorithm != nullptr ? current_algorithm : name);
    }
    // A sequential algorithm's functor may call other algorithms, whose errors are their own.
    is_outermost_ = (is_device_system<Policy> || is_cross_system<Policy>)&&current_algorithm == nullptr;
    if (!is_outermost_) return;
    TANDEM_IF_PROFILED(vendor::push_range(("tandem::" + std::string(name)).c_str());)
    current_algorithm = name;
  }

  static void leave() {
    current_algorithm = nullptr;
    TANDEM_IF_PROFILED(vendor::pop_range();)
  }

  bool is_outermost_ = false;
};

template <class Argument, bool IsRange>
struct system_of_argument {
  using type = any_system_tag;
};
template <class Argument>
struct system_of_argument<Argument, true> : iterator_system<Argument> {};

template <std::size_t Leading, class... Args, std::size_t... I>
auto system_of_leading(std::index_sequence<I...>)
    -> selected_system_t<typename system_of_argument<Args, (I < Leading && is_iterator<Args>)>::type...>;

/// The system of the iterators among the first `Leading` of `Args`.
template <std::size_t Leading, class... Args>
using system_of_arguments =
    decltype(detail::system_of_leading<Leading, std::decay_t<Args>...>(std::index_sequence_for<Args...>{}));

/// The size of a range that the entry point has not checked.
template <class Iterator>
TANDEM_HOST_DEVICE index_t checked_size(Iterator first, Iterator last) {
  const index_t size = tandem::distance(first, last);
  if (size < 0) TANDEM_HOST_OR_KERNEL(detail::throw_reversed_range(), TANDEM_TRAP());
  return size;
}

}  // namespace detail
TANDEM_NAMESPACE_END

// Arguments are taken by value where possible: a forwarding reference would compete with an override's `const T&`.
#define TANDEM_ENTRY_POINTS(name, leading, may_cross_systems, Arguments)                                             \
  TANDEM_ANY_SPACE                                                                                                   \
  template <class Policy, class... Args>                                                                             \
  TANDEM_HOST_DEVICE auto name(const detail::execution_policy_base<Policy>& policy, Arguments... args) {             \
    const detail::algorithm_scope<Policy> scope(#name, args...);                                                     \
    TANDEM_RUN(#name, name(detail::derived_cast(detail::strip_const(policy)), std::forward<Args>(args)...))          \
  }                                                                                                                  \
  TANDEM_ANY_SPACE                                                                                                   \
  template <class First, class... Args, detail::require<detail::is_iterator<First>> = 0>                             \
  TANDEM_HOST_DEVICE auto name(First first, Arguments... args) {                                                     \
    using system = detail::system_of_arguments<(leading), First, Args...>;                                           \
    static_assert((may_cross_systems) || !detail::is_cross_system<system>,                                           \
                  "tandem::" #name ": host and device iterators cannot be mixed; copy one range to the other side"); \
    return tandem::name(system{}, first, std::forward<Args>(args)...);                                               \
  }

/// Declares the algorithm `name`. Without a policy, the iterators among its first `leading` arguments pick the system;
/// a later argument may be a pointer that is only a value.
#define TANDEM_ALGORITHM(name, leading) TANDEM_ENTRY_POINTS(name, leading, false, Args)

/// Declares an algorithm whose input and output may lie on different sides.
#define TANDEM_COPY_ALGORITHM(name) TANDEM_ENTRY_POINTS(name, 3, true, Args)

/// Declares an algorithm that advances the caller's random engine, which it takes as `Engine&&`.
#define TANDEM_RANDOM_ALGORITHM(name, leading) TANDEM_ENTRY_POINTS(name, leading, false, Args&&)
