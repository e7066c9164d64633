// What is kept for each device between calls: a pool of scratch, and the workspaces of blocking calls.
#pragma once

#include <tandem/backends/gpu/allocation.hpp>

#include <map>
#include <memory>
#include <mutex>
#include <vector>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

/// Memory that one blocking call at a time uses without asking the runtime for anything.
class workspace {
 public:
  static constexpr std::size_t arena_bytes = std::size_t{4} << 20;
  static constexpr std::size_t result_bytes = 4096;
  static constexpr std::size_t zero_bytes = 256;

  explicit workspace(TANDEM_RUNTIME(Stream_t) stream) {
    void* block = nullptr;
    device::check(TANDEM_RUNTIME(Malloc)(&block, arena_bytes + zero_bytes), "allocate a workspace");
    on_device_.reset(static_cast<char*>(block));
    device::check(vendor::allocate_pinned(&block, result_bytes), "allocate a slot for results");
    on_host_.reset(block);
    device::check(TANDEM_RUNTIME(MemsetAsync)(zeros(), 0, zero_bytes, stream), "clear a workspace");
  }

  char* arena() const { return on_device_.get(); }

  /// Device memory that is zero between calls: a kernel that counts in it resets it.
  void* zeros() const { return on_device_.get() + arena_bytes; }

  /// Host memory that kernels write at the same address.
  void* result() const { return on_host_.get(); }

  /// Lets go of memory that a device reset has freed, and that may be someone else's by now.
  void abandon() {
    static_cast<void>(on_device_.release());  // NOLINT(bugprone-unused-return-value)
    static_cast<void>(on_host_.release());    // NOLINT(bugprone-unused-return-value)
  }

 private:
  struct free_on_device {
    void operator()(char* block) const { device::ignore(TANDEM_RUNTIME(Free)(block)); }
  };
  struct free_on_host {
    void operator()(void* block) const { device::ignore(vendor::free_pinned(block)); }
  };
  std::unique_ptr<char, free_on_device> on_device_;
  std::unique_ptr<void, free_on_host> on_host_;
};

class device_state {
 public:
  /// The state of the calling thread's current device.
  static device_state& current() {
    // Never destroyed: a global's destructor may still run algorithms.
    static auto* const states = new std::map<int, device_state>;
    static std::mutex mutex;
    const int id = device::current_id();
    const std::lock_guard lock(mutex);
    return states->try_emplace(id, id).first->second;
  }

  explicit device_state(int id) : id_(id) {
    device::check(TANDEM_RUNTIME(DeviceGetAttribute)(&processors_, vendor::processor_count, id), "query the GPU");
  }

  int processors() const { return processors_; }

  TANDEM_RUNTIME(MemPool_t) pool() {
    const std::lock_guard lock(mutex_);
    watch_for_reset();
    if (pool_ == nullptr) create_pool();
    return pool_;
  }

  /// An idle workspace, or a new one that is ready for work on `stream`.
  std::unique_ptr<workspace> take_workspace(TANDEM_RUNTIME(Stream_t) stream) {
    const std::lock_guard lock(mutex_);
    watch_for_reset();
    if (idle_.empty()) return create_workspace(stream);
    auto taken = std::move(idle_.back());
    idle_.pop_back();
    return taken;
  }

  /// Keeps a workspace on which no work is pending.
  void keep(std::unique_ptr<workspace> idle) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(idle));
  }

  /// Gives the driver all that is not in use.
  void release() {
    const std::lock_guard lock(mutex_);
    forget_if_reset();
    idle_.clear();
    trim_pool();
  }

 private:
  /// No runtime announces a reset, but one frees the witness along with the workspaces.
  void forget_if_reset() {
    if (witness_ == nullptr || device::allocation_id(witness_) == witness_id_) return;
    witness_ = nullptr;
    for (const auto& lost : idle_) lost->abandon();
    idle_.clear();
    if (!vendor::pools_survive_reset) pool_ = nullptr;
  }

  void watch_for_reset() {
    forget_if_reset();
    if (witness_ != nullptr) return;
    void* block = nullptr;
    device::check(TANDEM_RUNTIME(Malloc)(&block, 1), "allocate a workspace");
    witness_ = block;
    witness_id_ = device::allocation_id(block);
  }

  std::unique_ptr<workspace> create_workspace(TANDEM_RUNTIME(Stream_t) stream) {
    try {
      return std::make_unique<workspace>(stream);
    } catch (const std::bad_alloc&) {
      trim_pool();
      return std::make_unique<workspace>(stream);
    }
  }

  void trim_pool() {
    if (pool_ != nullptr) device::check(TANDEM_RUNTIME(MemPoolTrimTo)(pool_, 0), "release scratch");
  }

  /// The pool is our own, so that the settings of the user's default pool stay as they are.
  void create_pool() {
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    device::check(TANDEM_RUNTIME(MemGetInfo)(&free_bytes, &total_bytes), "query the GPU");
    TANDEM_RUNTIME(MemPoolProps) properties{};
    properties.allocType = TANDEM_RUNTIME(MemAllocationTypePinned);
    properties.location = {TANDEM_RUNTIME(MemLocationTypeDevice), id_};
    device::check(TANDEM_RUNTIME(MemPoolCreate)(&pool_, &properties), "create a memory pool");
    std::uint64_t kept_bytes = total_bytes / 16;
    device::check(TANDEM_RUNTIME(MemPoolSetAttribute)(pool_, TANDEM_RUNTIME(MemPoolAttrReleaseThreshold), &kept_bytes),
                  "set up a memory pool");
  }

  int id_;
  int processors_ = 0;
  std::mutex mutex_;
  const void* witness_ = nullptr;
  std::uint64_t witness_id_ = 0;
  TANDEM_RUNTIME(MemPool_t) pool_ = nullptr;
  std::vector<std::unique_ptr<workspace>> idle_;
};

}  // namespace detail::device
TANDEM_NAMESPACE_END
