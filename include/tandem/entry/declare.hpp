// Gives an algorithm its two entry points, with and without a policy, and its hook for users' policies.
//
// An algorithm is defined in detail::generic, taking `execution_policy<Policy>&` first. The entry point calls it
// unqualified with the policy's most derived type, so a user's function of the same name is a better match.
#pragma once

#include <tandem/execution/call_order.hpp>
#include <tandem/execution/policy.hpp>
#include <tandem/iterator/reference.hpp>

#ifdef TANDEM_CHECKED
#include <tandem/checked/call.hpp>
#else
#define TANDEM_DESCRIBE(description, text, function)
#define TANDEM_RUN(description, call) return call;
#endif

#if defined(TANDEM_PROFILE) && TANDEM_HAS_GPU
#include TANDEM_VENDOR_HEADER(profile.hpp)
#define TANDEM_IF_PROFILED(statement) statement
#else
#define TANDEM_IF_PROFILED(statement)
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// `last - first`. If that reads memory, `last` becomes an end that does not, and so stays put under the call's writes.
TANDEM_ANY_SPACE
template <class Iterator, class Last>
TANDEM_HOST_DEVICE index_t measure_once(const Iterator& first, Last& last) {
  const index_t size = tandem::distance<Iterator>(first, last);
  if constexpr (has_stored_offset<Iterator> && is_random_access<Iterator> && std::is_assignable_v<Last&, Iterator>) {
    last = first + size;
  }
  return size;
}

/// How an entry point passes an argument on. A device reference is read, as the algorithm may overwrite its item.
template <class Argument, bool IsWrapped = is_wrapped_reference<Argument>>
struct passed : std::add_rvalue_reference<Argument> {};
template <class Argument>
struct passed<Argument, true> : std::decay<typename remove_cvref_t<Argument>::value_type> {};

template <class Argument>
using passed_t = typename passed<Argument>::type;

/// For as long as an algorithm runs, names it in errors and to profilers, and puts the host's reads in its order.
template <class Policy>
class TANDEM_PER_BUILD algorithm_scope {
  static constexpr bool uses_device = is_device_system<Policy> || is_cross_system<Policy>;

 public:
  template <class... Args>
  TANDEM_HOST_DEVICE algorithm_scope([[maybe_unused]] const char* name,
                                     [[maybe_unused]] const execution_policy_base<Policy>& policy, const Args&...) {
    TANDEM_HOST_OR_KERNEL(enter(name, policy, (... || has_stored_offset<Args>)), void());
  }
  algorithm_scope(const algorithm_scope&) = delete;
  algorithm_scope& operator=(const algorithm_scope&) = delete;
  TANDEM_HOST_DEVICE ~algorithm_scope() { TANDEM_HOST_OR_KERNEL(leave(), void()); }

  /// Refuses a reversed first range, and fixes its end unless that is the caller's own variable.
  template <class First, class Second, class... Rest>
  TANDEM_HOST_DEVICE static void check_range([[maybe_unused]] const char* name, [[maybe_unused]] const First& first,
                                             [[maybe_unused]] Second&& second, const Rest&...) {
    using iterator = std::decay_t<const First>;
    if constexpr (std::is_same_v<iterator, remove_cvref_t<Second>> && is_random_access<iterator>) {
      [[maybe_unused]] std::conditional_t<std::is_reference_v<Second>, const iterator, iterator>& last = second;
      if (TANDEM_IN_KERNEL() && !has_stored_offset<iterator>) return;
      if (detail::measure_once<iterator>(first, last) >= 0) return;
      TANDEM_HOST_OR_KERNEL(detail::throw_reversed_range(current_algorithm != nullptr ? current_algorithm : name),
                            TANDEM_TRAP());
    }
  }

  /// For a call that never waits, whatever its policy.
  template <class... Args>
  void forbid_waiting(const Args&...) {
    order_.may_wait = false;
    if constexpr (uses_device && (... || is_wrapped_reference<Args>)) {
      throw std::invalid_argument(detail::error_message(
          "an argument is a reference to an item on the device, and this call must not wait for it; pass its value"));
    }
  }

  /// Whether a device algorithm made this call, as a part of its own work.
  bool is_nested() const { return !is_outermost_ && current_algorithm != nullptr; }

 private:
  void enter(const char* name, const execution_policy_base<Policy>& policy, bool has_offsets) {
    // A sequential algorithm's functor may call other algorithms, whose errors are their own.
    is_outermost_ = uses_device && current_algorithm == nullptr;
    if constexpr (uses_device) order_ = {device::by_name(detail::stream_of(policy)), detail::is_blocking(policy)};
    if (is_outermost_) {
      TANDEM_IF_PROFILED(vendor::push_range(("tandem::" + std::string(name)).c_str());)
      current_algorithm = name;
    }
    // Where the device is the CPU, functors run in this thread, and what they read is no argument of the call.
    outer_order_ = current_order;
    if (is_gpu_system<Policy> || has_offsets) current_order = uses_device ? &order_ : nullptr;
  }

  void leave() const {
    current_order = outer_order_;
    if (!is_outermost_) return;
    current_algorithm = nullptr;
    TANDEM_IF_PROFILED(vendor::pop_range();)
  }

  call_order order_;
  const call_order* outer_order_ = nullptr;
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

/// The size of a range that the entry point has not checked. It fixes `last` as the entry point would.
TANDEM_ANY_SPACE
template <class Iterator, class Last>
TANDEM_HOST_DEVICE index_t checked_size(const Iterator& first, Last&& last) {
  const index_t size = detail::measure_once(first, last);
  if (size < 0) TANDEM_HOST_OR_KERNEL(detail::throw_reversed_range(), TANDEM_TRAP());
  return size;
}

}  // namespace detail
TANDEM_NAMESPACE_END

// Arguments are taken by value where possible: a forwarding reference would compete with an override's `const T&`.
#define TANDEM_ENTRY_POINTS(name, leading, may_cross_systems, Arguments)                                              \
  TANDEM_DESCRIBE(name##_algorithm, #name, name)                                                                      \
  TANDEM_ANY_SPACE                                                                                                    \
  template <class Policy, class... Args>                                                                              \
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE auto name(const detail::execution_policy_base<Policy>& policy,                  \
                                                Arguments... args) {                                                  \
    const detail::algorithm_scope<Policy> scope(#name, policy, args...);                                              \
    scope.check_range(#name, std::forward<Args>(args)...);                                                            \
    TANDEM_RUN(name##_algorithm,                                                                                      \
               name(detail::derived_cast(detail::strip_const(policy)), static_cast<detail::passed_t<Args>>(args)...)) \
  }                                                                                                                   \
  TANDEM_ANY_SPACE                                                                                                    \
  template <class First, class... Args, detail::require<detail::is_iterator<First>> = 0>                              \
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE auto name(First first, Arguments... args) {                                     \
    using system = detail::system_of_arguments<(leading), First, Args...>;                                            \
    static_assert((may_cross_systems) || !detail::is_cross_system<system>,                                            \
                  "tandem::" #name ": host and device iterators cannot be mixed; copy one range to the other side");  \
    return tandem::name(system{}, first, std::forward<Args>(args)...);                                                \
  }

/// Declares the algorithm `name`. Without a policy, the iterators among its first `leading` arguments pick the system;
/// a later argument may be a pointer that is only a value.
#define TANDEM_ALGORITHM(name, leading) TANDEM_ENTRY_POINTS(name, leading, false, Args)

/// Declares an algorithm whose input and output may lie on different sides.
#define TANDEM_COPY_ALGORITHM(name) TANDEM_ENTRY_POINTS(name, 3, true, Args)

/// Declares an algorithm that advances the caller's random engine, which it takes as `Engine&&`.
#define TANDEM_RANDOM_ALGORITHM(name, leading) TANDEM_ENTRY_POINTS(name, leading, false, Args&&)
