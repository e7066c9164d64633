// Turns the runtime's status codes into exceptions.
#pragma once

#include <tandem/utility/error.hpp>

#include TANDEM_VENDOR_HEADER(runtime.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

using status = TANDEM_RUNTIME(Error_t);

/// The category of the runtime's error codes.
inline const std::error_category& runtime_category() {
  struct category : std::error_category {
    const char* name() const noexcept override { return vendor::runtime_name; }
    std::string message(int code) const override {
      const auto failure = static_cast<status>(code);
      return TANDEM_RUNTIME(GetErrorName)(failure) + std::string(": ") + TANDEM_RUNTIME(GetErrorString)(failure);
    }
  };
  // Never destroyed: a global's destructor may still fail.
  static const auto* const immortal = new category;
  return *immortal;
}

/// The runtime remembers its last error, and would report it again after the next launch.
inline void forget_last_error() { static_cast<void>(TANDEM_RUNTIME(GetLastError)()); }

/// Keeps a failure that has been dealt with from staying pending.
inline void ignore(status result) {
  if (result != TANDEM_RUNTIME(Success)) device::forget_last_error();
}

/// Throws unless `result` is success. `action` completes "cannot ...".
inline void check(status result, const char* action) {
  if (result == TANDEM_RUNTIME(Success)) return;
  device::forget_last_error();
  const std::string cause = "cannot " + std::string(action);
  if (result == vendor::no_memory) throw out_of_memory(cause + ": out of memory");
  throw system_error(static_cast<int>(result), device::runtime_category(), detail::error_message(cause));
}

}  // namespace detail::device
TANDEM_NAMESPACE_END
