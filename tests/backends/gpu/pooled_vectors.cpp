#define TANDEM_POOLED_VECTORS

#include <tandem/algorithm/transform.hpp>

#include <list>

#include "support/probes.hpp"

namespace {

using bytes = tandem::device_vector<char>;
constexpr std::size_t mebibyte = 1 << 20;

/// One allocation. Its address alone would prove nothing, as the runtime reuses those too.
struct block {
  explicit block(bytes& items) : address(test::raw(items)), id(current_id()) {}
  static block freed(std::size_t size) {
    bytes items(size, tandem::no_init);
    return block(items);
  }

  std::uint64_t current_id() const { return tandem::detail::device::allocation_id(address); }
  bool is_allocated() const { return current_id() == id; }
  bool serves(std::size_t size) const { return freed(size).id == id; }

  const char* address;
  std::uint64_t id;
};

struct empty_pool {
  empty_pool() {
    tandem::release_scratch();
    REQUIRE(TANDEM_RUNTIME(MemGetInfo)(&free_bytes, &total_bytes) == TANDEM_RUNTIME(Success));
  }
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
};

/// Takes long enough to be still running on a GPU when the host has freed its memory.
struct write_late {
  TANDEM_HOST_DEVICE char operator()(char) const {
    for (volatile int turn = 0; turn < 5'000'000;) turn = turn + 1;
    return 'l';
  }
};

}  // namespace

TEST_CASE_METHOD(empty_pool, "a freed block serves a vector of about its size, until it is released") {
  const block kept = block::freed(10 * mebibyte);
  CHECK(kept.serves(10 * mebibyte));
  CHECK(kept.serves(9 * mebibyte));
  CHECK(!kept.serves(11 * mebibyte));
  CHECK(!kept.serves(5 * mebibyte));
  bytes first(10 * mebibyte);
  CHECK(block(first).id == kept.id);
  CHECK(!kept.serves(10 * mebibyte));
  bytes().swap(first);
  CHECK(kept.is_allocated());
  tandem::release_scratch();
  CHECK(!kept.is_allocated());
}

TEST_CASE_METHOD(empty_pool, "work that is pending on a freed vector does not reach the next") {
  const tandem::stream stream;
  bytes first(1, 'a');
  const block kept(first);
  tandem::transform(tandem::device_nosync.on(stream), first.begin(), first.end(), first.begin(), write_late{});
  bytes().swap(first);
  bytes second(1, 'b');
  REQUIRE(block(second).id == kept.id);
  stream.synchronize();
  CHECK(second[0] == 'b');
}

TEST_CASE_METHOD(empty_pool, "the oldest blocks are freed beyond a sixteenth of the memory, or a number of blocks") {
  const block oldest = block::freed(total_bytes / 40);
  const block older = block::freed(total_bytes / 28);
  CHECK(oldest.is_allocated());
  CHECK(!block::freed(total_bytes / 15).is_allocated());
  const block newest = block::freed(total_bytes / 100);
  CHECK(!oldest.is_allocated());
  CHECK(older.is_allocated());

  std::list<bytes>(tandem::detail::device::kept_blocks::most - 1, bytes(1)).clear();
  CHECK(!older.is_allocated());
  CHECK(!newest.is_allocated());
}

TEST_CASE_METHOD(empty_pool, "the pool gives way when memory is short") {
  const block kept = block::freed(total_bytes / 20);
  CHECK_THROWS_AS(bytes(total_bytes + 1, tandem::no_init), std::bad_alloc);
  CHECK(!kept.is_allocated());
}

TEST_CASE_METHOD(empty_pool, "device_free and the pool take each other's blocks") {
  tandem::device_allocator<char> allocator;
  tandem::device_free(allocator.allocate(mebibyte));
  const auto plain = tandem::device_malloc<char>(mebibyte);
  allocator.deallocate(plain, mebibyte);
  bytes items(mebibyte);
  CHECK(items.data() == plain);
}

TEST_CASE_METHOD(empty_pool, "a block that a device reset freed is neither used nor freed again") {
  block::freed(mebibyte);
  block::freed(2 * mebibyte);
  REQUIRE(TANDEM_RUNTIME(DeviceReset)() == TANDEM_RUNTIME(Success));
  const tandem::device_vector<char, tandem::device_malloc_allocator<char>> heir(mebibyte, 'h');
  const bytes fresh(mebibyte, 'f');
  tandem::release_scratch();
  CHECK(heir == std::vector<char>(mebibyte, 'h'));
  CHECK(fresh == std::vector<char>(mebibyte, 'f'));
}
