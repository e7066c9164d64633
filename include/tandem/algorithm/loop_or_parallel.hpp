#pragma once

#include <tandem/backends/primitives/dispatch.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Whether an algorithm with these arguments runs in the calling thread, wherever it is called from.
template <class Policy, class... Args>
inline constexpr bool runs_as_loop = is_sequential_system<Policy> ||
                                     (is_openmp_system<Policy> &&
                                      (... || (is_iterator<Args> && !is_random_access<Args>)));

/// For an algorithm whose parallel form needs scratch or random access, and whose plain loop needs neither. Calls
/// `Forms::loop(args...)` where one thread does the work, and else the host function `Forms::parallel(policy,
/// args...)`. That must return `auto`, so that asking for its type instantiates its kernels in the device pass.
TANDEM_ANY_SPACE
template <class Forms, class Policy, class... Args>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE auto loop_or_parallel([[maybe_unused]] execution_policy<Policy>& policy,
                                                          Args... args) {
  if constexpr (runs_as_loop<Policy, Args...>) {
    return Forms::loop(args...);
  } else {
    using result = decltype(Forms::parallel(policy, args...));
    return result(TANDEM_HOST_OR_KERNEL(Forms::parallel(policy, args...), Forms::loop(args...)));
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
