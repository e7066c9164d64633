// Pools: resources that take large chunks from an upstream resource, and reuse what is freed.
#pragma once

#include <tandem/container/pool_options.hpp>
#include <tandem/container/resource_allocator.hpp>

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

TANDEM_NAMESPACE_BEGIN
namespace detail {

struct no_mutex {
  void lock() {}
  void unlock() {}
};

/// Keeps its books in `Bookkeeper` and never touches the memory that it hands out, which may be the device's.
template <class Upstream, class Bookkeeper, class Mutex>
class pool : public mr::memory_resource<typename Upstream::pointer>, private mr::validator2<Upstream, Bookkeeper> {
 public:
  using pointer = typename Upstream::pointer;

  static mr::pool_options get_default_options() {
    mr::pool_options options{};
    options.min_blocks_per_chunk = 16;
    options.min_bytes_per_chunk = 1024;
    options.max_blocks_per_chunk = options.largest_block_size = std::size_t{1} << 20;
    options.max_bytes_per_chunk = std::size_t{1} << 30;
    options.smallest_block_size = options.alignment = default_alignment;
    options.cache_oversized = true;
    options.cached_size_cutoff_factor = options.cached_alignment_cutoff_factor = 16;
    return options;
  }

  /// Throws std::invalid_argument if the options are not valid.
  pool(Upstream* upstream, Bookkeeper* bookkeeper, mr::pool_options options = get_default_options())
      : upstream_(upstream), books_(bookkeeper), options_(options) {
    if (upstream == nullptr || bookkeeper == nullptr)
      throw std::invalid_argument("tandem::mr: a pool's resource is null");
    if (!options.validate()) throw std::invalid_argument("tandem::mr::pool_options: " + std::string(options.fault()));
    if (options.alignment == 0) options_.alignment = options.smallest_block_size;
  }
  pool(mr::pool_options options = get_default_options())
      : pool(mr::get_global_resource<Upstream>(), mr::get_global_resource<Bookkeeper>(), options) {}
  pool(const pool&) = delete;
  pool& operator=(const pool&) = delete;
  ~pool() override { release(); }

  /// Gives all memory back upstream, even what is in use.
  void release() {
    const std::lock_guard lock(mutex_);
    buckets_.clear();
    for (chunk_map* chunks : {&divided_, &oversized_, &cached_}) give_back(*chunks);
  }

  /// Gives back upstream the chunks of which no block is in use.
  void squeeze() {
    const std::lock_guard lock(mutex_);
    give_back_idle();
  }

  [[nodiscard]] pointer do_allocate(std::size_t bytes, std::size_t alignment = default_alignment) override {
    const std::lock_guard lock(mutex_);
    if (is_oversized(bytes, alignment)) return take_oversized(std::max(bytes, options_.smallest_block_size), alignment);
    const std::size_t size = block_size(bytes);
    bucket& blocks = buckets_.try_emplace(size, &books_).first->second;
    if (blocks.idle.empty()) refill(blocks, size);
    const pointer block = blocks.idle.back();
    blocks.idle.pop_back();
    return block;
  }

  /// Allocates nothing, so it cannot fail.
  void do_deallocate(pointer block, std::size_t bytes, std::size_t alignment = default_alignment) override {
    const std::lock_guard lock(mutex_);
    if (is_oversized(bytes, alignment)) return return_oversized(block);
    const auto blocks = buckets_.find(block_size(bytes));
    if (blocks != buckets_.end()) blocks->second.idle.push_back(block);
  }

 private:
  using books = mr::fancy_pointer_resource<Bookkeeper, void*>;
  template <class T>
  using in_books = mr::allocator<T, books>;

  struct chunk {
    pointer start;
    std::size_t bytes;
    std::size_t alignment;
    std::size_t block_bytes;
  };
  using chunk_map = std::multimap<std::size_t, chunk, std::less<>, in_books<std::pair<const std::size_t, chunk>>>;

  /// The blocks of one size.
  struct bucket {
    explicit bucket(books* resource) : idle(resource) {}
    std::vector<pointer, in_books<pointer>> idle;
    std::size_t total = 0;
  };

  static std::size_t address_of(pointer block) {
    return reinterpret_cast<std::uintptr_t>(pointer_traits<pointer>::get(block));
  }

  bool is_oversized(std::size_t bytes, std::size_t alignment) const {
    return bytes > options_.largest_block_size || alignment > options_.alignment;
  }

  std::size_t block_size(std::size_t bytes) const {
    std::size_t size = options_.smallest_block_size;
    while (size < bytes) size *= 2;
    return size;
  }

  void give_back(chunk_map& chunks) {
    for (const auto& [key, held] : chunks) upstream_->deallocate(held.start, held.bytes, held.alignment);
    chunks.clear();
  }

  static bool is_lower(pointer a, pointer b) { return address_of(a) < address_of(b); }

  static pointer block_at(pointer start, std::size_t offset) {
    return static_cast<pointer>(static_cast<rebind_t<pointer, char>>(start) + offset);
  }

  /// Takes a chunk's blocks out of their sorted bucket, if all are there. An address need not tell blocks apart.
  bool take_out_if_idle(const chunk& held) {
    bucket& blocks = buckets_.at(held.block_bytes);
    const auto place_of = [&](std::size_t offset) {
      const pointer block = block_at(held.start, offset);
      const auto [first, last] = std::equal_range(blocks.idle.begin(), blocks.idle.end(), block, is_lower);
      const auto found = std::find(first, last, block);
      return found == last ? blocks.idle.end() : found;
    };
    for (std::size_t offset = 0; offset < held.bytes; offset += held.block_bytes) {
      if (place_of(offset) == blocks.idle.end()) return false;
    }
    const std::size_t count = held.bytes / held.block_bytes;
    blocks.total -= count;
    if (address_of(block_at(held.start, held.block_bytes)) != address_of(held.start)) {
      const auto first = place_of(0);
      blocks.idle.erase(first, first + count);
    } else {
      for (std::size_t i = 0; i < count; ++i) blocks.idle.erase(place_of(i * held.block_bytes));
    }
    return true;
  }

  /// Returns whether there was any such chunk.
  bool give_back_idle() {
    const std::size_t before = divided_.size() + cached_.size();
    give_back(cached_);
    for (auto& entry : buckets_) std::sort(entry.second.idle.begin(), entry.second.idle.end(), is_lower);
    for (auto at = divided_.begin(); at != divided_.end();) {
      const chunk held = at->second;
      if (!take_out_if_idle(held)) {
        ++at;
        continue;
      }
      at = divided_.erase(at);
      upstream_->deallocate(held.start, held.bytes, held.alignment);
    }
    return divided_.size() < before;
  }

  /// If upstream is short of memory, the idle chunks make room.
  pointer from_upstream(std::size_t bytes, std::size_t alignment) {
    try {
      return upstream_->allocate(bytes, alignment);
    } catch (const std::bad_alloc&) {
      if (!give_back_idle()) throw;
    }
    return upstream_->allocate(bytes, alignment);
  }

  pointer add_chunk(chunk_map& chunks, std::size_t bytes, std::size_t alignment, std::size_t block_bytes) {
    const pointer start = from_upstream(bytes, alignment);
    try {
      chunks.emplace(address_of(start), chunk{start, bytes, alignment, block_bytes});
    } catch (...) {
      upstream_->deallocate(start, bytes, alignment);
      throw;
    }
    return start;
  }

  /// Grows a bucket by half, within the options' limits.
  void refill(bucket& blocks, std::size_t size) {
    const std::size_t least =
        std::max<std::size_t>(options_.min_blocks_per_chunk, detail::ceil_div(options_.min_bytes_per_chunk, size));
    const std::size_t most = std::min(options_.max_blocks_per_chunk, options_.max_bytes_per_chunk / size);
    const std::size_t count = std::max<std::size_t>(1, std::min(std::max(least, blocks.total / 2), most));
    blocks.idle.reserve(blocks.total + count);
    const pointer start = add_chunk(divided_, count * size, options_.alignment, size);
    for (std::size_t i = count; i-- > 0;) blocks.idle.push_back(block_at(start, i * size));
    blocks.total += count;
  }

  pointer take_oversized(std::size_t bytes, std::size_t alignment) {
    alignment = std::max(alignment, options_.alignment);
    for (auto at = cached_.lower_bound(bytes); at != cached_.end(); ++at) {
      const chunk held = at->second;
      if (held.bytes / bytes >= options_.cached_size_cutoff_factor) break;
      if (held.alignment < alignment || held.alignment / alignment >= options_.cached_alignment_cutoff_factor) continue;
      transfer(cached_.extract(at), oversized_, address_of(held.start));
      return held.start;
    }
    return add_chunk(oversized_, bytes, alignment, bytes);
  }

  void return_oversized(pointer block) {
    const auto [first, last] = oversized_.equal_range(address_of(block));
    const auto at = std::find_if(first, last, [&](const auto& entry) { return entry.second.start == block; });
    if (at == last) return;  // `release` has taken it already.
    const chunk held = at->second;
    if (options_.cache_oversized) return transfer(oversized_.extract(at), cached_, held.bytes);
    oversized_.erase(at);
    upstream_->deallocate(held.start, held.bytes, held.alignment);
  }

  static void transfer(typename chunk_map::node_type entry, chunk_map& chunks, std::size_t key) {
    entry.key() = key;
    chunks.insert(std::move(entry));
  }

  Upstream* upstream_;
  books books_;
  mr::pool_options options_;
  Mutex mutex_;
  std::map<std::size_t, bucket, std::less<>, in_books<std::pair<const std::size_t, bucket>>> buckets_{&books_};
  chunk_map divided_{&books_};
  chunk_map oversized_{&books_};  // In use, by address.
  chunk_map cached_{&books_};     // Idle, by size.
};

/// A pool that keeps its books on the host's heap.
template <class Upstream, class Mutex>
class heap_kept_pool : public pool<Upstream, mr::new_delete_resource, Mutex> {
  using base = pool<Upstream, mr::new_delete_resource, Mutex>;

 public:
  heap_kept_pool(Upstream* upstream, mr::pool_options options = base::get_default_options())
      : base(upstream, mr::get_global_resource<mr::new_delete_resource>(), options) {}
  heap_kept_pool(mr::pool_options options = base::get_default_options()) : base(options) {}
};

}  // namespace detail

namespace mr {

/// A pool for one thread at a time, made from `([upstream,] [options])`.
template <class Upstream>
struct unsynchronized_pool_resource final : detail::heap_kept_pool<Upstream, detail::no_mutex> {
  using detail::heap_kept_pool<Upstream, detail::no_mutex>::heap_kept_pool;
};

/// A pool that threads may share.
template <class Upstream>
struct synchronized_pool_resource : detail::heap_kept_pool<Upstream, std::mutex> {
  using detail::heap_kept_pool<Upstream, std::mutex>::heap_kept_pool;
};

/// A pool for one thread at a time, made from `([upstream, bookkeeper,] [options])`. The host must reach the
/// bookkeeper's memory.
template <class Upstream, class Bookkeeper>
struct disjoint_unsynchronized_pool_resource final : detail::pool<Upstream, Bookkeeper, detail::no_mutex> {
  using detail::pool<Upstream, Bookkeeper, detail::no_mutex>::pool;
};

/// A pool with a bookkeeper, that threads may share.
template <class Upstream, class Bookkeeper>
struct disjoint_synchronized_pool_resource : detail::pool<Upstream, Bookkeeper, std::mutex> {
  using detail::pool<Upstream, Bookkeeper, std::mutex>::pool;
};

/// The calling thread's own pool. Its first call must give the upstream resource.
template <class Upstream, class Bookkeeper = void>
unsynchronized_pool_resource<Upstream>& tls_pool(Upstream* upstream = nullptr) {
  thread_local unsynchronized_pool_resource<Upstream> pool(upstream);
  return pool;
}

/// The calling thread's own pool with a bookkeeper. Its first call must give both resources.
template <class Upstream, class Bookkeeper>
disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper>& tls_disjoint_pool(Upstream* upstream = nullptr,
                                                                               Bookkeeper* bookkeeper = nullptr) {
  thread_local disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper> pool(upstream, bookkeeper);
  return pool;
}

}  // namespace mr
TANDEM_NAMESPACE_END
