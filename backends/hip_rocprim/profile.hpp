// Ranges that rocprof shows. The program must link to libroctx64.
#pragma once

#include <tandem/config.hpp>

#include <roctracer/roctx.h>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

inline void push_range(const char* name) { roctxRangePushA(name); }
inline void pop_range() { roctxRangePop(); }

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
