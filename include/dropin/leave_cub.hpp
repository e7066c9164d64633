// Undoes enter_cub.hpp after each outermost CUB header, and so has no include guard.

#undef TANDEM_INSIDE_CUB

#pragma pop_macro("THRUST_DEVICE_BACKEND")
#pragma pop_macro("THRUST_NAMESPACE_BEGIN")
#pragma pop_macro("THRUST_NAMESPACE_END")
#pragma pop_macro("THRUST_NS_POSTFIX")
#pragma pop_macro("THRUST_NS_PREFIX")
#pragma pop_macro("THRUST_NS_QUALIFIER")
#pragma pop_macro("THRUST_VERSION")
#pragma pop_macro("THRUST_WRAPPED_NAMESPACE")
