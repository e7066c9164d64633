#pragma once

#include <tandem/utility/error.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

[[noreturn, gnu::cold]] inline void throw_bad_argument(const char* algorithm, const char* fault) {
  throw std::invalid_argument(error_message(fault, current_algorithm != nullptr ? current_algorithm : algorithm));
}

/// Refuses a call of `algorithm` unless its arguments are `right`. A kernel traps.
TANDEM_HOST_DEVICE inline void demand(bool right, [[maybe_unused]] const char* algorithm,
                                      [[maybe_unused]] const char* fault) {
  if (!right) TANDEM_HOST_OR_KERNEL(detail::throw_bad_argument(algorithm, fault), TANDEM_TRAP());
}

}  // namespace detail
TANDEM_NAMESPACE_END
