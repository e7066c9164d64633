// Every algorithm that Thrust's systems define.
#pragma once

#include <tandem/algorithm/adjacent_difference.hpp>
#include <tandem/algorithm/binary_search.hpp>
#include <tandem/algorithm/is_sorted.hpp>
#include <tandem/algorithm/merge.hpp>
#include <tandem/algorithm/partition.hpp>
#include <tandem/algorithm/remove.hpp>
#include <tandem/algorithm/set_operations.hpp>
#include <tandem/algorithm/sort.hpp>
#include <tandem/algorithm/unique.hpp>
#include <tandem/dropin/parts/heavy.hpp>
