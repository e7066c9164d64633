// What nearly every Thrust header gives. Programs rely on Thrust's transitive includes, so this is generous, but it
// holds nothing that needs CUB, or more of rocPRIM than its reduction.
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
#include <tandem/container/malloc.hpp>
#include <tandem/container/temporary_array.hpp>
#include <tandem/container/universal_vector.hpp>
#include <tandem/dropin/parts/libcudacxx.hpp>
#include <tandem/dropin/parts/private_iterators.hpp>
#include <tandem/dropin/parts/private_ranges.hpp>
#include <tandem/dropin/parts/private_systems.hpp>
#include <tandem/dropin/parts/private_traits.hpp>
#include <tandem/dropin/parts/retired.hpp>
#include <tandem/dropin/parts/runtime_errors.hpp>
#include <tandem/dropin/parts/system_memory.hpp>
#include <tandem/dropin/parts/systems.hpp>
#include <tandem/iterator/constant_iterator.hpp>
#include <tandem/iterator/counting_iterator.hpp>
#include <tandem/iterator/discard_iterator.hpp>
#include <tandem/iterator/offset_iterator.hpp>
#include <tandem/iterator/permutation_iterator.hpp>
#include <tandem/iterator/retag.hpp>
#include <tandem/iterator/reverse_iterator.hpp>
#include <tandem/iterator/strided_iterator.hpp>
#include <tandem/iterator/tabulate_output_iterator.hpp>
#include <tandem/iterator/transform_input_output_iterator.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/transform_output_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>
#include <tandem/utility/placeholders.hpp>
#include <tandem/utility/type_traits.hpp>
#include <tandem/utility/zip_function.hpp>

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

#ifndef TANDEM_LEAN_INCLUDES
#include <chrono>
#include <sstream>
// It is slow to parse, and Thrust 3 for CUDA does without it.
#if THRUST_VERSION < 300000 || !defined(TANDEM_VENDOR_VALUES)
#include <functional>
#endif
#endif
