#pragma once

#include <tandem/utility/traits.hpp>

#include <new>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Holds a function object for an iterator, which must be assignable even if the function, like a lambda, is not.
template <class Function, bool IsAssignable = std::is_copy_assignable_v<Function>>
struct function_box {
  mutable Function function;
};

template <class Function>
struct function_box<Function, false> {
  mutable Function function;

  function_box() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE function_box(const Function& source) : function(source) {}
  function_box(const function_box&) = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE function_box& operator=(const function_box& other) {
    if (this == &other) return *this;
    function.~Function();
    ::new (static_cast<void*>(tandem::addressof(function))) Function(other.function);
    return *this;
  }
};

}  // namespace detail
TANDEM_NAMESPACE_END
