#include <tandem/algorithm/adjacent_difference.hpp>
#include <tandem/algorithm/gather.hpp>
#include <tandem/algorithm/replace.hpp>
#include <tandem/algorithm/reverse.hpp>
#include <tandem/algorithm/scatter.hpp>
#include <tandem/algorithm/swap_ranges.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using device_ints = tandem::device_vector<int>;
using test::to_device;
using test::to_host;

/// `choose(i)` for each position.
template <class Choose>
ints tabulated(std::size_t size, Choose choose) {
  ints items(size);
  for (std::size_t i = 0; i < size; ++i) items[i] = choose(i);
  return items;
}

struct rearrange_in_kernel {
  TANDEM_HOST_DEVICE void operator()(int& first) const {
    tandem::reverse(tandem::device, &first, &first + 4);
    tandem::adjacent_difference(tandem::device, &first, &first + 4, &first);
    tandem::replace(tandem::seq, &first, &first + 4, -2, 0);
  }
};

}  // namespace

TEST_CASE("adjacent_difference works beside its input and over it") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const ints source = test::random_items(size);
    ints expected(size);
    auto items = to_device(source);
    device_ints out(size);

    std::adjacent_difference(source.begin(), source.end(), expected.begin(), std::plus<>{});
    const auto end = tandem::adjacent_difference(items.begin(), items.end(), out.begin(), tandem::plus<>{});
    CHECK(to_host(out.begin(), end) == expected);

    std::adjacent_difference(source.begin(), source.end(), expected.begin());
    tandem::adjacent_difference(items.begin(), items.end(), test::write_only(out));
    CHECK(to_host(out) == expected);
    tandem::adjacent_difference(items.begin(), items.end(), items.begin());
    CHECK(to_host(items) == expected);
  }
}

TEST_CASE("gather and scatter follow the map, and only where the stencil allows") {
  for (const std::size_t size : test::few_sizes) {
    CAPTURE(size);
    const ints source = test::random_items(size);
    const ints marks = test::random_items(size, 0, 2, 2);
    ints places = tabulated(size, [](std::size_t i) { return static_cast<int>(i); });
    std::shuffle(places.begin(), places.end(), std::mt19937(1));
    const auto items = to_device(source);
    const auto stencil = to_device(marks);
    const auto map = to_device(places);
    const auto map_with_holes =
        to_device(tabulated(size, [&](std::size_t i) { return marks[i] != 0 ? places[i] : INT32_MAX; }));
    const auto gathered = [&](auto pred) {
      return tabulated(size, [&](std::size_t i) { return pred(marks[i]) ? source[places[i]] : 0; });
    };
    const auto scattered = [&](auto pred) {
      ints expected(size);
      for (std::size_t i = 0; i < size; ++i) expected[places[i]] = pred(marks[i]) ? source[i] : 0;
      return expected;
    };

    // Each call writes all that the one before it wrote.
    device_ints out(size);
    tandem::gather_if(map_with_holes.begin(), map_with_holes.end(), stencil.begin(), items.begin(), out.begin(),
                      test::is_odd{});
    CHECK(to_host(out) == gathered(test::is_odd{}));
    tandem::gather_if(map_with_holes.begin(), map_with_holes.end(), stencil.begin(), items.begin(), out.begin());
    CHECK(to_host(out) == gathered([](int mark) { return mark != 0; }));
    const auto end = tandem::gather(map.begin(), map.end(), items.begin(), out.begin());
    CHECK(to_host(out.begin(), end) == gathered([](int) { return true; }));

    out.assign(size, 0);
    tandem::scatter_if(items.begin(), items.end(), map_with_holes.begin(), stencil.begin(), out.begin(),
                       test::is_odd{});
    CHECK(to_host(out) == scattered(test::is_odd{}));
    tandem::scatter_if(items.begin(), items.end(), map_with_holes.begin(), stencil.begin(), out.begin());
    CHECK(to_host(out) == scattered([](int mark) { return mark != 0; }));
    tandem::scatter(items.begin(), items.end(), map.begin(), out.begin());
    CHECK(to_host(out) == scattered([](int) { return true; }));
  }
}

TEST_CASE("replace changes the chosen items, in place or in a copy") {
  for (const std::size_t size : test::few_sizes) {
    CAPTURE(size);
    const ints source = test::random_items(size, 0, 5);
    const ints marks = test::random_items(size, 0, 5, 2);
    const auto stencil = to_device(marks);
    const auto check = [&](auto is_replaced, auto copy, auto change) {
      const ints expected = tabulated(size, [&](std::size_t i) { return is_replaced(i) ? -1 : source[i]; });
      auto items = to_device(source);
      device_ints out(size);
      CHECK(to_host(out.begin(), copy(items.begin(), items.end(), out.begin())) == expected);
      change(items.begin(), items.end());
      CHECK(to_host(items) == expected);
    };
    check([&](std::size_t i) { return source[i] == 3; },
          [](auto first, auto last, auto out) { return tandem::replace_copy(first, last, out, 3, -1); },
          [](auto first, auto last) { tandem::replace(first, last, 3, -1); });
    check([&](std::size_t i) { return source[i] % 2 != 0; },
          [](auto first, auto last, auto out) { return tandem::replace_copy_if(first, last, out, test::is_odd{}, -1); },
          [](auto first, auto last) { tandem::replace_if(first, last, test::is_odd{}, -1); });
    check([&](std::size_t i) { return marks[i] % 2 != 0; },
          [&](auto first, auto last, auto out) {
            return tandem::replace_copy_if(first, last, stencil.begin(), out, test::is_odd{}, -1);
          },
          [&](auto first, auto last) { tandem::replace_if(first, last, stencil.begin(), test::is_odd{}, -1); });
  }
}

TEST_CASE("replace reads a device reference before it writes") {
  auto items = to_device(ints{4, 5, 4});
  tandem::replace(items.begin(), items.end(), items[0], items[1]);
  CHECK(to_host(items) == ints{5, 5, 5});
}

TEST_CASE("reverse and swap_ranges move every item") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const ints forwards = test::random_items(size);
    const ints backwards(forwards.rbegin(), forwards.rend());
    auto a = to_device(forwards);
    device_ints b(size);
    CHECK(to_host(b.begin(), tandem::reverse_copy(a.begin(), a.end(), b.begin())) == backwards);
    CHECK(to_host(b.begin(), tandem::swap_ranges(a.begin(), a.end(), b.begin())) == forwards);
    CHECK(to_host(a) == backwards);
    tandem::reverse(tandem::make_zip_iterator(a.begin(), b.begin()), tandem::make_zip_iterator(a.end(), b.end()));
    CHECK(to_host(a) == forwards);
    CHECK(to_host(b) == backwards);
  }
}

TEST_CASE("items are rearranged inside a kernel") {
  auto items = to_device(ints{1, 2, 4, 8});
  tandem::for_each_n(items.begin(), 1, rearrange_in_kernel{});
  CHECK(to_host(items) == ints{8, -4, 0, -1});
}

TEST_CASE("lists, streams and inserters are rearranged on the host") {
  std::list<int> items{2, 0, 1};
  tandem::reverse(items.begin(), items.end());
  CHECK(items == std::list<int>{1, 0, 2});

  std::vector<double> out;
  const ints source{10, 20, 30};
  std::istringstream text("1 4 9");
  tandem::gather(items.begin(), items.end(), source.begin(), std::back_inserter(out));
  tandem::replace_copy(items.begin(), items.end(), std::back_inserter(out), 0, 0.5);
  tandem::adjacent_difference(test::reader(text), test::reader(), std::back_inserter(out));
  CHECK(out == std::vector<double>{20, 10, 30, 1, 0.5, 2, 1, 3, 5});
}

TEST_CASE("replace_copy chooses between a wide item and a wide argument") {
  using item = test::wide<512>;
  auto expected = test::random_items<item>(257, 0, 3);
  const auto items = to_device(expected);
  auto out = items;
  tandem::replace_copy(items.begin(), items.end(), out.begin(), item(1), item(9));
  std::replace(expected.begin(), expected.end(), item(1), item(9));
  CHECK(to_host(out) == expected);
}
