// For TANDEM_CHECKED where the device is the CPU: the record of allocations that a GPU's runtime keeps.
#pragma once

#include <tandem/execution/memory_kind.hpp>

#include <map>
#include <mutex>
#include <optional>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

class allocations {
 public:
  /// Never destroyed: a global vector may still be freed.
  static allocations& all() {
    static auto* const immortal = new allocations;
    return *immortal;
  }

  void add(const void* block, std::size_t bytes, memory_kind kind) {
    const std::lock_guard lock(mutex_);
    by_start_.emplace(block, allocation{reinterpret_cast<std::uintptr_t>(block), bytes, kind, 0});
  }

  void remove(const void* block) {
    const std::lock_guard lock(mutex_);
    by_start_.erase(block);
  }

  std::optional<allocation> at(const void* address) {
    const std::lock_guard lock(mutex_);
    const auto entry = by_start_.lower_bound(address);
    if (entry == by_start_.end()) return std::nullopt;
    const allocation& nearest = entry->second;
    if (reinterpret_cast<std::uintptr_t>(address) - nearest.start >= nearest.bytes) return std::nullopt;
    return nearest;
  }

 private:
  std::mutex mutex_;
  std::map<const void*, allocation, std::greater<>> by_start_;
};

inline std::optional<allocation> allocation_at(const void* address) { return allocations::all().at(address); }
inline bool can_reach(const std::optional<allocation>&) { return true; }

}  // namespace detail::device
TANDEM_NAMESPACE_END
