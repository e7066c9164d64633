// Calls the runtime and throws its failures, without disturbing a pending launch error or anyone's graph capture.
//
// What every call shares is kept out of line: a copy at each would slow the build of every file, and gain nothing.
#pragma once

#include <tandem/utility/error.hpp>

#include <cstdio>

#include TANDEM_VENDOR_HEADER(runtime.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

using status = TANDEM_RUNTIME(Error_t);

/// The category of the runtime's error codes.
inline const std::error_category& runtime_category() {
  struct category : std::error_category {
    const char* name() const noexcept override { return vendor::runtime_name; }
    [[gnu::cold]] std::string message(int code) const override {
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

[[noreturn, gnu::cold, gnu::noinline]] inline void throw_failure(status failure, const char* cause,
                                                                 const char* more = "") {
  std::string text = cause;
  text += more;
  if (failure == vendor::no_memory) throw out_of_memory(text += ": out of memory");
  detail::throw_system_error({static_cast<int>(failure), device::runtime_category()}, text.c_str());
}

/// Throws unless `result` is success. `action` completes "cannot ...".
[[gnu::noinline]] inline void check(status result, const char* action) {
  if (result == TANDEM_RUNTIME(Success)) return;
  device::forget_last_error();
  device::throw_failure(result, "cannot ", action);
}

/// A launch has no return code, so the thread's last error is all that tells its owner of a failure.
[[gnu::noinline]] inline status pending_launch_error() {
  const status pending = TANDEM_RUNTIME(PeekAtLastError)();
  for (const status error : vendor::launch_errors) {
    if (pending == error) return pending;
  }
  return TANDEM_RUNTIME(Success);
}

/// Clears the last error, and throws `earlier` if `pending_launch_error` found one.
[[gnu::noinline]] inline void surrender_last_error(status earlier) {
  device::forget_last_error();
  if (earlier == TANDEM_RUNTIME(Success)) return;
  device::throw_failure(earlier, "an error that predates this call was pending, as after a failed launch");
}

/// A failure overwrites the last error, and before HIP 7 so does a success. No runtime can be told to set it, but any
/// can be made to report an invalid value, so that the owner's check still fails.
[[gnu::noinline]] inline void stand_in_if_erased(status earlier) noexcept {
  if (earlier == TANDEM_RUNTIME(Success) || TANDEM_RUNTIME(PeekAtLastError)() != TANDEM_RUNTIME(Success)) return;
  static_cast<void>(TANDEM_RUNTIME(GetDevice)(nullptr));
}

/// Follows a call that found `earlier` pending: `result` does not stay so. Throws a launch error that it overwrote.
[[gnu::noinline]] inline status settle(status earlier, status result) {
  if (result != TANDEM_RUNTIME(Success)) device::surrender_last_error(earlier);
  device::stand_in_if_erased(earlier);
  return result;
}

/// While a graph is captured, even by another thread, a call that allocates, frees or waits is refused and spoils the
/// capture, unless it is made in this scope. It may make a context, so mere queries do without.
class relaxed_capture {
 public:
  relaxed_capture() : is_relaxed_(exchange()) {}
  relaxed_capture(const relaxed_capture&) = delete;
  relaxed_capture& operator=(const relaxed_capture&) = delete;
  ~relaxed_capture() {
    if (is_relaxed_) exchange();
  }

 private:
  bool exchange() { return TANDEM_RUNTIME(ThreadExchangeStreamCaptureMode)(&mode_) == TANDEM_RUNTIME(Success); }

  TANDEM_RUNTIME(StreamCaptureMode) mode_ = TANDEM_RUNTIME(StreamCaptureModeRelaxed);
  bool is_relaxed_;
};

/// Refers to a function object that calls the runtime, so that what surrounds a call need not be a template.
class runtime_call {
 public:
  template <class Call>
  runtime_call(const Call& call) : call_(&call), run_(run<Call>) {}

  status operator()() const {
    if (!is_relaxed) return run_(call_);
    const relaxed_capture scope;
    return run_(call_);
  }

  bool is_relaxed = false;

 private:
  template <class Call>
  static status run(const void* call) {
    return (*static_cast<const Call*>(call))();
  }

  const void* call_;
  status (*run_)(const void*);
};

inline runtime_call relaxed(runtime_call call) {
  call.is_relaxed = true;
  return call;
}

/// The status of `call()`, settled.
[[gnu::noinline]] inline status attempt(const runtime_call& call) {
  const status earlier = device::pending_launch_error();
  return device::settle(earlier, call());
}

/// As `attempt`, for what destructors do.
[[gnu::noinline]] inline status attempt_without_throwing(const runtime_call& call) noexcept {
  const status earlier = device::pending_launch_error();
  const status result = call();
  device::ignore(result);
  device::stand_in_if_erased(earlier);
  return result;
}

/// The same where the status adds nothing.
inline void try_without_throwing(const runtime_call& call) noexcept {
  static_cast<void>(device::attempt_without_throwing(call));
}

/// Makes a call that no capture forbids, and throws if it fails. `action` completes "cannot ...".
[[gnu::noinline]] inline void ask(const char* action, const runtime_call& call) {
  device::check(device::attempt(call), action);
}

/// The same for any call.
[[gnu::noinline]] inline void perform(const char* action, const runtime_call& call) {
  device::ask(action, device::relaxed(call));
}

/// The current device, or -1 if the driver is absent or already unloaded.
[[gnu::noinline]] inline int current_id_if_any() noexcept {
  int id = 0;
  const status result = device::attempt_without_throwing([&] { return TANDEM_RUNTIME(GetDevice)(&id); });
  return result == TANDEM_RUNTIME(Success) ? id : -1;
}

/// Makes a call that gives something back. A failure leaks, so it is printed, unless the runtime has shut down.
[[gnu::noinline]] inline void clean_up(const char* action, const runtime_call& call) noexcept {
  const status result = device::attempt_without_throwing(device::relaxed(call));
  if (result == TANDEM_RUNTIME(Success) || device::current_id_if_any() < 0) return;
  std::fprintf(stderr, "tandem: cannot %s: %s\n", action, TANDEM_RUNTIME(GetErrorName)(result));
}

}  // namespace detail::device
TANDEM_NAMESPACE_END
