#pragma once

#include <tandem/container/system_resource.hpp>
#include <tandem/container/vector_comparison.hpp>

TANDEM_NAMESPACE_BEGIN

/// A vector whose items both the host and the device use in place. Algorithms over it run on the device.
template <class T, class Allocator = tandem::universal_allocator<T>>
using universal_vector = detail::vector_base<T, Allocator>;

/// A `universal_vector` in page-locked host memory.
template <class T>
using universal_host_pinned_vector = detail::vector_base<T, universal_host_pinned_allocator<T>>;

TANDEM_NAMESPACE_END
