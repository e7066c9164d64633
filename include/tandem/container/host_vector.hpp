#pragma once

#include <tandem/container/named_vector.hpp>

TANDEM_NAMESPACE_BEGIN

/// A vector in host memory, which converts to and from the vectors of other systems.
TANDEM_NAMED_VECTOR(host_vector, std::allocator)

TANDEM_NAMESPACE_END
