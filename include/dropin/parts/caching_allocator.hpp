#pragma once

#include <tandem/container/pool.hpp>
#include <tandem/container/system_resource.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Allocates bytes from this thread's pool of device memory.
inline auto single_device_tls_caching_allocator() {
  auto& pool = mr::tls_disjoint_pool(mr::get_global_resource<device_memory_resource>(),
                                     mr::get_global_resource<mr::new_delete_resource>());
  return mr::allocator<char, std::remove_reference_t<decltype(pool)>>(&pool);
}

}  // namespace detail
TANDEM_NAMESPACE_END
