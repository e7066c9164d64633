// Undoes hide_macros.hpp, and so has no include guard.

#pragma pop_macro("I")
#pragma pop_macro("max")
#pragma pop_macro("min")
