#pragma once

#include <tandem/execution/runtime.hpp>
#include <tandem/execution/system.hpp>

TANDEM_NAMESPACE_BEGIN

/// The runtime's own stream handle. On the host backend it only says which calls a `graph` records.
using native_stream = detail::device::stream_handle;

/// Owns a stream that never synchronises with the default stream.
class stream {
 public:
  stream() : handle_(detail::device::create_stream()), device_(detail::device::current_id()) {}
  stream(stream&& other) noexcept : handle_(std::exchange(other.handle_, native_stream{})), device_(other.device_) {}
  stream& operator=(stream&& other) noexcept {
    std::swap(handle_, other.handle_);
    std::swap(device_, other.device_);
    return *this;
  }
  ~stream() {
    if (handle_ != native_stream{}) detail::device::destroy_stream(handle_, device_);
  }

  native_stream get() const noexcept { return handle_; }
  operator native_stream() const noexcept { return handle_; }

  /// Returns once the work enqueued so far is done.
  TANDEM_PER_BUILD void synchronize() const {
    detail::device::refuse_capture(handle_);
    detail::device::wait(handle_);
  }

  /// Makes later work on this stream wait for an `event`, without holding up the host.
  template <class Event>
  TANDEM_PER_BUILD void wait(const Event& earlier) const {
    earlier.order_before(handle_);
  }

 private:
  native_stream handle_;
  int device_;
};

namespace detail {
namespace generic {

template <class Policy>
TANDEM_HOST_DEVICE native_stream get_stream(const execution_policy<Policy>&) {
  return {};
}

template <class Policy>
TANDEM_HOST_DEVICE bool must_perform_optional_stream_synchronization(const execution_policy<Policy>&) {
  return true;
}

}  // namespace generic

/// The stream on which `policy` runs.
template <class Policy>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE native_stream stream_of(const execution_policy_base<Policy>& policy) {
  return get_stream(detail::derived_cast(detail::strip_const(policy)));
}

/// Whether calls under `policy` return with their work done.
template <class Policy>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE bool is_blocking(const execution_policy_base<Policy>& policy) {
  return must_perform_optional_stream_synchronization(detail::derived_cast(detail::strip_const(policy)));
}

}  // namespace detail
TANDEM_NAMESPACE_END
