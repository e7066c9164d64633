// What a Thrust header gives once it needs CUB or rocPRIM anyway: the rest of Thrust's usual transitive includes.
#pragma once

#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/scan_by_key.hpp>
#include <tandem/dropin/parts/light.hpp>
