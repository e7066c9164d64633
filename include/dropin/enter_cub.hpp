// Comes before each outermost CUB header, and so has no include guard.
//
// CUB includes the vendor's Thrust. Until leave_cub.hpp, <thrust/...> names that one, which is moved aside into
// tandem_vendor::thrust.

#include <tandem/dropin/parts/macros.hpp>

#pragma push_macro("THRUST_DEVICE_BACKEND")  // A retired name that programs reuse, and that the vendor rejects.
#pragma push_macro("THRUST_NAMESPACE_BEGIN")
#pragma push_macro("THRUST_NAMESPACE_END")
#pragma push_macro("THRUST_NS_POSTFIX")
#pragma push_macro("THRUST_NS_PREFIX")
#pragma push_macro("THRUST_NS_QUALIFIER")
#pragma push_macro("THRUST_VERSION")
#pragma push_macro("THRUST_WRAPPED_NAMESPACE")
#undef THRUST_DEVICE_BACKEND
#undef THRUST_NAMESPACE_BEGIN
#undef THRUST_NAMESPACE_END
#undef THRUST_NS_POSTFIX
#undef THRUST_NS_PREFIX
#undef THRUST_NS_QUALIFIER
#undef THRUST_VERSION
#undef THRUST_WRAPPED_NAMESPACE

#define TANDEM_INSIDE_CUB
#define THRUST_WRAPPED_NAMESPACE tandem_vendor

// The vendor defines these macros only the first time.
#ifndef TANDEM_HAS_ENTERED_CUB
#define TANDEM_HAS_ENTERED_CUB
#include <thrust/detail/config.h>
// It has replaced the name if the program defines THRUST_CUB_WRAPPED_NAMESPACE.
#undef THRUST_WRAPPED_NAMESPACE
#define THRUST_WRAPPED_NAMESPACE tandem_vendor
#else
// clang-format off
#define THRUST_NAMESPACE_BEGIN namespace tandem_vendor { namespace thrust {
#define THRUST_NAMESPACE_END } }
#define THRUST_NS_PREFIX namespace tandem_vendor {
#define THRUST_NS_POSTFIX }
// clang-format on
#define THRUST_NS_QUALIFIER ::tandem_vendor::thrust
#define THRUST_VERSION CUB_VERSION
#endif
