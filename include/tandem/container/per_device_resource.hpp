#pragma once

#include <tandem/container/resource_allocator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::generic {

template <class Resource, class Policy>
Resource* get_per_device_resource(execution_policy<Policy>&) {
  return mr::get_global_resource<Resource>();
}

#if TANDEM_HAS_GPU
template <class Resource, class Policy>
Resource* get_per_device_resource(device_execution_policy<Policy>&) {
  return &device::of_current_device<Resource>();
}
#endif

}  // namespace detail::generic

/// The one default-constructed `Resource` of the device on which `policy` would run now.
template <class Resource, class Policy>
Resource* get_per_device_resource(const detail::execution_policy_base<Policy>& policy) {
  return get_per_device_resource<Resource>(detail::derived_cast(detail::strip_const(policy)));
}

/// Allocates from the resource of the device that was current when it was made.
template <class T, class Resource, class Policy>
class per_device_allocator : public mr::allocator<T, Resource> {
 public:
  template <class U>
  struct rebind {
    using other = per_device_allocator<U, Resource, Policy>;
  };

  per_device_allocator() : mr::allocator<T, Resource>(tandem::get_per_device_resource<Resource>(Policy())) {}
  template <class U>
  TANDEM_HOST_DEVICE per_device_allocator(const per_device_allocator<U, Resource, Policy>& other)
      : mr::allocator<T, Resource>(other) {}
};

TANDEM_NAMESPACE_END
