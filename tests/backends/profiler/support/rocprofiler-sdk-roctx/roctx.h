// The newer rocTX, whose ranges are those of the older.
#pragma once

#include <roctracer/roctx.h>

#define INCLUDED_ROCPROFILER_SDK
