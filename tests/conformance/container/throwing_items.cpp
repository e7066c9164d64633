// Items whose copies throw, in vectors and raw memory that one thread or many fill.
#include <tandem/container/host_vector.hpp>
#include <tandem/container/temporary_array.hpp>

#include <catch2/catch_template_test_macros.hpp>

#include <algorithm>
#include <functional>
#include <list>
#include <memory>
#include <numeric>

#include "support/host_items.hpp"

namespace {

using test::tracked;

/// Has hooks, which count the items that they have constructed and not destroyed. Its pointers belong to `System`.
template <class System>
struct hooked_allocator {
  using value_type = tracked;
  using pointer = tandem::pointer<tracked, System>;
  using is_always_equal = std::true_type;
  static inline std::atomic<long> alive{0};

  static pointer allocate(std::size_t count) { return pointer(std::allocator<tracked>().allocate(count)); }
  static void deallocate(pointer block, std::size_t count) { std::allocator<tracked>().deallocate(block.get(), count); }

  static void construct(tracked* item, const tracked& source = tracked(-2)) {
    ::new (static_cast<void*>(item)) tracked(source);
    ++alive;
  }
  static void destroy(tracked* item) {
    item->~tracked();
    --alive;
  }
};

std::vector<tracked> numbered(int size) {
  std::vector<int> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  return {numbers.begin(), numbers.end()};
}

/// Whether `part` is what remains of `whole` when some items are left out.
test::verdict is_subsequence(const std::vector<int>& part, const std::vector<int>& whole) {
  auto next = part.begin();
  for (const int item : whole) next += next != part.end() && *next == item ? 1 : 0;
  return {next == part.end() ? "" : test::printed(*next) + " is lost or out of order"};
}

}  // namespace

TEMPLATE_TEST_CASE("a copy that throws makes a vector leak nothing and lose nothing", "", tandem::host_system_tag,
                   tandem::omp::tag) {
  using allocator = hooked_allocator<TestType>;
  using vector = tandem::host_vector<tracked, allocator>;
  constexpr int size = std::is_same_v<TestType, tandem::omp::tag> ? test::threaded_size : 20;
  const auto source = numbered(size);
  const tracked extra(-1);

  enum class spares { everything, the_old_items, the_survivors, nothing };
  const std::pair<spares, std::function<void(vector&)>> changes[] = {
      {spares::everything, [&](vector&) { vector(size, extra).clear(); }},
      {spares::everything, [&](vector&) { vector(size).clear(); }},
      {spares::everything, [&](vector& items) { vector(items).clear(); }},
      {spares::everything, [&](vector& items) { items.reserve(4 * size); }},
      {spares::everything, [&](vector& items) { items.resize(2 * size); }},
      {spares::everything, [&](vector& items) { items.resize(3 * size, extra); }},
      {spares::everything, [&](vector& items) { items.push_back(extra); }},
      {spares::everything, [&](vector& items) { items.insert(items.begin() + 1, 2 * size, extra); }},
      {spares::the_old_items, [&](vector& items) { items.insert(items.begin() + 1, extra); }},
      {spares::the_old_items, [&](vector& items) { items.insert(items.end() - 2, source.begin(), source.end()); }},
      {spares::the_survivors, [&](vector& items) { items.erase(items.begin()); }},
      {spares::nothing, [&](vector& items) { items.assign(2 * size, extra); }},
  };
  for (std::size_t row = 0; row < std::size(changes); ++row) {
    const auto& [spared, change] = changes[row];
    int failures = 0;
    for (const long copies : {0, size / 4, 3 * size / 4, size + 1, 3 * size / 2, 5 * size / 2}) {
      CAPTURE(row, copies);
      vector items;
      items.reserve(2 * size);
      items.assign(source.begin(), source.end());
      tracked::copies.set(copies);
      try {
        change(items);
      } catch (const test::planned_failure&) {
        ++failures;
        auto before = test::ids(source);
        const auto after = test::ids(items.data().get(), items.size());
        if (spared == spares::the_survivors) before.erase(before.begin());
        if (spared == spares::everything) CHECK(test::same_items(after, before));
        if (spared != spares::nothing) CHECK(is_subsequence(before, after));
      }
      tracked::copies.clear();
      CHECK(allocator::alive == static_cast<long>(items.size()));
      CHECK(tracked::alive == static_cast<long>(items.size()) + size + 1);
    }
    CHECK(failures > 0);
  }
}

TEST_CASE("a construction in raw memory that throws leaves no item there") {
  test::on_one_thread_and_many([](auto policy, int size) {
    const auto source = numbered(size);
    const std::list<tracked> list(source.begin(), source.end());
    const tandem::detail::scratch_buffer<tracked, decltype(policy)> room(policy, size);
    const std::function<void()> constructions[] = {
        [&] { tandem::uninitialized_copy(policy, source.begin(), source.end(), room.data()); },
        [&] { tandem::uninitialized_copy_n(policy, list.begin(), size, room.data()); },
        [&] { tandem::uninitialized_fill(policy, room.data(), room.data() + size, source[0]); },
        [&] { tandem::detail::temporary_array<tracked, decltype(policy)>(policy, source.begin(), source.end()); },
    };
    for (const auto& construct : constructions) {
      for (const long copies : {0, size / 4, size - 1}) {
        CAPTURE(&construct - constructions, copies);
        tracked::copies.set(copies);
        CHECK_THROWS_AS(construct(), test::planned_failure);
        tracked::copies.clear();
        CHECK(tracked::alive == 2 * size);
      }
    }
  });
}

TEST_CASE("a vector never assigns an item to itself") {
  tandem::host_vector<tracked> items = numbered(4);
  items.reserve(9);
  items.insert(items.begin() + 1, items[2]);
  items.erase(items.begin(), items.begin());
  items.assign(items.begin(), items.end() - 1);
  CHECK(test::ids(items.data(), items.size()) == std::vector{0, 2, 1, 2});
  items.assign(2, items[1]);
  CHECK(test::ids(items.data(), items.size()) == std::vector{2, 2});
  CHECK(tracked::self_assignments == 0);
}

TEST_CASE("a vector inserts items that cannot be assigned") {
  struct fixed {
    const int id;
  };
  tandem::host_vector<fixed> items{{1}, {3}};
  items.reserve(9);
  items.insert(items.begin() + 1, fixed{2});
  CHECK(test::ids(items.data(), items.size()) == std::vector{1, 2, 3});
  CHECK(items.capacity() == 9);
}
