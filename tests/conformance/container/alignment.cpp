// Items that are aligned further than any runtime aligns its memory.
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/sort.hpp>
#include <tandem/container/allocate_unique.hpp>
#include <tandem/container/device_new.hpp>
#include <tandem/container/host_vector.hpp>
#include <tandem/container/malloc.hpp>
#include <tandem/container/pool.hpp>
#include <tandem/container/universal_vector.hpp>
#include <tandem/execution/policy.hpp>
#include <tandem/iterator/counting_iterator.hpp>

#include "support/data.hpp"

namespace {

struct alignas(4096) page {
  char bytes[4096];
};

struct alignas(512) sector {
  int value;
  TANDEM_HOST_DEVICE bool operator<(const sector& other) const { return value < other.value; }
  TANDEM_HOST_DEVICE sector operator+(const sector& other) const { return {value + other.value}; }
};

template <class Pointer>
test::verdict is_aligned(Pointer pointer, std::size_t alignment = alignof(page)) {
  // Volatile, or the compiler takes the type's word for it.
  const volatile auto address = reinterpret_cast<std::uintptr_t>(tandem::raw_pointer_cast(pointer));
  if (address != 0 && address % alignment == 0) return {};
  return {"the address is " + test::printed(std::uintptr_t{address}) + ", for an alignment of " +
          test::printed(alignment)};
}

/// Holds several blocks at once, so that none is aligned by luck. The simulator must get each of them back.
template <class Take, class GiveBack>
void check_source(Take take, GiveBack give_back) {
  std::vector<decltype(take(1))> blocks;
  std::vector<tandem::device_vector<char>> spacers;
  for (int count = 1; count <= 4; ++count) {
    spacers.emplace_back(300 * count);
    blocks.push_back(take(count));
    CHECK(is_aligned(blocks.back()));
  }
  for (int count = 1; count <= 4; ++count) give_back(blocks[count - 1], count);
}

template <class Allocator>
void check_allocator() {
  Allocator allocator;
  check_source([&](int count) { return allocator.allocate(count); },
               [&](auto block, int count) { allocator.deallocate(block, count); });
}

template <class Policy>
void check_buffers(Policy policy) {
  check_source([&](int count) { return tandem::get_temporary_buffer<page>(policy, count).first; },
               [&](auto block, int count) { tandem::return_temporary_buffer(policy, block, count); });
  CHECK_THROWS_AS(tandem::get_temporary_buffer<page>(policy, PTRDIFF_MAX / 2), std::bad_alloc);
}

template <class Policy>
void check_malloc(Policy policy) {
  check_source([&](int count) { return tandem::malloc<page>(policy, count); },
               [&](auto block, int) { tandem::free(policy, block); });
}

struct misaligning_heap : tandem::device_execution_policy<misaligning_heap> {
  alignas(32) char storage[32];
  bool is_out = false;

  friend void* malloc(misaligning_heap& heap, std::size_t) {
    heap.is_out = true;
    return heap.storage + 16;
  }
  friend void free(misaligning_heap& heap, tandem::pointer<page, misaligning_heap>) { heap.is_out = false; }
};

struct leak_check {
#ifdef HIP_SIMULATOR_WAVEFRONT
  static std::size_t live() {
    tandem::reduce(tandem::counting_iterator<int>(0), tandem::counting_iterator<int>(1));
    tandem::release_scratch();
    return hip_simulator::live_allocations();
  }
  std::size_t before = live();
  ~leak_check() { CHECK(live() == before); }
#endif
};

}  // namespace

TEST_CASE_METHOD(leak_check, "allocators and vectors align their items") {
  check_allocator<tandem::device_allocator<page>>();
  check_allocator<tandem::universal_allocator<page>>();
  check_allocator<tandem::universal_host_pinned_allocator<page>>();
  CHECK(is_aligned(tandem::host_vector<page>(1).data()));

  tandem::device_vector<page> pages(3);
  CHECK(is_aligned(pages.data()));
  CHECK(test::to_host(pages).back().bytes[4095] == 0);
}

TEST_CASE_METHOD(leak_check, "malloc and new align their items") {
  check_malloc(tandem::device);
  check_malloc(tandem::host);
  check_source([](int count) { return tandem::device_new<page>(count); },
               [](auto block, int count) { tandem::device_delete(block, count); });
  CHECK(is_aligned(tandem::uninitialized_allocate_unique<page>(tandem::device_allocator<char>()).get()));
  CHECK_THROWS_AS(tandem::device_malloc<page>(SIZE_MAX / sizeof(page)), std::bad_alloc);

  misaligning_heap heap;
  CHECK(tandem::malloc<page>(heap, 1) == nullptr);
  CHECK_FALSE(heap.is_out);
}

TEST_CASE_METHOD(leak_check, "temporary buffers are aligned, whoever supplies them") {
  tandem::device_memory_resource resource;
  check_buffers(tandem::device);
  check_buffers(tandem::host);
  check_buffers(tandem::device(&resource));
  check_buffers(tandem::host(std::allocator<char>()));
}

TEST_CASE_METHOD(leak_check, "resources and pools honour any power of two") {
  tandem::device_memory_resource resource;
  tandem::mr::unsynchronized_pool_resource<tandem::device_memory_resource> pool(&resource);
  for (std::size_t alignment = 1; alignment <= 1 << 22; alignment *= 2) {
    const auto block = resource.allocate(100, alignment);
    CHECK(is_aligned(block, alignment));
    CHECK(is_aligned(pool.allocate(100, alignment), alignment));
    resource.deallocate(block, 100, alignment);
  }
  CHECK_THROWS_AS(resource.allocate(100, 768), std::invalid_argument);
}

TEST_CASE("algorithms take items that are aligned to 512 bytes") {
  std::vector<sector> items(300);
  for (int i = 0; i < 300; ++i) items[i].value = i * 7 % 300;
  auto sectors = test::to_device(items);
  tandem::sort(sectors.begin(), sectors.end());
  items = test::to_host(sectors);
  CHECK(test::ascends(items.begin(), items.end()));
  CHECK(tandem::reduce(sectors.begin(), sectors.end(), sector{0}).value == 299 * 300 / 2);
}

#if TANDEM_HAS_GPU
TEST_CASE("the scratch of kernels is aligned") {
  const auto check = [](auto policy) {
    tandem::detail::gpu::call call(policy);
    for (int count = 1; count <= 4; ++count) {
      call.scratch<char>(1);
      CHECK(is_aligned(call.scratch<page>(count)));
    }
    call.finish();
  };
  check(tandem::device);
  check(tandem::device_nosync);
  check(tandem::device(tandem::device_allocator<char>()));
}

TEST_CASE("an ordinary vector is exactly one allocation") {
  const tandem::device_vector<char> items(1'024);
  const auto memory = tandem::detail::device::allocation_at(items.data().get());
  CHECK((memory ? memory->start : 0) == reinterpret_cast<std::uintptr_t>(items.data().get()));
  CHECK((memory ? memory->bytes : 0) == 1'024);
}
#endif
