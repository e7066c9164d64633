#include <tandem/algorithm/for_each.hpp>
#include <tandem/container/universal_vector.hpp>
#include <tandem/iterator/counting_iterator.hpp>
#include <tandem/iterator/device_ptr.hpp>
#include <tandem/iterator/retag.hpp>

#include <memory>
#include <sstream>

#include "support/data.hpp"
#include "support/types.hpp"

namespace {

using ints = std::vector<int>;
using int_ptr = tandem::device_ptr<int>;
using host_ptr = tandem::pointer<int, tandem::host_system_tag>;

struct marking_system : tandem::device_execution_policy<marking_system> {};

template <class Iterator, class Function>
Iterator for_each(marking_system&, Iterator first, Iterator, Function) {
  *first = 13;
  return first;
}

struct update_through_reference {
  int_ptr items;
  TANDEM_HOST_DEVICE void operator()(int position) const { (items[position] *= 3)++; }
};

/// Its operators leave `id` alone, as a copy of its bytes would not.
struct account {
  int id = 0;
  int balance = 0;

  TANDEM_HOST_DEVICE account(int id, int balance) : id(id), balance(balance) {}
  TANDEM_HOST_DEVICE account(int balance) : balance(-balance) {}
  account(const account&) = default;
  TANDEM_HOST_DEVICE account& operator=(const account& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    balance = other.balance;
    return *this;
  }
  TANDEM_HOST_DEVICE account& operator=(int amount) {
    balance = amount;
    return *this;
  }
  TANDEM_HOST_DEVICE void operator+=(int amount) { balance += amount; }
  TANDEM_HOST_DEVICE friend void swap(account& a, account& b) { tandem::swap(a.id, b.id); }
};

/// Notes where its operators ran.
struct located {
  const located* assigned_at = nullptr;
  const located* copied_from = nullptr;

  located() = default;
  TANDEM_HOST_DEVICE located(const located& other) : copied_from(&other) {}
  TANDEM_HOST_DEVICE located& operator=(const located& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    assigned_at = this;
    copied_from = &other;
    return *this;
  }
};

static_assert(std::is_convertible_v<int_ptr, tandem::device_ptr<const int>>);
static_assert(std::is_convertible_v<int_ptr, tandem::device_ptr<void>>);
static_assert(!std::is_convertible_v<tandem::device_ptr<const int>, int_ptr>);
static_assert(!std::is_convertible_v<tandem::device_ptr<void>, int_ptr>);
static_assert(!std::is_convertible_v<int*, int_ptr>);
static_assert(!std::is_convertible_v<int_ptr, host_ptr>);
static_assert(std::is_same_v<std::pointer_traits<int_ptr>::rebind<char>, tandem::device_ptr<char>>);
static_assert(std::is_same_v<tandem::iterator_pointer_t<int_ptr>, int_ptr>);
static_assert(std::is_same_v<tandem::iterator_pointer_t<host_ptr>, host_ptr>);
static_assert(tandem::is_contiguous_iterator_v<int_ptr> && tandem::is_contiguous_iterator_v<ints::iterator>);
static_assert(!tandem::is_contiguous_iterator_v<std::vector<bool>::iterator>);
static_assert(!tandem::is_contiguous_iterator_v<ints::reverse_iterator>);

}  // namespace

TEST_CASE("a device_ptr moves, compares and converts as a plain pointer does") {
  tandem::device_vector<int> items(5);
  const int_ptr first = items.data();
  int* raw = tandem::raw_pointer_cast(first);
  CHECK((2 + first + 2U - std::size_t{1}).get() == raw + 3);
  CHECK(&items[3] - first == 3);
  CHECK(first < tandem::device_ptr<const int>(first + 1));
  CHECK(tandem::device_pointer_cast(raw) == first);
  CHECK(int_ptr(tandem::device_ptr<void>(first)) == first);
  CHECK(static_cast<void*>(tandem::reinterpret_pointer_cast<tandem::device_ptr<char>>(first).get()) == raw);
  CHECK(tandem::unwrap_contiguous_iterator(items.end()) == raw + 5);
  CHECK(&tandem::raw_reference_cast(items[1]) == raw + 1);
  CHECK(first != nullptr);
  CHECK(!int_ptr());
  CHECK(int_ptr(nullptr) == nullptr);
}

TEST_CASE("a device_reference reads and writes its item, on the host and in a kernel") {
  tandem::device_vector<int> items = test::to_device(ints{1, 2, 3});
  tandem::device_reference<int> first = items[0];
  first = items[2];
  CHECK(&first == items.data());
  first += 4;
  first <<= 2;
  first %= 5;
  CHECK(first-- == 3);
  CHECK(++items[1] == 3);
  tandem::swap(first, items[2]);
  CHECK(test::to_host(items) == ints{3, 3, 2});

  tandem::for_each_n(tandem::make_counting_iterator(0), 3, update_through_reference{items.data()});
  CHECK(test::to_host(items) == ints{10, 10, 7});

  tandem::device_vector<float> other(1);
  other[0] = tandem::device_reference<const int>(first);
  std::ostringstream text;
  text << other[0];
  CHECK(text.str() == "10");
}

TEST_CASE("an item read through a device_reference needs no default constructor") {
  tandem::device_vector<test::wide<64>> items(2, test::wide<64>(1));
  items[1] = test::wide<64>(9);
  tandem::swap(items[0], items[1]);
  CHECK(static_cast<test::wide<64>>(items[0]) == test::wide<64>(9));
}

TEST_CASE("a device_reference runs its item's own operators") {
  tandem::universal_vector<account> storage(std::vector<account>{{1, 10}, {2, 20}});
  const tandem::device_ptr<account> accounts(storage.data().get());
  const tandem::device_vector<int> amounts(1, 7);
  const auto state = [&] {
    const account first = accounts[0];
    const account second = accounts[1];
    return ints{first.id, first.balance, second.id, second.balance};
  };
  accounts[0] = account(9, 30);
  CHECK(state() == ints{1, 30, 2, 20});
  accounts[1] = accounts[0];
  accounts[0] = 5;
  CHECK(state() == ints{1, 5, 2, 30});
  accounts[0] += 1;
  accounts[0] += amounts[0];
  accounts[1] = amounts[0];
  CHECK(state() == ints{1, 13, 2, 7});
  swap(accounts[0], accounts[1]);
  CHECK(state() == ints{2, 13, 1, 7});
}

#if TANDEM_HAS_GPU
TEST_CASE("an item that the host cannot reach is assigned and swapped as bytes") {
  tandem::device_vector<account> accounts(std::vector<account>{{1, 10}, {2, 20}});
  accounts[0] = account(9, 30);
  accounts[0] += 1;
  swap(accounts[0], accounts[1]);
  const account first = accounts[0];
  const account second = accounts[1];
  CHECK(ints{first.id, first.balance, second.id, second.balance} == ints{2, 20, 9, 31});
}
#endif

TEST_CASE("a device_reference uses an item in place wherever the host can reach it") {
  const auto check = [](auto items) {
    const located* const raw = items.data().get();
    const tandem::device_ptr<located> first(items.data().get());
    first[0] = first[1];
    CHECK(raw->assigned_at == raw);
    CHECK(raw->copied_from == raw + 1);
    const located copy = first[1];
    CHECK(copy.copied_from == raw + 1);
  };
  check(tandem::universal_vector<located>(2));
  check(tandem::universal_host_pinned_vector<located>(2));
}

TEST_CASE("retag sends algorithms to another system") {
  tandem::device_vector<int> items(2);
  const auto tagged = tandem::retag<marking_system>(items.begin());
  tandem::for_each(tagged, tagged + 1, test::is_odd{});
  CHECK(test::to_host(items) == ints{13, 0});
  CHECK(tandem::unwrap_contiguous_iterator(tagged) == items.data().get());

  const auto twice = tandem::retag<tandem::device_system_tag>(tagged);
  STATIC_CHECK(std::is_same_v<decltype(twice.base()), const tandem::device_vector<int>::iterator&>);
  CHECK(twice.base() == items.begin());

  const auto claimed = tandem::reinterpret_tag<tandem::device_system_tag>(items.data().get());
  STATIC_CHECK(std::is_same_v<decltype(claimed), const tandem::pointer<int, tandem::device_system_tag>>);
  CHECK(*claimed == 13);
}
