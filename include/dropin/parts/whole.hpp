// Every algorithm, as Thrust's policies bring them in.
#pragma once

#include <tandem/dropin/parts/usual.hpp>

#ifndef TANDEM_LEAN_INCLUDES
#include <tandem/dropin/parts/algorithms.hpp>
#endif
