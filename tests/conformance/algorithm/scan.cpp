#include <tandem/algorithm/scan.hpp>
#include <tandem/iterator/counting_iterator.hpp>

#include "../support/half.hpp"
#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

/// The totals from `init`, which is the first of them.
template <class T, class Item, class Op = std::plus<>>
std::vector<T> totals_from(T init, const std::vector<Item>& items, Op op = {}) {
  std::vector<T> totals{init};
  for (const Item& item : items) totals.push_back(static_cast<T>(op(totals.back(), static_cast<T>(item))));
  return totals;
}

template <class T>
std::vector<T> inclusive(const std::vector<T>& totals) {
  return {totals.begin() + 1, totals.end()};
}

template <class T>
std::vector<T> exclusive(const std::vector<T>& totals) {
  return {totals.begin(), totals.end() - 1};
}

struct halve {
  TANDEM_HOST_DEVICE double operator()(int item) const { return item / 2.0; }
};

/// An output with no member types, and no more operators than a scan needs.
struct bare_output {
  int* place;
  TANDEM_HOST_DEVICE int& operator*() const { return *place; }
  TANDEM_HOST_DEVICE bare_output operator+(std::ptrdiff_t steps) const { return {place + steps}; }
  TANDEM_HOST_DEVICE bare_output& operator++() { return *this = *this + 1; }
};

}  // namespace

TEST_CASE("scans sum prefixes, also in place", "[primitive]") {
  for (const std::size_t size : test::edge_and_large_sizes()) {
    CAPTURE(size);
    const ints source = test::random_items(size);
    const ints totals = totals_from(0, source);
    auto items = to_device(source);
    tandem::device_vector<int> out(size);

    CHECK(tandem::exclusive_scan(items.begin(), items.end(), out.begin()) == out.end());
    CHECK(test::same_items(to_host(out), exclusive(totals)));
    CHECK(tandem::inclusive_scan(items.begin(), items.end(), items.begin()) == items.end());
    CHECK(test::same_items(to_host(items), inclusive(totals)));
  }
}

TEST_CASE("scans stay inside ranges of any alignment", "[primitive]") {
  const ints source = test::random_items(9'001);
  auto items = to_device(source);
  for (int skip = 1; skip < 4; ++skip) {
    CAPTURE(skip);
    tandem::device_vector<int> out(source.size() + 1, -1);
    tandem::exclusive_scan(tandem::device, items.begin() + skip, items.end(), out.begin() + 1, -7);
    ints expected(source.size() + 1, -1);
    std::exclusive_scan(source.begin() + skip, source.end(), expected.begin() + 1, -7);
    CHECK(to_host(out) == expected);
  }
}

TEST_CASE("scans keep their operands in order", "[primitive]") {
  const test::compose compose;
  const test::affine init(5);
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    const auto source = test::random_items<test::affine>(size);
    auto items = to_device(source);
    auto out = items;

    tandem::inclusive_scan(items.begin(), items.end(), out.begin(), compose);
    CHECK(to_host(out) == inclusive(totals_from(test::affine(), source, compose)));
    CHECK(tandem::inclusive_scan(items.begin(), items.end(), out.begin(), init, compose) == out.end());
    CHECK(to_host(out) == inclusive(totals_from(init, source, compose)));
    tandem::exclusive_scan(items.begin(), items.end(), items.begin(), init, compose);
    CHECK(to_host(items) == exclusive(totals_from(init, source, compose)));
  }
}

TEST_CASE("a scan adds in the type of its items, of its init, or of its operator's result", "[primitive]") {
  const auto source = test::random_items<unsigned char>(9'001, 0, 255);
  auto items = to_device(source);
  tandem::device_vector<int> out(source.size());

  const auto wrapped = inclusive(totals_from<unsigned char>(0, source));
  tandem::inclusive_scan(items.begin(), items.end(), out.begin());
  CHECK(to_host(out) == ints(wrapped.begin(), wrapped.end()));

  tandem::exclusive_scan(items.begin(), items.end(), out.begin(), 1);
  CHECK(to_host(out) == exclusive(totals_from(1, source)));

  tandem::inclusive_scan(items.begin(), items.end(), out.begin(), static_cast<unsigned char>(1), tandem::plus<>{});
  CHECK(to_host(out) == inclusive(totals_from(1, source)));
}

TEST_CASE("halves are scanned into a float init") {
  const auto source = test::random_items<float>(9'001, 0, 100);
  auto items = to_device(std::vector<test::half>(source.begin(), source.end()));
  tandem::device_vector<float> out(source.size());
  tandem::inclusive_scan(items.begin(), items.end(), out.begin(), 0.5F, tandem::plus<>{});
  CHECK(to_host(out) == inclusive(totals_from(0.5F, source)));
}

TEMPLATE_TEST_CASE("scans take items of any width, and an output without a value type", "[primitive]", test::tiny,
                   test::wide<512>) {
  const auto source = test::random_items<TestType>(9'001);
  auto items = to_device(source);
  auto out = items;
  CHECK(tandem::inclusive_scan(items.begin(), items.end(), test::write_only(out)) - test::write_only(out) == 9'001);
  CHECK(to_host(out) == inclusive(totals_from(TestType(0), source)));

  auto expected = source;
  std::exclusive_scan(source.begin(), source.end(), expected.begin(), TestType(3));
  tandem::exclusive_scan(items.begin(), items.end(), out.begin(), TestType(3));
  CHECK(to_host(out) == expected);
}

TEST_CASE("given a policy, a scan's output need not declare a category") {
  const ints source = test::random_items(9'001);
  auto items = to_device(source);
  tandem::device_vector<int> out(source.size());
  const bare_output end =
      tandem::inclusive_scan(tandem::device, items.begin(), items.end(), bare_output{test::raw(out)});
  CHECK(end.place == test::raw(out) + 9'001);
  CHECK(to_host(out) == inclusive(totals_from(0, source)));
}

TEST_CASE("the transform scans sum what a function returns") {
  const auto first = tandem::make_counting_iterator(1);
  tandem::device_vector<double> out(4);
  const tandem::plus<> plus;

  CHECK(tandem::transform_inclusive_scan(first, first + 4, out.begin(), halve{}, plus) == out.end());
  CHECK(to_host(out) == std::vector<double>{0.5, 1.5, 3, 5});
  CHECK(tandem::transform_inclusive_scan(first, first + 4, out.begin(), halve{}, 10, plus) == out.end());
  CHECK(to_host(out) == std::vector<double>{10.5, 11.5, 13, 15});
  CHECK(tandem::transform_exclusive_scan(first, first + 4, out.begin(), halve{}, 10.0, plus) == out.end());
  CHECK(to_host(out) == std::vector<double>{10, 10.5, 11.5, 13});
}

TEST_CASE("scans serve lists, inserters and streams on the host") {
  std::istringstream in("1 2 3");
  std::list<int> totals;
  tandem::inclusive_scan(test::reader(in), test::reader(), std::back_inserter(totals));
  CHECK(totals == std::list<int>{1, 3, 6});

  std::ostringstream out;
  tandem::exclusive_scan(totals.begin(), totals.end(), std::ostream_iterator<int>(out, " "), 10);
  CHECK(out.str() == "10 11 14 ");
}
