// Comes first in each <thrust/...> header, and so has no include guard. It hides the macros of <complex.h> and
// <windows.h> that are names in C++, until restore_macros.hpp.

// This may remove `min` and `max` for good, and later standard headers count on that.
#include <cstddef>

#pragma push_macro("I")
#pragma push_macro("max")
#pragma push_macro("min")
#undef I
#undef max
#undef min
