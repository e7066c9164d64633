#pragma once

#include <tandem/backends/sequential/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

/// One run of a primitive on OpenMP threads.
template <class Policy>
struct call : sequential::call<Policy> {
  using sequential::call<Policy>::call;
};

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
