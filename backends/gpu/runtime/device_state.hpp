// What is kept for each device between calls: a pool or a cache of scratch, the workspaces of blocking calls, the
// buffers of long transfers, and the blocks of pooled vectors.
#pragma once

#include <tandem/backends/gpu/runtime/kept_blocks.hpp>
#include <tandem/backends/gpu/runtime/scratch_cache.hpp>
#include <tandem/execution/alignment.hpp>

#include <memory>
#include <mutex>

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

using owned_block = std::unique_ptr<void, free_block>;

/// Memory that one blocking call at a time uses without asking the runtime for anything.
class workspace {
 public:
  static constexpr std::size_t arena_bytes = std::size_t{4} << 20;
  static constexpr std::size_t result_bytes = 4096;
  static constexpr std::size_t counter_bytes = 256;
  static constexpr std::size_t sheet_bytes = 128 << 10;
  static constexpr std::size_t zero_bytes = counter_bytes + 2 * sheet_bytes;

  /// Whether work has been enqueued that first sets the counters and both sheets to zero.
  bool is_cleared = false;

  /// Kernels take the sheets in turn, and each erases what the one before it wrote on the other.
  int blank_sheet = 0;
  std::size_t bytes_to_erase = 0;

  workspace* next_idle = nullptr;

  [[gnu::cold]] workspace() {
    void* block = nullptr;
    device::perform("allocate a workspace", [&] { return TANDEM_RUNTIME(Malloc)(&block, arena_bytes + zero_bytes); });
    on_device_.reset(block);
    device::perform("allocate a slot for results", [&] { return vendor::allocate_pinned(&block, 2 * result_bytes); });
    on_host_.reset(block);
  }

  char* arena() const { return static_cast<char*>(on_device_.get()); }

  /// Device memory that is zero between calls: a kernel that counts in it resets it.
  void* counters() const { return arena() + arena_bytes; }

  void* sheet(int which) const { return arena() + arena_bytes + counter_bytes + (which != 0 ? sheet_bytes : 0); }

  /// Host memory that kernels write at the same address, aligned for any result that fits.
  void* result() const { return detail::align_up(on_host_.get(), result_bytes); }

  /// Lets go of memory that a device reset has freed, and that may be someone else's by now.
  void abandon() {
    static_cast<void>(on_device_.release());  // NOLINT(bugprone-unused-return-value)
    static_cast<void>(on_host_.release());    // NOLINT(bugprone-unused-return-value)
  }

 private:
  owned_block on_device_;
  owned_block on_host_{nullptr, {/*is_pinned=*/true}};
};

/// The one T of the calling thread's current device. It is never destroyed: a global's destructor may still run
/// algorithms, and the runtime may be gone by then.
template <class T>
T& of_current_device() {
  struct entry {
    int id;
    entry* next;
    T value = T();
  };
  static entry* newest = nullptr;
  static std::mutex mutex;
  const int id = device::current_id();
  const std::lock_guard lock(mutex);
  for (entry* known = newest; known != nullptr; known = known->next) {
    if (known->id == id) return known->value;
  }
  newest = new entry{id, newest};
  return newest->value;
}

class device_state {
 public:
  [[gnu::noinline]] static device_state& current() { return device::of_current_device<device_state>(); }

  [[gnu::cold]] device_state() {
    device::ask("query the GPU",
                [&] { return TANDEM_RUNTIME(DeviceGetAttribute)(&processors_, vendor::processor_count, id_); });
    device::ask("query the GPU", [&] { return vendor::query_scratch_support(&support_, id_); });
  }

  int processors() const { return processors_; }

  /// If not, scratch comes from the cache.
  bool uses_pool() const { return support_.in_pools; }

  bool has_scratch_in_graphs() const { return support_.in_graphs; }

  TANDEM_RUNTIME(MemPool_t) pool() {
    const std::lock_guard lock(mutex_);
    watch_for_reset();
    if (pool_ == nullptr) create_pool();
    return pool_;
  }

  /// The result of `use(cache)`, which runs under the lock.
  template <class Use>
  auto with_cache(Use use) {
    const std::lock_guard lock(mutex_);
    watch_for_reset();
    if (kept_bytes_ == 0) kept_bytes_ = query_kept_bytes();
    return use(cache_);
  }

  /// False if `block` is not the cache's.
  [[gnu::noinline]] TANDEM_PER_BUILD bool return_to_cache(void* block, TANDEM_RUNTIME(Stream_t) stream,
                                                          capture_id capture) noexcept {
    const std::lock_guard lock(mutex_);
    return cache_.take_back(block, stream, capture);
  }

  /// Frees the scratch of graphs that are gone, and what the cache holds beyond its bound if the work on that is done.
  [[gnu::noinline]] void bound_cache() noexcept {
    scratch_cache::blocks surplus;
    const std::lock_guard lock(mutex_);
    // After a reset the blocks are gone, as the next call that needs any will find.
    if ((cache_.idle_bytes() <= kept_bytes_ && !cache_.has_orphans()) || device::allocation_id(witness_) != witness_id_)
      return;
    surplus = cache_.shed(kept_bytes_);
    surplus.splice(surplus.end(), cache_.shed_orphans());
  }

  /// Takes back a workspace, on which no work may be pending.
  struct keeper {
    device_state* state;
    [[gnu::noinline]] void operator()(workspace* idle) const {
      const std::lock_guard lock(state->mutex_);
      idle->next_idle = std::exchange(state->idle_, idle);
    }
  };
  using borrowed_workspace = std::unique_ptr<workspace, keeper>;

  /// An idle workspace, or a new one.
  [[gnu::noinline]] borrowed_workspace take_workspace() {
    const std::lock_guard lock(mutex_);
    watch_for_reset();
    if (idle_ == nullptr) trimming_if_short([&] { idle_ = new workspace; });
    return {pop_idle(), {this}};
  }

  /// Null if there is none.
  borrowed_workspace take_idle_workspace() {
    const std::lock_guard lock(mutex_);
    forget_if_reset();
    return {pop_idle(), {this}};
  }

  /// The device's one block for staging, of `bytes`. Null while another thread has it, or if memory is short.
  owned_block take_staging(std::size_t bytes) try {
    const std::lock_guard lock(mutex_);
    if (is_staging_taken_) return nullptr;
    watch_for_reset();
    void* block = staging_.release();
    if (block == nullptr) device::perform("allocate a buffer", [&] { return vendor::allocate_pinned(&block, bytes); });
    is_staging_taken_ = block != nullptr;
    return {block, {/*is_pinned=*/true}};
  } catch (const std::bad_alloc&) {
    return nullptr;
  }

  void keep_staging(owned_block idle) {
    const std::lock_guard lock(mutex_);
    staging_ = std::move(idle);
    is_staging_taken_ = false;
  }

  void* take_vector_block(std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (kept_bytes_ == 0) kept_bytes_ = query_kept_bytes();
    return vectors_.take(bytes);
  }

  /// False if the block is too large to keep, as all are until one has been asked for.
  bool keep_vector_block(void* block, std::size_t bytes) {
    kept_blocks::blocks surplus;  // Freed after unlocking.
    const std::lock_guard lock(mutex_);
    if (bytes > kept_bytes_) return false;
    surplus = vectors_.keep(block, bytes, kept_bytes_);
    return true;
  }

  /// Notes that a graph has an allocation node, whose memory the driver keeps reserved after the graph is gone.
  void expect_graph_memory() {
    const std::lock_guard lock(mutex_);
    has_graph_memory_ = true;
  }

  /// Gives the driver all that is not in use.
  void release() {
    const std::lock_guard lock(mutex_);
    forget_if_reset();
    while (workspace* const idle = pop_idle()) delete idle;
    staging_.reset();
    trim();
  }

 private:
  workspace* pop_idle() { return idle_ != nullptr ? std::exchange(idle_, idle_->next_idle) : nullptr; }

  /// No runtime announces a reset, but one frees the witness along with the workspaces.
  [[gnu::noinline]] void forget_if_reset() {
    if (witness_ == nullptr || device::allocation_id(witness_) == witness_id_) return;
    witness_ = nullptr;
    while (workspace* const lost = pop_idle()) {
      lost->abandon();
      delete lost;
    }
    static_cast<void>(staging_.release());  // NOLINT(bugprone-unused-return-value)
    cache_.abandon();
    if (!vendor::pools_survive_reset) pool_ = nullptr;
  }

  [[gnu::noinline]] void watch_for_reset() {
    forget_if_reset();
    if (witness_ != nullptr) return;
    void* block = nullptr;
    trimming_if_short(
        [&] { device::perform("allocate a workspace", [&] { return TANDEM_RUNTIME(Malloc)(&block, 1); }); });
    witness_ = block;
    witness_id_ = device::allocation_id(block);
  }

  template <class Allocate>
  void trimming_if_short(Allocate allocate) {
    try {
      allocate();
    } catch (const std::bad_alloc&) {
      trim();
      allocate();
    }
  }

  /// Touches only what was used, so as to make no context.
  [[gnu::cold, gnu::noinline]] void trim() {
    vectors_.clear();
    cache_.shed_all();
    cache_.shed_orphans();
    if (pool_ != nullptr) device::perform("release scratch", [&] { return TANDEM_RUNTIME(MemPoolTrimTo)(pool_, 0); });
#if !TANDEM_HAS_USER_OBJECTS
    if (has_graph_memory_)
      device::perform("release the scratch of graphs", [&] { return vendor::trim_graph_memory(id_); });
#endif
  }

  /// The most to keep between calls of idle scratch, and again of vectors' blocks.
  static std::size_t query_kept_bytes() {
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    device::perform("query the GPU", [&] { return TANDEM_RUNTIME(MemGetInfo)(&free_bytes, &total_bytes); });
    return total_bytes / 16;
  }

  /// The pool is our own, so that the settings of the user's default pool stay as they are.
  [[gnu::cold, gnu::noinline]] void create_pool() {
    kept_bytes_ = query_kept_bytes();
    TANDEM_RUNTIME(MemPoolProps) properties{};
    properties.allocType = TANDEM_RUNTIME(MemAllocationTypePinned);
    properties.location = {TANDEM_RUNTIME(MemLocationTypeDevice), id_};
    device::perform("create a memory pool", [&] { return TANDEM_RUNTIME(MemPoolCreate)(&pool_, &properties); });
    const auto set = [&](TANDEM_RUNTIME(MemPoolAttr) attribute, auto value) {
      device::perform("set up a memory pool",
                      [&] { return TANDEM_RUNTIME(MemPoolSetAttribute)(pool_, attribute, &value); });
    };
    set(TANDEM_RUNTIME(MemPoolAttrReleaseThreshold), std::uint64_t{kept_bytes_});
    // Otherwise one stream may be made to wait for another's block.
    set(TANDEM_RUNTIME(MemPoolReuseAllowInternalDependencies), 0);
  }

  int id_ = device::current_id();
  int processors_ = 0;
  vendor::scratch_support support_{};
  std::mutex mutex_;
  const void* witness_ = nullptr;
  std::uint64_t witness_id_ = 0;
  TANDEM_RUNTIME(MemPool_t) pool_ = nullptr;
  scratch_cache cache_;
  std::size_t kept_bytes_ = 0;
  bool has_graph_memory_ = false;
  workspace* idle_ = nullptr;  // Owns a list.
  owned_block staging_;
  bool is_staging_taken_ = false;
  kept_blocks vectors_;
};

}  // namespace detail::device
TANDEM_NAMESPACE_END
