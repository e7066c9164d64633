// What nearly every Thrust header gives. Programs rely on Thrust's transitive includes, so this is generous, but it
// holds nothing that needs CUB or rocPRIM.
#pragma once

#include <tandem/algorithm/copy.hpp>
#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/equal.hpp>
#include <tandem/algorithm/extrema.hpp>
#include <tandem/algorithm/fill.hpp>
#include <tandem/algorithm/find.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/gather.hpp>
#include <tandem/algorithm/logical.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/replace.hpp>
#include <tandem/algorithm/reverse.hpp>
#include <tandem/algorithm/scatter.hpp>
#include <tandem/algorithm/swap_ranges.hpp>
#include <tandem/algorithm/tabulate.hpp>
#include <tandem/algorithm/transform.hpp>
#include <tandem/algorithm/uninitialized.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/container/host_vector.hpp>
#include <tandem/dropin/parts/macros.hpp>
#include <tandem/dropin/parts/private.hpp>
#include <tandem/dropin/parts/retired.hpp>
#include <tandem/dropin/parts/systems.hpp>
#include <tandem/iterator/constant_iterator.hpp>
#include <tandem/iterator/counting_iterator.hpp>
#include <tandem/iterator/discard_iterator.hpp>
#include <tandem/iterator/permutation_iterator.hpp>
#include <tandem/iterator/reverse_iterator.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>

#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <limits>
#include <memory>
