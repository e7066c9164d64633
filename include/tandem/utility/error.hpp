// The exceptions. Each message names the algorithm and the cause.
#pragma once

#include <tandem/utility/traits.hpp>

#include <cstdio>
#include <new>
#include <stdexcept>
#include <string>
#include <system_error>

TANDEM_NAMESPACE_BEGIN

/// A failure of the GPU runtime is a `system_error` whose code is the runtime's own. The types are the standard ones.
#define TANDEM_ERROR_NAMES                                                                                    \
  using std::errc, std::error_category, std::error_code, std::error_condition, std::generic_category,         \
      std::is_error_code_enum, std::is_error_condition_enum, std::make_error_code, std::make_error_condition, \
      std::system_category, std::system_error
TANDEM_ERROR_NAMES;
namespace system {
TANDEM_ERROR_NAMES;
}  // namespace system
#undef TANDEM_ERROR_NAMES

namespace detail {

/// The outermost device algorithm that this thread is in, or null.
inline thread_local const char* current_algorithm = nullptr;

[[gnu::cold, gnu::noinline]] inline std::string error_message(const std::string& cause,
                                                              const char* algorithm = current_algorithm) {
  std::string text = "tandem";
  if (algorithm != nullptr) text.append("::").append(algorithm);
  return text.append(": ").append(cause);
}

inline constexpr const char* cannot_wait_in_graph =
    "cannot wait for a stream that is being captured; use the policy device_nosync, or tandem::enqueue for a call that "
    "returns a result";

/// A std::bad_alloc with a message.
class out_of_memory : public std::bad_alloc {
 public:
  explicit out_of_memory(const std::string& cause) : message_(error_message(cause)) {}
  const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;  // A string whose copy cannot throw.
};

[[noreturn, gnu::cold, gnu::noinline]] inline void throw_system_error(std::error_code code, const char* cause) {
  throw system_error(code, error_message(cause));
}

[[noreturn, gnu::cold]] inline void throw_out_of_memory(std::size_t bytes, const char* kind) {
  char cause[96];
  std::snprintf(cause, sizeof(cause), "cannot allocate %zu bytes of %s memory", bytes, kind);
  throw out_of_memory(cause);
}

[[noreturn, gnu::cold]] inline void throw_reversed_range(const char* algorithm = current_algorithm) {
  throw std::invalid_argument(error_message("a range ends before it begins", algorithm));
}

[[noreturn, gnu::cold]] inline void throw_too_many(std::size_t count, std::size_t bytes) {
  char cause[96];
  std::snprintf(cause, sizeof(cause), "%zu items of %zu bytes fit in no memory", count, bytes);
  throw out_of_memory(cause);
}

/// The size of `count` items of type T; throws rather than wraps.
template <class T>
std::size_t bytes_of(std::size_t count) {
  if (count > PTRDIFF_MAX / sizeof(T)) detail::throw_too_many(count, sizeof(T));
  return count * sizeof(T);
}

}  // namespace detail
TANDEM_NAMESPACE_END
