#include <tandem/container/host_vector.hpp>
#include <tandem/container/universal_vector.hpp>

#include <catch2/catch_template_test_macros.hpp>

#include <list>
#include <memory>
#include <sstream>

#include "support/data.hpp"
#include "support/types.hpp"

namespace {

/// Marks its own slot in a device array while it lives. Only device code may write there.
struct tenant {
  int* slots = nullptr;
  const tenant* first = nullptr;

  tenant(int* marks, const tenant* start) : slots(marks), first(start) {}
  TANDEM_HOST_DEVICE tenant(const tenant& other) : slots(other.slots), first(other.first) { mark(1); }
  tenant& operator=(const tenant&) = default;
  TANDEM_HOST_DEVICE ~tenant() { mark(2); }

  TANDEM_HOST_DEVICE void mark(int state) const {
    const auto position =
        (reinterpret_cast<std::uintptr_t>(this) - reinterpret_cast<std::uintptr_t>(first)) / sizeof(tenant);
    if (position < 4) slots[position] = state;
  }
};

/// Counts its copies through `life`, and throws rather than exceed 5 of them.
struct fragile {
  std::shared_ptr<int> life = std::make_shared<int>();

  fragile() = default;
  fragile(const fragile& other) : life(other.life) {
    if (life.use_count() > 5) throw std::runtime_error("too many");
  }
};

template <class T>
struct hooked_allocator : tandem::device_allocator<T> {
  int* destroyed = nullptr;
  TANDEM_HOST_DEVICE void construct(T* item) { *item = 13; }
  TANDEM_HOST_DEVICE void construct(T* item, const T& source) { *item = source + 100; }
  TANDEM_HOST_DEVICE void destroy(T* item) { *destroyed = *item; }
};

/// Allocates from a budget of items. Two are equal if they share it.
template <bool Propagates>
struct budget_allocator {
  using value_type = int;
  using pointer = tandem::device_ptr<int>;
  using propagate_on_container_copy_assignment = std::bool_constant<Propagates>;
  using propagate_on_container_move_assignment = std::bool_constant<Propagates>;
  using propagate_on_container_swap = std::bool_constant<Propagates>;
  std::size_t* budget;

  pointer allocate(std::size_t count) const {
    if (count > *budget) throw std::bad_alloc();
    *budget -= count;
    return tandem::device_malloc<int>(count);
  }
  void deallocate(pointer block, std::size_t count) const {
    *budget += count;
    tandem::device_free(block);
  }
  bool operator==(const budget_allocator& other) const { return budget == other.budget; }
};

/// Makes the edit numbered `kind`, at positions that `a` and `b` pick.
template <class Vector>
void edit(Vector& items, int kind, std::size_t a, std::size_t b) {
  const auto at = [&](std::size_t position) { return items.begin() + position % (items.size() + 1); };
  const auto more = test::random_items(b);
  const int value = static_cast<int>(a);
  switch (kind) {
    case 0:
      return items.push_back(value);
    case 1:
      return items.resize(a);
    case 2:
      return items.resize(b, value);
    case 3:
      return items.reserve(a + b);
    case 4:
      return items.shrink_to_fit();
    case 5:
      return items.assign(b, value);
    case 6:
      return items.assign(more.begin(), more.end());
    case 7:
      return void(items.insert(at(a), b, value));
    case 8:
      return void(items.insert(at(a), more.begin(), more.end()));
    case 9:
      return void(items.erase(std::min(at(a), at(b)), std::max(at(a), at(b))));
    case 10:
      return items.empty() ? void() : items.pop_back();
    default:
      return items.empty() ? void() : void(items.insert(at(a), items.back()));
  }
}

}  // namespace

TEMPLATE_TEST_CASE("a vector follows std::vector through random edits", "", tandem::device_vector<int>,
                   tandem::host_vector<int>) {
  const auto kinds = test::random_items(300, 0, 11);
  const auto numbers = test::random_items(2 * kinds.size(), 0, 70);
  std::vector<int> expected;
  TestType items;
  for (std::size_t step = 0; step < kinds.size(); ++step) {
    CAPTURE(step, kinds[step]);
    edit(expected, kinds[step], numbers[2 * step], numbers[2 * step + 1]);
    edit(items, kinds[step], numbers[2 * step], numbers[2 * step + 1]);
    REQUIRE(test::to_host(items.begin(), items.end()) == expected);
    REQUIRE(items.capacity() >= items.size());
  }
}

TEST_CASE("vectors convert to and compare with one another") {
  const std::vector<int> plain{3, 1, 4};
  const tandem::device_vector device = plain;
  const tandem::host_vector<double> host = device;
  tandem::device_vector<int> other(2, 7);
  CHECK(device == plain);
  CHECK(plain == device);
  CHECK(host == device);
  CHECK(device != other);

  other = host;
  CHECK(other == device);
  other.back() = 5;
  CHECK(other != device);
  CHECK(other != plain);
  CHECK(plain != other);
  CHECK(host != other);

  other = {8, 9};
  const auto* block = other.data().get();
  tandem::device_vector<int> moved = std::move(other);
  CHECK(moved.data().get() == block);
  CHECK(test::is_empty(other));
  swap(moved, other);
  CHECK(other == std::vector{8, 9});
  CHECK(test::is_empty(moved));

  std::istringstream in("5 6");
  CHECK(*other.insert(other.begin() + 1, std::istream_iterator<int>(in), std::istream_iterator<int>()) == 5);
  CHECK(*other.erase(other.begin()) == 5);
  CHECK(other == std::vector{5, 6, 9});
}

TEST_CASE("new items are initialised unless the caller declines") {
  tandem::device_vector<int> numbers(100, 5);
  numbers.clear();
  numbers.resize(2, tandem::no_init);
  numbers.resize(3, tandem::default_init);
  numbers.resize(4);
  CHECK(numbers == std::vector{5, 5, 5, 0});

  CHECK(test::same_items(test::to_host(tandem::device_vector<test::affine>(3, tandem::default_init)),
                         std::vector<test::affine>(3)));
  CHECK(test::to_host(tandem::device_vector<std::uint32_t test::affine::*>(3)) ==
        std::vector<std::uint32_t test::affine::*>(3));
}

TEST_CASE("constructors and destructors run on the device") {
  tandem::device_vector<int> marks(4);
  {
    tandem::device_vector<tenant> tenants;
    tenants.reserve(4);
    tenants.resize(3, tenant(marks.data().get(), tenants.data().get()));
    tenants.pop_back();
    CHECK(marks == std::vector{1, 1, 2, 0});
  }
  CHECK(marks == std::vector{2, 2, 2, 0});
}

TEST_CASE("a constructor that throws leaks nothing and changes nothing") {
  const fragile item;
  tandem::host_vector<fragile> items(2, item);
  CHECK_THROWS_AS(items.resize(9, item), std::runtime_error);
  CHECK(items.size() == 2);
  CHECK(item.life.use_count() == 3);
  items.clear();
  items.reserve(9);
  CHECK_THROWS_AS(items.resize(9, item), std::runtime_error);
  CHECK(test::is_empty(items));
  CHECK(item.life.use_count() == 1);
}

TEST_CASE("an allocator's hooks construct and destroy the items") {
  tandem::device_vector<int> destroyed(1);
  hooked_allocator<int> allocator;
  allocator.destroyed = destroyed.data().get();
  tandem::device_vector<int, hooked_allocator<int>> items(allocator);
  items.reserve(3);
  items.resize(1);
  items.resize(2, 1);
  items.push_back(2);
  CHECK(items == std::vector{13, 101, 102});
  while (!items.empty()) {
    const int last = items.back();
    items.pop_back();
    CHECK(destroyed[0] == last);
  }
}

TEMPLATE_TEST_CASE("an allocator follows the items only if it propagates", "", std::true_type, std::false_type) {
  using allocator = budget_allocator<TestType::value>;
  using vector = tandem::device_vector<int, allocator>;
  std::size_t budgets[] = {10, 10};
  {
    vector source({1, 2}, allocator{budgets});
    vector copied(allocator{budgets + 1});
    vector moved(allocator{budgets + 1});
    vector swapped(allocator{budgets + 1});
    if (TestType::value) {
      swapped.swap(source);
      source.swap(swapped);
    } else {
      CHECK_THROWS_AS(swapped.swap(source), std::runtime_error);
    }
    copied = source;
    moved = std::move(source);
    CHECK(copied == std::vector{1, 2});
    CHECK(moved == copied);
    CHECK(copied.get_allocator().budget == budgets + (TestType::value ? 0 : 1));
    CHECK(moved.get_allocator() == copied.get_allocator());
  }
  CHECK(budgets[0] == 10);
  CHECK(budgets[1] == 10);
}

TEST_CASE("a failed allocation leaves the vector as it was") {
  std::size_t budget = 5;
  tandem::device_vector<int, budget_allocator<true>> items({1, 2, 3}, {&budget});
  CHECK_THROWS_AS(items.push_back(4), std::bad_alloc);
  CHECK_THROWS_AS(items.insert(items.begin(), 2, 0), std::bad_alloc);
  CHECK_THROWS_AS(items.assign(4, 0), std::bad_alloc);
  CHECK_THROWS_AS(items = std::vector<int>(4), std::bad_alloc);
  CHECK_THROWS_AS(items.resize(SIZE_MAX), std::length_error);
  CHECK_THROWS_AS(items.reserve(items.max_size() + 1), std::length_error);
  CHECK_THROWS_AS(items.assign(items.end(), items.begin()), std::invalid_argument);
  CHECK(items == std::vector{1, 2, 3});
  CHECK(budget == 2);
}

TEMPLATE_TEST_CASE("the host uses a universal vector's items in place", "", tandem::universal_vector<int>,
                   tandem::universal_host_pinned_vector<int>) {
  TestType items(3);
  int& middle = items[1];
  middle = 4;
  tandem::fill_n(items.begin(), 1, 9);
  CHECK(std::vector<int>(items.data().get(), items.data().get() + 3) == std::vector{9, 4, 0});
}
