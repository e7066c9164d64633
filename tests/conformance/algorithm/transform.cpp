#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/tabulate.hpp>
#include <tandem/algorithm/transform.hpp>
#include <tandem/iterator/constant_iterator.hpp>
#include <tandem/iterator/permutation_iterator.hpp>
#include <tandem/iterator/reverse_iterator.hpp>

#include "../support/half.hpp"
#include "../support/probes.hpp"

#include <limits>

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

// Its call is not const, as users' often are not.
struct add_one {
  TANDEM_HOST_DEVICE void operator()(int& item) { ++item; }
};

struct position_from {
  const int* first;
  TANDEM_HOST_DEVICE int operator()(const int& item) const { return static_cast<int>(&item - first); }
  TANDEM_HOST_DEVICE int operator()(int, const int& item) const { return (*this)(item); }
};

struct is_at_odd_position {
  position_from position;
  TANDEM_HOST_DEVICE bool operator()(const int& item) const { return position(item) % 2 != 0; }
};

struct swap_elements {
  template <class Tuple>
  TANDEM_HOST_DEVICE void operator()(Tuple elements) const {
    const int held = tandem::get<0>(elements);
    tandem::get<0>(elements) = tandem::get<1>(elements);
    tandem::get<1>(elements) = held;
  }
};

struct seven {
  TANDEM_HOST_DEVICE int operator()() { return 7; }
};

/// `size` items, the one at i being `item(i)`.
template <class Item>
ints tabulated(std::size_t size, Item item) {
  ints items(size);
  for (std::size_t i = 0; i < size; ++i) items[i] = item(static_cast<int>(i));
  return items;
}

}  // namespace

TEST_CASE("for_each visits each element once, and no other", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    tandem::device_vector<int> visits(size + 2, 0);
    CHECK(tandem::for_each(visits.begin() + 1, visits.end() - 1, add_one{}) == visits.end() - 1);
    CHECK(tandem::for_each_n(tandem::device, visits.begin(), size + 1, add_one{}) == visits.end() - 1);
    CHECK(tandem::for_each_n(visits.begin(), -1, add_one{}) == visits.begin());
    ints expected(size + 2, 2);
    expected.front() = 1;
    expected.back() = 0;
    CHECK(to_host(visits) == expected);
  }
}

TEST_CASE("for_each writes through the elements of a zip") {
  auto left = to_device(ints{1, 2, 3});
  auto right = to_device(ints{4, 5, 6});
  tandem::for_each_n(tandem::make_zip_iterator(left.begin(), right.begin()), 2, swap_elements{});
  CHECK(to_host(left) == ints{4, 5, 3});
  CHECK(to_host(right) == ints{1, 2, 6});
}

TEST_CASE("transform maps one range or two, also in place", "[primitive]") {
  for (const std::size_t size : test::edge_and_large_sizes()) {
    CAPTURE(size);
    const ints a = test::random_items(size);
    const ints b = test::random_items(size, -9, 9);
    auto left = to_device(a);
    auto right = to_device(b);
    tandem::device_vector<int> out(size);

    CHECK(tandem::transform(left.begin(), left.end(), out.begin(), tandem::negate<int>{}) == out.end());
    CHECK(test::same_items(to_host(out), tabulated(size, [&](int i) { return -a[i]; })));
    CHECK(tandem::transform(left.begin(), left.end(), right.begin(), right.begin(), tandem::minus<>{}) == right.end());
    CHECK(test::same_items(to_host(right), tabulated(size, [&](int i) { return a[i] - b[i]; })));
  }
}

TEST_CASE("transform stays inside ranges of any alignment", "[primitive]") {
  const int size = 5'001;
  const ints a = test::random_items(size + 4);
  auto items = to_device(a);
  for (int from = 0; from < 4; ++from) {
    for (int to = 0; to < 4; ++to) {
      CAPTURE(from, to);
      tandem::device_vector<int> out(size + 4, -1);
      tandem::transform_n(items.begin() + from, size, items.begin(), out.begin() + to, tandem::minus<>{});
      CHECK(to_host(out) ==
            tabulated(size + 4, [&](int i) { return i < to || i >= to + size ? -1 : a[i - to + from] - a[i - to]; }));
    }
  }
}

TEST_CASE("transform_if leaves the other outputs as they are", "[primitive]") {
  const test::is_odd is_odd;
  const tandem::negate<int> negate;
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const ints a = test::random_items(size);
    const ints marks = test::random_items(size, 0, 3, 2);
    auto items = to_device(a);
    auto stencil = to_device(marks);

    tandem::device_vector<int> out(size, 5000);
    CHECK(tandem::transform_if(items.begin(), items.end(), out.begin(), negate, is_odd) == out.end());
    CHECK(to_host(out) == tabulated(size, [&](int i) { return is_odd(a[i]) ? -a[i] : 5000; }));

    out.assign(size, 5000);
    CHECK(tandem::transform_if(items.begin(), items.end(), stencil.begin(), out.begin(), negate, is_odd) == out.end());
    CHECK(to_host(out) == tabulated(size, [&](int i) { return is_odd(marks[i]) ? -a[i] : 5000; }));

    CHECK(tandem::transform_if(items.begin(), items.end(), out.begin(), stencil.begin(), items.begin(),
                               tandem::minus<>{}, is_odd) == items.end());
    CHECK(to_host(items) == tabulated(size, [&](int i) { return is_odd(marks[i]) ? 2 * a[i] : a[i]; }));
  }
}

TEST_CASE("transform_n and transform_if_n take every form, over a count") {
  auto items = to_device(ints{1, 2, 3, 5});
  auto stencil = to_device(ints{0, 1, 0, 1});
  tandem::device_vector<int> out(4, 0);
  const auto first = items.begin();
  const tandem::negate<int> negate;

  CHECK(tandem::transform_n(first, -2, out.begin(), negate) == out.begin());
  CHECK(tandem::transform_if_n(first, 3, out.begin(), negate, test::is_odd{}) == out.begin() + 3);
  CHECK(to_host(out) == ints{-1, 0, -3, 0});
  tandem::transform_if_n(first, 3, stencil.begin(), out.begin(), negate, test::is_odd{});
  CHECK(to_host(out) == ints{-1, -2, -3, 0});
  tandem::transform_if_n(first, 3, out.begin(), stencil.begin(), out.begin(), tandem::minus<>{}, test::is_odd{});
  CHECK(to_host(out) == ints{-1, 4, -3, 0});
  CHECK(tandem::transform_n(first, 2U, out.begin(), negate) == out.begin() + 2);
  CHECK(to_host(out) == ints{-1, -2, -3, 0});
}

TEST_CASE("a function that takes a reference gets the element itself", "[primitive]") {
  const std::size_t size = 9'001;
  tandem::device_vector<int> items(size, 0);
  tandem::device_vector<int> out(size, -1);
  const position_from position{test::raw(items)};

  tandem::transform_if(items.begin(), items.end(), out.begin(), position, is_at_odd_position{position});
  CHECK(to_host(out) == tabulated(size, [](int i) { return i % 2 != 0 ? i : -1; }));
  tandem::transform(items.begin(), items.end(), items.begin(), out.begin(), position);
  CHECK(to_host(out) == tabulated(size, [](int i) { return i; }));
}

TEMPLATE_TEST_CASE("transform takes items of any width", "[primitive]", test::tiny, test::wide<512>) {
  auto expected = test::random_items<TestType>(9'001);
  auto items = to_device(expected);
  tandem::transform(items.begin(), items.end(), items.begin(), items.begin(), tandem::plus<TestType>{});
  for (TestType& item : expected) item = item + item;
  CHECK(to_host(items) == expected);
}

TEST_CASE("transform reads fancy iterators, and writes to an output without a value type", "[primitive]") {
  const ints a = test::random_items(9'001);
  auto items = to_device(a);
  tandem::device_vector<int> out(a.size());
  const auto reversed = tandem::make_permutation_iterator(items.rbegin(), tandem::make_counting_iterator(0));
  const auto end = tandem::transform_n(reversed, a.size(), tandem::make_constant_iterator(3), test::write_only(out),
                                       tandem::multiplies<>{});
  CHECK(end - test::write_only(out) == 9'001);
  CHECK(to_host(out) == tabulated(a.size(), [&](int i) { return 3 * a[9'000 - i]; }));
}

TEST_CASE("sequence, tabulate and generate make items from nothing") {
  for (const std::size_t size : test::few_sizes) {
    CAPTURE(size);
    tandem::device_vector<int> out(size);
    tandem::sequence(out.begin(), out.end());
    CHECK(to_host(out) == tabulated(size, [](int i) { return i; }));
    tandem::sequence(out.begin(), out.end(), 5);
    CHECK(to_host(out) == tabulated(size, [](int i) { return 5 + i; }));
    tandem::sequence(tandem::device, out.begin(), out.end(), 5, -3);
    CHECK(to_host(out) == tabulated(size, [](int i) { return 5 - 3 * i; }));
    tandem::tabulate(out.begin(), out.end(), tandem::square<int>{});
    CHECK(to_host(out) == tabulated(size, [](int i) { return i * i; }));
    CHECK(tandem::generate_n(out.begin(), size / 2, seven{}) - out.begin() == static_cast<int>(size / 2));
    CHECK(to_host(out) == tabulated(size, [&](int i) { return i < static_cast<int>(size / 2) ? 7 : i * i; }));
    tandem::generate(out.begin(), out.end(), seven{});
    CHECK(to_host(out) == ints(size, 7));
  }
}

TEST_CASE("sequence steps in the type of its arguments") {
  tandem::device_vector<int> whole(4);
  tandem::sequence(whole.begin(), whole.end(), std::numeric_limits<int>::min(), 1 << 30);
  CHECK(to_host(whole) == ints{std::numeric_limits<int>::min(), -(1 << 30), 0, 1 << 30});

  tandem::device_vector<float> fractions(3);
  tandem::sequence(fractions.begin(), fractions.end(), 0.5F, 0.25F);
  CHECK(to_host(fractions) == std::vector<float>{0.5F, 0.75F, 1.0F});
  tandem::sequence(fractions.begin(), fractions.end(), test::half(-1.0F), test::half(0.5F));
  CHECK(to_host(fractions) == std::vector<float>{-1.0F, -0.5F, 0.0F});
}

TEST_CASE("transforms serve lists, inserters and streams on the host") {
  std::list<int> items(3);
  tandem::sequence(items.begin(), items.end());
  tandem::for_each(items.begin(), items.end(), add_one{});
  tandem::generate_n(std::back_inserter(items), 2, [next = 8]() mutable { return next++; });
  CHECK(items == std::list<int>{1, 2, 3, 8, 9});

  std::istringstream in("10 20 30");
  std::ostringstream out;
  tandem::transform(test::reader(in), test::reader(), items.begin(), std::ostream_iterator<int>(out, " "),
                    tandem::minus<>{});
  CHECK(out.str() == "9 18 27 ");

  std::istringstream more("4 5 6");
  ints seen;
  const auto rest = tandem::for_each_n(test::reader(more), 2, [&](int item) { seen.push_back(item); });
  CHECK(seen == ints{4, 5});
  CHECK(*rest == 6);
}
