// Ranges that Nsight Systems shows.
#pragma once

#include <tandem/config.hpp>

#include <nvtx3/nvToolsExt.h>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

inline void push_range(const char* name) { nvtxRangePushA(name); }
inline void pop_range() { nvtxRangePop(); }

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
