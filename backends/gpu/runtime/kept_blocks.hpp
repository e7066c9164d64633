// The blocks of freed vectors, which TANDEM_POOLED_VECTORS keeps for the next ones.
#pragma once

#include <tandem/backends/gpu/runtime/allocation.hpp>
#include <tandem/execution/alignment.hpp>

#include <list>
#include <utility>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

/// Owns a whole allocation on which no work is pending.
class kept_block {
 public:
  kept_block(void* address, std::size_t bytes)
      : address_(address), bytes_(bytes), id_(device::allocation_id(address_)) {}
  kept_block(const kept_block&) = delete;
  kept_block& operator=(const kept_block&) = delete;
  ~kept_block() {
    if (void* address = release()) free_block{}(address);
  }

  std::size_t bytes() const { return bytes_; }

  /// Null if a device reset has freed the block, whose address may be someone else's by now.
  void* release() noexcept {
    return address_ != nullptr && device::allocation_id(address_) == id_ ? std::exchange(address_, {}) : nullptr;
  }

 private:
  void* address_;
  std::size_t bytes_;
  std::uint64_t id_;
};

/// Those of one device. It has no record of blocks in use, so any file may free a vector that any other made.
class kept_blocks {
 public:
  using blocks = std::list<kept_block>;

  /// Each request looks through them all.
  static constexpr std::size_t most = 256;

  /// The smallest block that holds `bytes` and wastes at most a quarter more, or null.
  void* take(std::size_t bytes) {
    auto best = idle_.end();
    for (auto block = idle_.begin(); block != idle_.end(); ++block) {
      const bool fits = block->bytes() >= bytes && block->bytes() - bytes <= bytes / 4 + runtime_alignment;
      if (fits && (best == idle_.end() || block->bytes() < best->bytes())) best = block;
    }
    if (best == idle_.end()) return nullptr;
    void* address = best->release();
    bytes_ -= best->bytes();
    idle_.erase(best);
    return address;
  }

  /// Takes over a block of at most `limit` bytes, and gives up the oldest ones that then exceed it.
  blocks keep(void* address, std::size_t bytes, std::size_t limit) {
    idle_.emplace_front(address, bytes);
    bytes_ += bytes;
    blocks surplus;
    while (bytes_ > limit || idle_.size() > most) {
      bytes_ -= idle_.back().bytes();
      surplus.splice(surplus.end(), idle_, std::prev(idle_.end()));
    }
    return surplus;
  }

  void clear() {
    idle_.clear();
    bytes_ = 0;
  }

 private:
  blocks idle_;  // The newest first.
  std::size_t bytes_ = 0;
};

}  // namespace detail::device
TANDEM_NAMESPACE_END
