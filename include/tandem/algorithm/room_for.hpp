#pragma once

#include <tandem/container/temporary_array.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Scratch to which every item of a range may be assigned. It copies them only if there is no other way to make one.
TANDEM_ANY_SPACE
template <class Policy, class Forward, class T = iterator_value_t<Forward>>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE temporary_array<T, Policy> room_for(execution_policy<Policy>& policy, Forward first,
                                                                        Forward last) {
  if constexpr (std::is_trivially_copyable_v<T> || std::is_default_constructible_v<T>) {
    return temporary_array<T, Policy>(policy, tandem::distance(first, last));
  } else {
    return temporary_array<T, Policy>(policy, first, last);
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
