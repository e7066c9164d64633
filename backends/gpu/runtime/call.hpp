#pragma once

#include <tandem/backends/common/length.hpp>
#include <tandem/backends/common/options.hpp>
#include <tandem/execution/policy.hpp>

#include <vector>

#include TANDEM_VENDOR_HEADER(kernel.hpp)
#include TANDEM_VENDOR_HEADER(tuning.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// A kernel derives from this, and defines `static void run(storage& shared, arguments...)`. Unless `Resident` is 0, a
/// processor should hold that many of its threads at once.
template <int Threads = tuning::block_threads, class Storage = nothing, int Resident = 0>
struct kernel {
  static constexpr int threads = Threads;
  static constexpr int resident_blocks = Resident / Threads;
  using storage = Storage;
};

/// The entry of every kernel. All shared memory is declared here: without inlining, as under nvcc -G, a function's
/// shared array has one address in every kernel that calls it, and the gaps between such arrays overflow.
template <class Kernel, class... Args>
TANDEM_LOCAL __global__ void __launch_bounds__(Kernel::threads, vendor::rations_registers ? Kernel::resident_blocks : 0)
    run_kernel(Args... args) {
  __shared__ typename Kernel::storage shared;
  vendor::await_earlier_work();
  Kernel::run(shared, args...);
}

/// This many blocks leave no processor idle, so a launch may give each several jobs.
inline constexpr index_t busy_blocks = detail::clamp<index_t>(TANDEM_SPLIT_SIZE / 1024, 2, tuning::resident_blocks);

/// If `jobs` are a few times what fits, blocks that all start at once and share them evenly finish sooner.
inline index_t blocks_sharing(index_t jobs) {
  return jobs > 4 * busy_blocks ? jobs : detail::ceil_div(jobs, detail::ceil_div(jobs, busy_blocks));
}

/// The grid for work that has `blocks` jobs at its capacity. If only the device knows how many there are, blocks take
/// several in turn, since even an idle one takes time to start.
template <class Size>
index_t grid_for(index_t blocks) {
  return is_on_device<Size> ? std::min(blocks, busy_blocks) : blocks;
}

/// Memory that an earlier kernel has written, and that a later one expects to be zero.
struct used_sheet {
  std::uint64_t* words = nullptr;
  unsigned count = 0;

  /// The whole grid calls it.
  __device__ void erase() const {
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) words[i] = 0;
  }
};

/// One run of a primitive on a GPU: its stream, its scratch and its one wait. It forgets the policy's type, so that
/// each kernel is compiled once for all policies.
class call {
 public:
  template <class Policy>
  explicit call(Policy& policy)
      : stream_(device::by_name(detail::stream_of(policy))), waits_(detail::is_blocking(policy)) {
    if constexpr (has_own_scratch<Policy>) {
      policy_ = &policy;
      borrow_ = &borrow<Policy>;
    }
  }
  call(const call&) = delete;
  call& operator=(const call&) = delete;

  [[gnu::noinline]] ~call() { give_back_scratch(0); }

  /// The stream, for enqueuing work.
  [[gnu::noinline]] native_stream stream() {
    if (is_pending_) return stream_;
    if (waits_) device::refuse_capture(stream_);
    is_captured_ = !waits_ && device::is_capturing(stream_);
    is_pending_ = true;
    return stream_;
  }

  /// Whether the call ends with a wait.
  bool waits() const { return waits_; }

  int processors() { return state().processors(); }

  template <class Kernel, class... Args>
  TANDEM_LOCAL void launch(index_t blocks, Args... args) {
    if (blocks > vendor::most_blocks(Kernel::threads)) refuse_grid();
    const native_stream on = stream();
    // Not through `device::ask`, so that each kernel costs no further templates.
    const device::status earlier = device::pending_launch_error();
    const device::status result = vendor::launch(run_kernel<Kernel, Args...>, static_cast<unsigned>(blocks),
                                                 Kernel::threads, on, is_captured_, args...);
    device::check(device::settle(earlier, result), "launch a kernel");
  }

  /// Runs `enqueue(storage, bytes)`, a vendor's call, first to size its scratch and then with it.
  template <class Enqueue>
  void run_vendor(Enqueue enqueue) {
    // The vendors' libraries clear the last error, and take it for their own.
    device::surrender_last_error(device::pending_launch_error());
    std::size_t bytes = 0;
    device::ask("size the scratch", [&] { return enqueue(nullptr, bytes); });
    char* storage = scratch<char>(static_cast<index_t>(bytes));
    device::perform("launch a kernel", [&] { return enqueue(storage, bytes); });
  }

  /// Uninitialised device memory that lasts until the call's work is done. Never null.
  template <class T>
  T* scratch(index_t count) {
    const std::size_t bytes = (detail::bytes_of<T>(count) / runtime_alignment + 1) * runtime_alignment;
    return static_cast<T*>(detail::align_up(allocate(bytes + detail::padding_for(alignof(T))), alignof(T)));
  }

  /// Runs `enqueue()`, and tells whether its scratch was there. If not, what it took is given back.
  template <class Enqueue>
  bool finds_memory_for(Enqueue enqueue) {
    const std::size_t kept = blocks_.size();
    try {
      enqueue();
      return true;
    } catch (const std::bad_alloc&) {
      give_back_scratch(kept);
      return false;
    }
  }

  /// Device memory for counters, set to zero. The kernel that uses it must leave it so.
  template <class Counters>
  Counters* zeros() {
    static_assert(sizeof(Counters) <= device::workspace::counter_bytes);
    if (waits_) return static_cast<Counters*>(workspace().counters());
    auto* counters = scratch<Counters>(1);
    device::clear_bytes(counters, sizeof(Counters), stream());
    return counters;
  }

  /// Whether `with_zeros` needs no launch to clear so many bytes.
  bool has_sheet_for(std::size_t bytes) const { return waits_ && bytes <= device::workspace::sheet_bytes; }

  /// Runs `launch(zeros, used)` with `count` zeroed items, which last until this is called again. Its kernel must call
  /// `used.erase()`.
  template <class T, class Launch>
  void with_zeros(index_t count, Launch launch) {
    const std::size_t bytes = detail::bytes_of<T>(count);
    if (!has_sheet_for(bytes)) {
      T* const zeros = scratch<T>(count);
      device::clear_bytes(zeros, bytes, stream());
      return launch(zeros, used_sheet{});
    }
    device::workspace& own = workspace();
    const auto words = static_cast<unsigned>((own.bytes_to_erase + 7) / 8);
    own.is_cleared = false;  // If the launch throws, the sheets may be in any state.
    launch(static_cast<T*>(own.sheet(own.blank_sheet)),
           used_sheet{static_cast<std::uint64_t*>(own.sheet(1 - own.blank_sheet)), words});
    own.is_cleared = true;
    own.blank_sheet = 1 - own.blank_sheet;
    own.bytes_to_erase = bytes;
  }

  /// Runs `enqueue(result)`, waits, and returns what its kernel left in `*result`: host memory, so no copy is needed.
  template <class T, class Enqueue>
  T fetch(Enqueue enqueue) {
    T* result = result_slot<T>();
    enqueue(result);
    finish();
    return *result;
  }

  /// The same in the middle of a call, whose scratch stays.
  template <class T, class Enqueue>
  T peek(Enqueue enqueue) {
    T* result = result_slot<T>();
    enqueue(result);
    device::wait(stream_);
    is_pending_ = !blocks_.empty();  // Giving them back is work too.
    return *result;
  }

  /// Waits for the work, unless the policy says not to.
  [[gnu::noinline]] void finish() {
    // The default scratch goes back in stream order, and before the wait, which then leaves the stream idle.
    if (policy_ == nullptr) blocks_.clear();
    if (std::exchange(is_pending_, false) && waits_) device::wait(stream_);
  }

 private:
  /// The default scratch, given back without a wait of its own.
  struct pool_policy : execute_on_stream_nosync_base<pool_policy> {
    using execute_on_stream_nosync_base::execute_on_stream_nosync_base;
  };

  /// Owns a `scratch_buffer` of any policy.
  using block = std::unique_ptr<void, void (*)(void*)>;

  template <class Policy>
  static void* borrow(void* policy, std::size_t bytes, std::vector<block>& blocks) {
    using buffer = scratch_buffer<char, Policy, runtime_alignment>;
    blocks.push_back(block(new buffer(*static_cast<Policy*>(policy), static_cast<index_t>(bytes)),
                           [](void* lent) { delete static_cast<buffer*>(lent); }));
    return static_cast<buffer*>(blocks.back().get())->data();
  }

  [[noreturn, gnu::cold]] static void refuse_grid() {
    device::throw_failure(TANDEM_RUNTIME(ErrorInvalidConfiguration),
                          "cannot launch a kernel: the range needs more threads than a grid has");
  }

  device::device_state& state() {
    if (state_ == nullptr) state_ = &device::device_state::current();
    return *state_;
  }

  /// Only a call that waits knows when a workspace is free again.
  [[gnu::noinline]] device::workspace& workspace() {
    if (workspace_) return *workspace_;
    const native_stream on = stream();
    workspace_ = state().take_workspace();
    if (!workspace_->is_cleared) device::clear_bytes(workspace_->counters(), device::workspace::zero_bytes, on);
    workspace_->is_cleared = true;
    return *workspace_;
  }

  template <class T>
  T* result_slot() {
    static_assert(sizeof(T) <= device::workspace::result_bytes, "tandem: a result may take at most 4096 bytes");
    if (!waits_) device::refuse_capture(stream_);
    waits_ = true;
    return static_cast<T*>(workspace().result());
  }

  [[gnu::noinline]] void* allocate(std::size_t bytes) {
    if (policy_ != nullptr) return borrow_(policy_, bytes, blocks_);
    if (waits_ && bytes <= device::workspace::arena_bytes - arena_used_) {
      return workspace().arena() + std::exchange(arena_used_, arena_used_ + bytes);
    }
    stream();
    return borrow<pool_policy>(&pool_, bytes, blocks_);
  }

  /// Gives back all but the first `kept` blocks. After an exception, work may still be using them.
  [[gnu::noinline]] void give_back_scratch(std::size_t kept) {
    while (policy_ == nullptr && blocks_.size() > kept) blocks_.pop_back();
    if (is_pending_ && waits_) device::wait_without_throwing(stream_);
    while (blocks_.size() > kept) blocks_.pop_back();
  }

  native_stream stream_;
  bool waits_;
  bool is_pending_ = false;
  bool is_captured_ = false;
  device::device_state* state_ = nullptr;
  device::device_state::borrowed_workspace workspace_;
  std::size_t arena_used_ = 0;
  pool_policy pool_{stream_};
  std::vector<block> blocks_;

  // Set only if the policy has scratch of its own.
  void* policy_ = nullptr;
  void* (*borrow_)(void* policy, std::size_t bytes, std::vector<block>& blocks) = nullptr;
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
