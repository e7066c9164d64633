// `new` and `delete` for device memory. Constructors and destructors run on the device.
#pragma once

#include <tandem/algorithm/uninitialized.hpp>
#include <tandem/container/device_allocator.hpp>

TANDEM_NAMESPACE_BEGIN

/// Constructs `count` items at `place`, as `T()` does.
template <class T>
device_ptr<T> device_new(device_ptr<void> place, std::size_t count = 1) {
  const device_ptr<T> items(place);
  device_system_tag policy;
  detail::value_construct_from_host(policy, items.get(), count);
  return items;
}

/// Constructs `count` copies of `value` at `place`.
template <class T>
device_ptr<T> device_new(device_ptr<void> place, const T& value, std::size_t count = 1) {
  const device_ptr<T> items(place);
  tandem::uninitialized_fill_n(items, count, value);
  return items;
}

/// Allocates and constructs `count` items.
template <class T>
device_ptr<T> device_new(std::size_t count = 1) {
  const device_ptr<void> place = tandem::device_malloc<T>(count);
  try {
    device_system_tag policy;
    detail::value_construct_from_host(policy, static_cast<T*>(place.get()), count);
  } catch (...) {
    tandem::device_free(place);
    throw;
  }
  return device_ptr<T>(place);
}

/// Destroys the `count` items that `device_new` made, and frees them.
template <class T>
void device_delete(device_ptr<T> items, std::size_t count = 1) {
  device_system_tag policy;
  if (items) detail::destroy_n(policy, items.get(), count);
  tandem::device_free(items);
}

TANDEM_NAMESPACE_END
