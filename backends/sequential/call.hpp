#pragma once

#include <tandem/backends/sequential/assign.hpp>
#include <tandem/execution/temporary_buffer.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// One run of a primitive in the calling thread, over iterators of any category.
template <class Policy>
struct call {
  TANDEM_HOST_DEVICE explicit call(Policy& source) : policy(source) {}
  void finish() const {}

  Policy& policy;
};

/// Writes one result, and returns its end. With it the `_into` primitives serve any call that runs on the CPU.
TANDEM_ANY_SPACE
template <class Output, class T>
TANDEM_HOST_DEVICE Output put(Output out, const T& result) {
  detail::item(out) = result;
  return ++out;
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
