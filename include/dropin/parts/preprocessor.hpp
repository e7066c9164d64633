// Thrust's macros for overloading a macro on the number of its arguments.
#pragma once

#include <tandem/dropin/parts/macros.hpp>

#pragma GCC system_header  // C++17 has __VA_OPT__ only as an extension.

#define TANDEM_DROP_EIGHT(a, b, c, d, e, f, g, h, ...) __VA_ARGS__
#define TANDEM_AFTER_EIGHT(...) TANDEM_DROP_EIGHT(__VA_ARGS__)
#define TANDEM_AFTER_32(...) TANDEM_AFTER_EIGHT(TANDEM_AFTER_EIGHT(TANDEM_AFTER_EIGHT(TANDEM_AFTER_EIGHT(__VA_ARGS__))))
#define TANDEM_HEAD_AS_IS(first, ...) first
#define TANDEM_HEAD(...) TANDEM_HEAD_AS_IS(__VA_ARGS__)

/// The number of arguments, up to 64.
#define THRUST_PP_ARITY(...)                                                                                          \
  TANDEM_HEAD(TANDEM_AFTER_32(TANDEM_AFTER_32(__VA_ARGS__ __VA_OPT__(, ) 64, 63, 62, 61, 60, 59, 58, 57, 56, 55, 54,  \
                                              53, 52, 51, 50, 49, 48, 47, 46, 45, 44, 43, 42, 41, 40, 39, 38, 37, 36, \
                                              35, 34, 33, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, \
                                              17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, )))

/// Calls the macro whose name is `prefix` followed by the number of arguments.
#define THRUST_PP_DISPATCH(prefix, ...) THRUST_PP_CAT2(prefix, THRUST_PP_ARITY(__VA_ARGS__))(__VA_ARGS__)
