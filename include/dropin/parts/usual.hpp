// What Thrust's vectors and reductions bring in beyond `light`.
#pragma once

#include <tandem/dropin/parts/light.hpp>

#ifndef TANDEM_LEAN_INCLUDES
#include <tandem/algorithm/merge.hpp>
#include <tandem/dropin/parts/heavy.hpp>
#endif
