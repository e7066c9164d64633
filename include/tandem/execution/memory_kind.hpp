#pragma once

#include <tandem/utility/traits.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Memory that the device reaches: its own, that which migrates to and from the host, or the host's page-locked.
enum class memory_kind { device, managed, pinned };

constexpr const char* name_of(memory_kind kind) {
  return kind == memory_kind::device ? "device" : kind == memory_kind::managed ? "managed" : "pinned";
}

constexpr memory_kind kind_of_memory(bool is_managed, bool is_on_device) {
  return is_managed ? memory_kind::managed : is_on_device ? memory_kind::device : memory_kind::pinned;
}

/// A block that the runtime gave out.
struct allocation {
  std::uintptr_t start;
  std::size_t bytes;
  memory_kind kind;
  int device;
};

}  // namespace detail
TANDEM_NAMESPACE_END
