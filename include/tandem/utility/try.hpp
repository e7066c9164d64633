// Exception handlers in code that kernels share, where nothing throws and `try` does not compile.
#pragma once

#include <tandem/config.hpp>

#if TANDEM_DEVICE_PASS
#define TANDEM_TRY if (true)
#define TANDEM_CATCH_ALL else
#define TANDEM_RETHROW
#else
#define TANDEM_TRY try
#define TANDEM_CATCH_ALL catch (...)
#define TANDEM_RETHROW throw
#endif
