// Ends the lives of items, where their memory is.
#pragma once

#include <tandem/backends/primitives/transform.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Calls `function` on the address of an item.
template <class Function>
struct on_address {
  Function function;
  TANDEM_ANY_SPACE
  template <class T>
  TANDEM_HOST_DEVICE void operator()(T& item) const {
    function(tandem::addressof(item));
  }
};

template <class Policy, class T>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void destroy_n(execution_policy<Policy>& policy, T* first, index_t count) {
  if constexpr (!std::is_trivially_destructible_v<T>) {
    primitive::for_each(policy, first, first + count, on_address<destroy_in_place>{});
  }
}

/// The same, for a destructor, which must not throw.
template <class Policy, class T>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void destroy_n_quietly(execution_policy<Policy>& policy, T* first, index_t count) {
  TANDEM_TRY { detail::destroy_n(policy, first, count); }
  TANDEM_CATCH_ALL {}  // NOLINT(bugprone-empty-catch): a device that has failed runs no destructors.
}

}  // namespace detail
TANDEM_NAMESPACE_END
