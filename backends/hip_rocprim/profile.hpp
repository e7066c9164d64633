// Ranges that rocprof shows. The program must link to librocprofiler-sdk-roctx, or to the older libroctx64: they
// have the same two functions.
#pragma once

#include <tandem/config.hpp>

#if __has_include(<rocprofiler-sdk-roctx/roctx.h>)
#include <rocprofiler-sdk-roctx/roctx.h>
#else
#include <roctracer/roctx.h>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

inline void push_range(const char* name) { roctxRangePushA(name); }
inline void pop_range() { roctxRangePop(); }

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
