// The light program, with only the headers that it names.
#define TANDEM_LEAN_INCLUDES
#include "light.cu"  // NOLINT(bugprone-suspicious-include)
