// `new` and `delete` for device memory. Constructors and destructors run on the device.
#pragma once

#include <tandem/algorithm/uninitialized.hpp>
#include <tandem/container/device_allocator.hpp>

#include <memory>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Constructs items as `T()` does. Where that may throw, which it cannot on a GPU, those before are destroyed.
template <class T>
TANDEM_PER_BUILD void construct_new(T* items, std::size_t count) {
  if constexpr (TANDEM_HAS_GPU || std::is_nothrow_default_constructible_v<T>) {
    device_system_tag policy;
    detail::value_construct_from_host(policy, items, count);
  } else {
    std::uninitialized_value_construct_n(items, count);
  }
}

/// Frees device memory unless it is released.
using device_block = std::unique_ptr<void, void (*)(void*)>;
inline device_block own_block(device_ptr<void> block) {
  return {block.get(), [](void* start) { tandem::device_free(device_ptr<void>(start)); }};
}

}  // namespace detail

/// Constructs `count` items at `place`, as `T()` does.
template <class T>
TANDEM_PER_BUILD device_ptr<T> device_new(device_ptr<void> place, std::size_t count = 1) {
  const device_ptr<T> items(place);
  detail::construct_new(items.get(), count);
  return items;
}

/// Constructs `count` copies of `value` at `place`.
template <class T>
TANDEM_PER_BUILD device_ptr<T> device_new(device_ptr<void> place, const T& value, std::size_t count = 1) {
  const device_ptr<T> items(place);
  tandem::uninitialized_fill_n(items, count, value);
  return items;
}

/// Allocates and constructs `count` items.
template <class T>
TANDEM_PER_BUILD device_ptr<T> device_new(std::size_t count = 1) {
  detail::device_block block = detail::own_block(tandem::device_malloc<T>(count));
  detail::construct_new(static_cast<T*>(block.get()), count);
  return device_ptr<T>(static_cast<T*>(block.release()));
}

/// Destroys the `count` items that `device_new` made, and frees them even if that throws.
template <class T>
TANDEM_PER_BUILD void device_delete(device_ptr<T> items, std::size_t count = 1) {
  if (!items) return;
  const detail::device_block block = detail::own_block(items);
  [[maybe_unused]] const detail::device::owner_scope owner(block.get());
  device_system_tag policy;
  detail::destroy_n(policy, items.get(), count);
}

TANDEM_NAMESPACE_END
