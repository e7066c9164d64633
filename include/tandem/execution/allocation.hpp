#pragma once

#include <tandem/execution/memory_kind.hpp>

#include <cstddef>
#include <cstdint>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// A block that the runtime gave out.
struct allocation {
  std::uintptr_t start;
  std::size_t bytes;
  memory_kind kind;
  int device;
};

}  // namespace detail
TANDEM_NAMESPACE_END
