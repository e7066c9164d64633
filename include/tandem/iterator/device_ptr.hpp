#pragma once

#include <tandem/iterator/pointer.hpp>

TANDEM_NAMESPACE_BEGIN

template <class T>
class device_reference;

/// A pointer to device memory. It owns nothing, and the host may dereference it, at the cost of a copy.
template <class T>
class device_ptr : public pointer<T, device_system_tag, device_reference<T>, device_ptr<T>> {
  using base = tandem::pointer<T, device_system_tag, device_reference<T>, device_ptr<T>>;

 public:
  using pointer = device_ptr;
  using base::base;
};

/// What dereferencing a `device_ptr` gives.
template <class T>
class device_reference : public reference<T, device_ptr<T>, device_reference<T>> {
  using base = reference<T, device_ptr<T>, device_reference<T>>;

 public:
  using base::base;
  using base::operator=;
  device_reference(const device_reference&) = default;
  // NOLINTNEXTLINE(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE const device_reference& operator=(const device_reference& other) const {
    return base::operator=(other);
  }
};

template <class T>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void swap(device_reference<T>& a, device_reference<T>& b) {
  a.swap(b);
}

/// Marks `address` as pointing to device memory.
template <class T>
TANDEM_HOST_DEVICE device_ptr<T> device_pointer_cast(T* address) {
  return device_ptr<T>(address);
}
template <class T>
TANDEM_HOST_DEVICE device_ptr<T> device_pointer_cast(const device_ptr<T>& address) {
  return address;
}

TANDEM_NAMESPACE_END
