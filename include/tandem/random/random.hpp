// Random number engines and distributions, for the host and for kernels.
#pragma once

#include <tandem/random/adaptors.hpp>
#include <tandem/random/distributions.hpp>
#include <tandem/random/linear_congruential_engine.hpp>
#include <tandem/random/linear_feedback_shift_engine.hpp>
#include <tandem/random/subtract_with_carry_engine.hpp>
