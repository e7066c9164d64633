#include <tandem/container/allocate_unique.hpp>
#include <tandem/container/device_new.hpp>
#include <tandem/container/host_vector.hpp>
#include <tandem/container/malloc.hpp>
#include <tandem/container/per_device_resource.hpp>
#include <tandem/container/pool.hpp>
#include <tandem/container/system_resource.hpp>
#include <tandem/execution/policy.hpp>

#include <catch2/matchers/catch_matchers_string.hpp>

#include <atomic>
#include <map>
#include <thread>

#include "support/data.hpp"
#include "support/types.hpp"

namespace {

namespace mr = tandem::mr;

template <class T>
struct arena_allocator {
  using value_type = T;
  int arena = 0;
  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* block, std::size_t count) { std::allocator<T>().deallocate(block, count); }
  bool operator!=(const arena_allocator& other) const { return arena != other.arena; }
};

/// Records the blocks that are out, with their size and alignment, and refuses to exceed `limit` of them.
struct ledger final : mr::new_delete_resource_base {
  std::map<void*, std::pair<std::size_t, std::size_t>> blocks;
  std::size_t limit = SIZE_MAX;
  int mismatches = 0;

  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (blocks.size() >= limit) throw std::bad_alloc();
    void* block = new_delete_resource_base::do_allocate(bytes, alignment);
    blocks[block] = {bytes, alignment};
    return block;
  }
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    mismatches += blocks.extract(block).mapped() == std::pair(bytes, alignment) ? 0 : 1;
    new_delete_resource_base::do_deallocate(block, bytes, alignment);
  }
};

struct signs_off {
  int* signature;
  TANDEM_HOST_DEVICE ~signs_off() {
    if (signature != nullptr) *signature = 7;
  }
};

#if !TANDEM_HAS_GPU
/// The third of these to be alive cannot be made.
struct scarce {
  static inline std::atomic<int> alive = 0;
  scarce() {
    if (++alive < 3) return;
    --alive;
    throw std::length_error("scarce");
  }
  scarce(const scarce&) : scarce() {}
  ~scarce() { --alive; }
};
#endif

struct own_heap : tandem::device_execution_policy<own_heap> {
  int storage = 0;
  std::size_t bytes_out = 0;

  friend void* malloc(own_heap& heap, std::size_t bytes) {
    heap.bytes_out = bytes;
    return &heap.storage;
  }
  friend void free(own_heap& heap, tandem::pointer<int, own_heap>) { heap.bytes_out = 0; }
};

}  // namespace

TEST_CASE("a pool's blocks are aligned and apart, and all go back upstream") {
  ledger upstream;
  ledger books;
  {
    mr::disjoint_unsynchronized_pool_resource<ledger, ledger> pool(&upstream, &books);
    std::map<char*, std::pair<std::size_t, std::size_t>> live;
    for (const int draw : test::random_items(2'000, 0, 100'000)) {
      const std::size_t bytes = draw % 50 == 0 ? (1 << 20) + draw : 1 + draw % 300;
      const std::size_t alignment = draw % 7 == 0 ? 512 : 8;
      auto* block = static_cast<char*>(pool.allocate(bytes, alignment));
      REQUIRE(reinterpret_cast<std::uintptr_t>(block) % alignment == 0);
      const auto [at, is_new] = live.emplace(block, std::pair(bytes, alignment));
      REQUIRE(is_new);
      if (at != live.begin())
        REQUIRE(static_cast<std::size_t>(block - std::prev(at)->first) >= std::prev(at)->second.first);
      if (std::next(at) != live.end()) REQUIRE(static_cast<std::size_t>(std::next(at)->first - block) >= bytes);
      if (draw % 3 != 0) continue;
      const auto freed = live.extract(std::next(live.begin(), draw % live.size()));
      pool.deallocate(freed.key(), freed.mapped().first, freed.mapped().second);
    }
    CHECK(upstream.blocks.size() < live.size() / 3);
    CHECK(!books.blocks.empty());
  }
  CHECK(test::is_empty(upstream.blocks));
  CHECK(test::is_empty(books.blocks));
  CHECK(upstream.mismatches == 0);
}

TEST_CASE("a pool reuses oversized blocks that fit well, and gives them up when memory is short") {
  ledger upstream;
  auto options = mr::unsynchronized_pool_resource<ledger>::get_default_options();
  options.largest_block_size = 64;
  options.cached_size_cutoff_factor = 4;
  mr::unsynchronized_pool_resource<ledger> pool(&upstream, options);

  void* block = pool.allocate(1000);
  pool.deallocate(block, 1000);
  CHECK(pool.allocate(200) != block);
  CHECK(pool.allocate(300) == block);
  pool.deallocate(block, 300);

  upstream.limit = 2;
  CHECK(upstream.blocks.at(pool.allocate(2000)).first == 2000);
  CHECK_THROWS_AS(pool.allocate(2000), std::bad_alloc);
  pool.release();
  CHECK(test::is_empty(upstream.blocks));
  CHECK(upstream.mismatches == 0);

  options.cache_oversized = false;
  options.alignment = 0;
  mr::synchronized_pool_resource<ledger> uncached(&upstream, options);
  uncached.deallocate(uncached.allocate(1000), 1000);
  CHECK(test::is_empty(upstream.blocks));
  CHECK(upstream.blocks.at(uncached.allocate(8)).second == options.smallest_block_size);

  options.alignment = 24;
  CHECK_THROWS_WITH(mr::synchronized_pool_resource<ledger>(options),
                    Catch::Matchers::ContainsSubstring("powers of two"));
}

TEST_CASE("threads share a synchronized pool, and each has its own thread-local one") {
  ledger upstream;
  mr::synchronized_pool_resource<ledger> shared(&upstream);
  const auto* own = &mr::tls_pool(mr::get_global_resource<mr::new_delete_resource>());
  std::vector<void*> blocks(4'000);
  bool differs = false;
  std::thread other([&] {
    differs = &mr::tls_pool(mr::get_global_resource<mr::new_delete_resource>()) != own;
    std::generate_n(blocks.begin(), 2'000, [&] { return shared.allocate(8); });
  });
  std::generate_n(blocks.rbegin(), 2'000, [&] { return shared.allocate(8); });
  other.join();
  std::sort(blocks.begin(), blocks.end());
  CHECK(std::adjacent_find(blocks.begin(), blocks.end()) == blocks.end());
  CHECK(differs);
  CHECK(&mr::tls_pool<mr::new_delete_resource>() == own);
}

TEST_CASE("vectors draw on pools of device memory and on polymorphic resources") {
  using pool = mr::unsynchronized_pool_resource<tandem::device_memory_resource>;
  using allocator = tandem::per_device_allocator<int, pool, tandem::device_system_tag>;
  CHECK(allocator().resource() == tandem::get_per_device_resource<pool>(tandem::device));
  const int* block = tandem::device_vector<int, allocator>(5).data().get();
  const tandem::device_vector<int, allocator> pooled{1, 2, 3, 4, 5};
  CHECK(pooled.data().get() == block);
  CHECK(pooled == std::vector{1, 2, 3, 4, 5});

  ledger upstream;
  mr::polymorphic_adaptor_resource<> adaptor(&upstream);
  const tandem::host_vector<int, mr::polymorphic_allocator<int, void*>> host(3, &adaptor);
  CHECK(upstream.blocks.size() == 1);
  CHECK(adaptor == mr::polymorphic_adaptor_resource<>(&upstream));
  CHECK(adaptor != mr::new_delete_resource());

  const std::vector<int, tandem::universal_allocator<int>> universal{1, 2, 3, 4, 5};
  CHECK(pooled == universal);
}

TEST_CASE("device_new constructs and device_delete destroys") {
  const auto maps = tandem::device_new<test::affine>(3);
  CHECK(test::to_host(maps, maps + 3) == std::vector<test::affine>(3));
  tandem::device_new(maps + 1, test::affine(4), 2);
  CHECK(test::to_host(maps, maps + 3) == std::vector{test::affine(), test::affine(4), test::affine(4)});
  tandem::device_delete(maps, 3);

  const auto signature = tandem::device_make_unique<int>(3);
  CHECK(*signature.get() == 3);
  const auto item = tandem::device_new<signs_off>();
  int* const address = signature.get().get();
  tandem::copy_n(&address, 1, tandem::device_pointer_cast(&item.get()->signature));
  tandem::device_delete(item);
  CHECK(*signature.get() == 7);

  CHECK_THROWS_AS(tandem::device_malloc<int>(SIZE_MAX / 2), std::bad_alloc);
}

TEST_CASE("allocate_unique owns its items and their memory") {
  ledger upstream;
  const mr::allocator<char, ledger> allocator(&upstream);
  const auto life = std::make_shared<int>();
  {
    const auto one = tandem::allocate_unique<std::shared_ptr<int>>(allocator, life);
    const auto many = tandem::allocate_unique_n<std::shared_ptr<int>>(allocator, 3, std::shared_ptr<int>(life));
    const auto room = tandem::uninitialized_allocate_unique_n<std::shared_ptr<int>>(allocator, 2);
    CHECK(life.use_count() == 5);
    CHECK(upstream.blocks.size() == 3);
  }
  CHECK(life.use_count() == 1);
  CHECK(test::is_empty(upstream.blocks));
  CHECK(upstream.mismatches == 0);
}

#if !TANDEM_HAS_GPU
TEST_CASE("a constructor that throws leaves no item and no memory behind") {
  CHECK_THROWS_AS(tandem::device_new<scarce>(5), std::length_error);
  CHECK(scarce::alive == 0);

  ledger upstream;
  CHECK_THROWS_AS(tandem::allocate_unique_n<scarce>(mr::allocator<char, ledger>(&upstream), 5), std::length_error);
  CHECK(scarce::alive == 0);
  CHECK(test::is_empty(upstream.blocks));

  const auto two = tandem::allocate_unique_n<scarce>(tandem::device_allocator<char>(), 2);
  CHECK_THROWS_AS(tandem::device_make_unique<scarce>(), std::length_error);
  CHECK(scarce::alive == 2);
}
#endif

TEST_CASE("a pool loses nothing when its upstream or its bookkeeper throws") {
  for (const bool books_fail : {false, true}) {
    for (std::size_t limit = 0; limit < 3; ++limit) {
      ledger upstream;
      ledger books;
      {
        mr::disjoint_unsynchronized_pool_resource<ledger, ledger> pool(&upstream, &books);
        const auto take_three = [&] {
          for (const std::size_t bytes : {8, 2 << 20, 64}) static_cast<void>(pool.allocate(bytes));
        };
        (books_fail ? books : upstream).limit = limit;
        CHECK_THROWS_AS(take_three(), std::bad_alloc);
        books.limit = upstream.limit = SIZE_MAX;
        CHECK_NOTHROW(take_three());
      }
      CHECK(test::is_empty(upstream.blocks));
      CHECK(test::is_empty(books.blocks));
      CHECK(upstream.mismatches == 0);
    }
  }
}

TEST_CASE("malloc gives memory of the policy's system, unless the policy overrides it") {
  const auto items = tandem::malloc<int>(tandem::device, 3);
  tandem::fill_n(items, 3, 8);
  CHECK(test::to_host(items, items + 3) == std::vector{8, 8, 8});
  tandem::free(tandem::device, items);

  own_heap heap;
  const auto item = tandem::malloc<int>(heap, 1);
  CHECK(item.get() == &heap.storage);
  CHECK(heap.bytes_out == sizeof(int));
  tandem::free(heap, item);
  CHECK(heap.bytes_out == 0);
}

TEST_CASE("an allocator needs only !=") {
  using vector = tandem::host_vector<int, arena_allocator<int>>;
  vector first(2, 1, {1});
  vector second(3, 8, {1});
  vector apart(4, 9, {2});
  first.swap(second);
  CHECK(first.size() == 3);
  CHECK_THROWS(first.swap(apart));
}

TEST_CASE("a policy rebinds an allocator of void") {
  const auto policy = tandem::device(tandem::device_allocator<void>());
  const auto [items, count] = tandem::get_temporary_buffer<int>(policy, 100);
  REQUIRE(count == 100);
  items[99] = 5;
  CHECK(items[99] == 5);
  tandem::return_temporary_buffer(policy, items, count);
}

TEST_CASE("a pool squeezes out the chunks that are wholly idle") {
  ledger upstream;
  mr::unsynchronized_pool_resource<ledger> pool(&upstream);
  std::vector<void*> blocks(100);
  for (void*& block : blocks) block = pool.allocate(64);
  pool.deallocate(pool.allocate(4096), 4096);
  pool.deallocate(pool.allocate(1 << 21), 1 << 21);
  for (void* block : blocks) {
    if (block != blocks[50]) pool.deallocate(block, 64);
  }
  CHECK(upstream.blocks.size() > 3);
  pool.squeeze();
  CHECK(upstream.blocks.size() == 1);
  for (int i = 0; i < 100; ++i) CHECK(pool.allocate(64) != blocks[50]);

  // It does so by itself when memory is short.
  pool.deallocate(pool.allocate(4096), 4096);
  upstream.limit = upstream.blocks.size();
  CHECK(pool.allocate(8192) != nullptr);
  CHECK(upstream.mismatches == 0);
}

TEST_CASE("device_allocator has a resource") {
  const tandem::device_allocator<int> allocator;
  const tandem::device_ptr<void> block = allocator.resource()->allocate(sizeof(int));
  *tandem::device_ptr<int>(block) = 3;
  CHECK(*tandem::device_ptr<int>(block) == 3);
  allocator.resource()->deallocate(block, sizeof(int));
}
