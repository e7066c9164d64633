// The algorithms on the CPU, with outputs that lie on their inputs, and iterators that care how they are read.
#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/merge.hpp>
#include <tandem/algorithm/partition.hpp>
#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/set_operations.hpp>
#include <tandem/algorithm/unique.hpp>

#include <functional>
#include <numeric>

#include "support/data.hpp"
#include "support/host_items.hpp"

namespace {

using ints = std::vector<int>;

struct is_odd {
  bool operator()(int number) const { return number % 2 != 0; }
};

/// Yields a reference to a copy of the item, which it spoils when it moves or dies. Counts the reads of `forbidden`.
class stashing_iterator : public tandem::iterator_facade<stashing_iterator, int, tandem::host_system_tag,
                                                         tandem::random_access_traversal_tag, const int&> {
 public:
  static constexpr int forbidden = -7;
  static inline std::atomic<int> forbidden_reads{0};

  explicit stashing_iterator(const int* item) : item_(item) {}
  stashing_iterator(const stashing_iterator&) = default;
  stashing_iterator& operator=(const stashing_iterator&) = default;
  TANDEM_HOST_DEVICE ~stashing_iterator() { spoil(); }

  const int& dereference() const {
    if (*item_ == forbidden) ++forbidden_reads;
    return stash_ = *item_;
  }
  void advance(std::ptrdiff_t steps) {
    item_ += steps;
    spoil();
  }
  void increment() { advance(1); }
  bool equal(const stashing_iterator& other) const { return item_ == other.item_; }
  std::ptrdiff_t distance_to(const stashing_iterator& other) const { return other.item_ - item_; }

 private:
  TANDEM_HOST_DEVICE void spoil() { static_cast<volatile int&>(stash_) = -1000; }

  const int* item_;
  mutable int stash_ = 0;
};

}  // namespace

TEST_CASE("an output may begin where an input does") {
  test::on_one_thread_and_many([](auto policy, int size) {
    const ints keys = test::random_runs(size, 2);
    const ints values = test::random_items(size);
    const ints others = test::random_runs(size / 3, 1);
    // Each reads `a` and `b`, writes `x` and perhaps `y`, and returns how many items it has put in `x`.
    const std::function<std::ptrdiff_t(int*, int*, int*, int*)> calls[] = {
        [&](int* a, int* b, int* x, int* y) { return tandem::reduce_by_key(policy, a, a + size, b, x, y).first - x; },
        [&](int* a, int* b, int* x, int* y) {
          return tandem::unique_by_key_copy(policy, a, a + size, b, x, y).first - x;
        },
        [&](int* a, int* b, int* x, int*) { return tandem::copy_if(policy, a, a + size, b, x, is_odd{}) - x; },
        [&](int* a, int*, int* x, int* y) {
          return tandem::partition_copy(policy, a, a + size, x, y, is_odd{}).first - x;
        },
        [&](int* a, int*, int* x, int*) {
          return tandem::set_difference(policy, a, a + size, others.begin(), others.end(), x) - x;
        },
    };
    for (const auto& call : calls) {
      for (const bool is_crossed : {false, true}) {
        CAPTURE(&call - calls, is_crossed);
        ints a = keys;
        ints b = values;
        ints x = is_crossed ? b : a;
        ints y = is_crossed ? a : b;
        const auto count = call(a.data(), b.data(), x.data(), y.data());
        if (is_crossed) {
          CHECK(call(a.data(), b.data(), b.data(), a.data()) == count);
          a.swap(b);
        } else {
          CHECK(call(a.data(), b.data(), a.data(), b.data()) == count);
        }
        CHECK(test::same_items(a, x));
        CHECK(test::same_items(b, y));
      }
    }
  });
}

TEST_CASE("an item is used while the iterator that yields it stands still") {
  test::on_one_thread_and_many([](auto policy, int size) {
    const ints a = test::random_runs(size, 40);
    const ints b = test::random_runs(size, 50, 2);
    const stashing_iterator left(a.data());
    const stashing_iterator right(b.data());
    const auto result = [&](auto call) {
      ints out(2 * size);
      out.erase(call(out.begin()), out.end());
      return out;
    };
    CHECK(test::same_items(result([&](auto out) { return tandem::copy_if(policy, left, left + size, out, is_odd{}); }),
                           result([&](auto out) { return std::copy_if(a.begin(), a.end(), out, is_odd{}); })));
    CHECK(test::same_items(
        result([&](auto out) { return tandem::merge(policy, left, left + size, right, right + size, out); }),
        result([&](auto out) { return std::merge(a.begin(), a.end(), b.begin(), b.end(), out); })));
    CHECK(test::same_items(
        result([&](auto out) { return tandem::set_union(policy, left, left + size, right, right + size, out); }),
        result([&](auto out) { return std::set_union(a.begin(), a.end(), b.begin(), b.end(), out); })));
  });
}

TEST_CASE("items that a selection drops are not read") {
  test::on_one_thread_and_many([](auto policy, int size) {
    ints items(size, stashing_iterator::forbidden);
    ints stencil(size);
    ints keys(size);
    ints expected;
    for (int i = 0; i < size; ++i) keys[i] = i / 4;
    for (int i = 0; i < size; i += 4) {
      items[i] = i;
      stencil[i] = 1;
      expected.push_back(i);
    }
    const stashing_iterator first(items.data());

    ints out(expected.size());
    CHECK(tandem::copy_if(policy, first, first + size, stencil.begin(), out.begin(), is_odd{}) == out.end());
    CHECK(test::same_items(out, expected));
    out.assign(out.size(), 0);
    tandem::unique_by_key_copy(policy, keys.begin(), keys.end(), first, tandem::make_discard_iterator(), out.begin());
    CHECK(test::same_items(out, expected));
    CHECK(stashing_iterator::forbidden_reads == 0);
  });
}
