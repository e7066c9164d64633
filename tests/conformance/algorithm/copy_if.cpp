#include <tandem/algorithm/copy_if.hpp>
#include <tandem/iterator/discard_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

struct is_below {
  int limit;
  TANDEM_HOST_DEVICE bool operator()(int item) const { return item < limit; }
};

template <class T, class Predicate>
std::vector<T> selected(const std::vector<T>& items, Predicate pred) {
  std::vector<T> kept;
  std::copy_if(items.begin(), items.end(), std::back_inserter(kept), pred);
  return kept;
}

}  // namespace

TEST_CASE("copy_if keeps none, some or all in order, and writes nothing more", "[primitive]") {
  for (const std::size_t size : test::edge_and_large_sizes()) {
    const ints source = test::random_items(size, 0, 99);
    auto items = to_device(source);
    for (const int limit : {0, 30, 100}) {
      CAPTURE(size, limit);
      ints expected = selected(source, is_below{limit});
      tandem::device_vector<int> out(size + 1, -1);
      const auto end = tandem::copy_if(items.begin(), items.end(), out.begin(), is_below{limit});
      CHECK(end - out.begin() == static_cast<int>(expected.size()));
      expected.resize(size + 1, -1);
      CHECK(test::same_items(to_host(out), expected));
    }
  }
}

TEST_CASE("copy_if asks the stencil, in ranges of any alignment", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const ints source = test::random_items(size + 1);
    const auto marks = test::random_items<char>(size + 2, 0, 3);
    ints expected;
    for (std::size_t i = 0; i < size; ++i) {
      if (marks[i + 2] % 2 != 0) expected.push_back(source[i + 1]);
    }
    auto items = to_device(source);
    auto stencil = to_device(marks);
    tandem::device_vector<int> out(size + 3);
    const auto end = tandem::copy_if(tandem::device, items.begin() + 1, items.end(), stencil.begin() + 2,
                                     out.begin() + 3, test::is_odd{});
    CHECK(to_host(out.begin() + 3, end) == expected);
  }
}

TEST_CASE("copy_if asks once about each item, and about nothing else", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    test::watched_range items(size);
    const auto end =
        tandem::copy_if(items.begin(), items.end(), tandem::make_discard_iterator(), items.watch(test::is_odd{}));
    CHECK(end - tandem::make_discard_iterator() == static_cast<int>((size + 1) / 2));
    CHECK(items.saw_each_item_once());
    CHECK(items.saw_only_real_items());
  }
}

TEMPLATE_TEST_CASE("copy_if takes items of any width, and an output without a value type", "[primitive]", test::tiny,
                   test::wide<512>) {
  const auto source = test::random_items<TestType>(9'001);
  auto items = to_device(source);
  auto out = items;
  const auto end = tandem::copy_if(items.begin(), items.end(), test::write_only(out), test::has_odd_value{});
  CHECK(to_host(out.begin(), out.begin() + (end - test::write_only(out))) == selected(source, test::has_odd_value{}));
}

TEST_CASE("copy_if moves zipped items together") {
  auto items = to_device(ints{4, 7, 8, 3, 5});
  tandem::device_vector<int> positions(3);
  tandem::device_vector<int> kept(3);
  const auto first = tandem::make_zip_iterator(tandem::make_counting_iterator(0), items.begin());
  const auto out = tandem::make_zip_iterator(positions.begin(), kept.begin());
  CHECK(tandem::copy_if(first, first + 5, items.begin(), out, test::is_odd{}) - out == 3);
  CHECK(to_host(positions) == ints{1, 3, 4});
  CHECK(to_host(kept) == ints{7, 3, 5});
}

TEST_CASE("copy_if serves lists, inserters and streams on the host") {
  std::istringstream in("1 2 3 6 7");
  std::list<int> odd;
  tandem::copy_if(test::reader(in), test::reader(), std::back_inserter(odd), test::is_odd{});
  CHECK(odd == std::list<int>{1, 3, 7});

  std::istringstream marks("1 0 1");
  std::ostringstream out;
  tandem::copy_if(odd.begin(), odd.end(), test::reader(marks), std::ostream_iterator<int>(out, " "), test::is_odd{});
  CHECK(out.str() == "1 7 ");
}
