#pragma once

#include <tandem/container/device_allocator.hpp>
#include <tandem/container/named_vector.hpp>

TANDEM_NAMESPACE_BEGIN

/// A vector in device memory, whose items are constructed and destroyed there. A file that cannot launch kernels can
/// still use one whose items are trivially copyable.
TANDEM_NAMED_VECTOR(device_vector, tandem::device_allocator)

TANDEM_NAMESPACE_END
