// An item in a place where the running code can call its operators.
#pragma once

#include <tandem/execution/call_order.hpp>
#include <tandem/utility/slot.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The item itself. After a change, call `write_back`.
template <class T, bool IsOnGpu>
class TANDEM_PER_BUILD reached_item {
 public:
  TANDEM_HOST_DEVICE explicit reached_item(T* address) : address_(address) {}
  TANDEM_HOST_DEVICE T& get() { return *address_; }
  TANDEM_HOST_DEVICE void write_back() {}
  TANDEM_HOST_DEVICE static bool is_out_of_reach(T*) { return false; }

 private:
  T* address_;
};

#if TANDEM_HAS_GPU
/// On the host, the item's bytes stand in for it if they are all there is to it, or if it lies out of reach.
template <class T>
class reached_item<T, true> {
  using item = std::remove_cv_t<T>;

 public:
  TANDEM_HOST_DEVICE explicit reached_item(T* address) : address_(address) { TANDEM_HOST_OR_KERNEL(fetch(), void()); }
  TANDEM_HOST_DEVICE T& get() { return !TANDEM_IN_KERNEL() && is_copy_ ? copy_.get() : *address_; }
  TANDEM_HOST_DEVICE void write_back() { TANDEM_HOST_OR_KERNEL(store(), void()); }
  TANDEM_HOST_DEVICE static bool is_out_of_reach([[maybe_unused]] T* address) {
    return TANDEM_HOST_OR_KERNEL(is_on_device(address), false);
  }

 private:
  static bool is_on_device(T* address) {
    const std::optional<allocation> memory = device::allocation_at(address);
    return !memory || memory->kind == memory_kind::device;
  }

  void fetch() {
    is_copy_ = std::is_trivially_copyable_v<item> || is_on_device(address_);
    if (is_copy_) return device::read_back(copy_.bytes, address_, sizeof(item), detail::current_stream());
    device::refuse_capture(detail::current_stream());
    device::wait(detail::current_stream());
  }

  void store() {
    if (is_copy_) device::copy_and_wait(address_, copy_.bytes, sizeof(item), detail::current_stream());
  }

  T* address_;
  bool is_copy_ = true;
  slot<item> copy_;
};
#endif

}  // namespace detail
TANDEM_NAMESPACE_END
