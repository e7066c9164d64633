#pragma once

#include <tandem/utility/tuple.hpp>
