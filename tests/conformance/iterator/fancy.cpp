#include <tandem/algorithm/copy.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/iterator/constant_iterator.hpp>
#include <tandem/iterator/offset_iterator.hpp>
#include <tandem/iterator/permutation_iterator.hpp>
#include <tandem/iterator/reverse_iterator.hpp>
#include <tandem/iterator/strided_iterator.hpp>
#include <tandem/iterator/tabulate_output_iterator.hpp>
#include <tandem/iterator/transform_input_output_iterator.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/transform_output_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>
#include <tandem/utility/placeholders.hpp>
#include <tandem/utility/zip_function.hpp>

#include <list>
#include <stdexcept>

#include "support/data.hpp"
#include "support/types.hpp"

namespace {

using namespace tandem::placeholders;
using ints = std::vector<int>;
using device_ints = tandem::device_vector<int>;

/// What a kernel reads from `size` positions.
template <class Iterator>
ints read_on_device(Iterator first, std::size_t size) {
  device_ints items(size);
  tandem::copy(tandem::device, first, first + size, items.begin());
  return test::to_host(items);
}

struct item_at {
  int* items;
  TANDEM_HOST_DEVICE int& operator()(int position) const { return items[position]; }
};

struct store_with_position {
  int* items;
  TANDEM_HOST_DEVICE void operator()(std::ptrdiff_t position, int value) const {
    items[position] = static_cast<int>(position) * 100 + value;
  }
};

struct add_into {
  TANDEM_HOST_DEVICE void operator()(int& total, int a, int b) const { total += a * b; }
};

/// Yields each item twice.
class doubled : public tandem::iterator_adaptor<doubled, device_ints::iterator> {
  friend class tandem::iterator_core_access;
  TANDEM_HOST_DEVICE reference dereference() const { return first_[(base() - first_) / 2]; }
  device_ints::iterator first_;

 public:
  explicit doubled(device_ints::iterator first) : iterator_adaptor(first), first_(first) {}
};

using zip = tandem::zip_iterator<tandem::tuple<int*, tandem::counting_iterator<int>>>;
static_assert(std::is_same_v<zip::value_type, tandem::tuple<int, int>>);
static_assert(std::is_same_v<tandem::iterator_system_t<zip>, tandem::host_system_tag>);
static_assert(sizeof(tandem::counting_iterator<int>) == sizeof(int));
static_assert(!std::is_default_constructible_v<tandem::constant_iterator<test::wide<8>>>);
static_assert(!std::is_default_constructible_v<tandem::reverse_iterator<doubled>>);
static_assert(
    std::is_same_v<tandem::iterator_system_t<std::reverse_iterator<device_ints::iterator>>, tandem::device_system_tag>);

#if __cplusplus >= 202002L
static_assert(std::random_access_iterator<zip> && std::random_access_iterator<device_ints::iterator>);
static_assert(std::output_iterator<tandem::zip_iterator<tandem::tuple<int*, long*>>, tandem::tuple<int, long>>);
static_assert(std::output_iterator<tandem::discard_iterator<>, int>);
#endif

}  // namespace

TEST_CASE("counting and constant iterators yield their sequences") {
  CHECK(read_on_device(tandem::make_counting_iterator(-2), 4) == ints{-2, -1, 0, 1});
  CHECK(read_on_device(tandem::make_counting_iterator(10, -3), 4) == ints{10, 7, 4, 1});
  CHECK(read_on_device(tandem::make_counting_iterator<5>(1), 3) == ints{1, 6, 11});
  CHECK(read_on_device(tandem::make_constant_iterator(7), 3) == ints{7, 7, 7});
  CHECK(*tandem::counting_iterator<int>() == 0);
  CHECK(*tandem::constant_iterator<int>() == 0);
}

TEST_CASE("distances count steps, and do not wrap") {
  CHECK(tandem::make_counting_iterator(0U) - tandem::make_counting_iterator(5U) == -5);
  CHECK(tandem::make_counting_iterator(INT32_MAX) - tandem::make_counting_iterator(INT32_MIN) == UINT32_MAX);
  CHECK(tandem::make_counting_iterator(30, 3) - tandem::make_counting_iterator(0, 3) == 10);
  const auto ones = tandem::make_constant_iterator(1);
  CHECK((ones + 10'000'000'000) - ones == 10'000'000'000);
  const auto tenths = tandem::make_counting_iterator(0.3F, 0.1F);
  for (int steps = -50; steps <= 50; ++steps) CHECK((tenths + steps) - tenths == steps);
  const auto stuck = tandem::make_counting_iterator(0, 0);
  CHECK_THROWS_AS((stuck + 1) - stuck, std::invalid_argument);
}

TEST_CASE("adaptors visit the items of their base in their own order") {
  device_ints items = test::to_device(ints{10, 11, 12, 13, 14, 15});
  const device_ints indices = test::to_device(ints{4, 0, 4});
  CHECK(read_on_device(tandem::make_reverse_iterator(items.end()), 3) == ints{15, 14, 13});
  CHECK(read_on_device(tandem::make_permutation_iterator(items.begin(), indices.begin()), 3) == ints{14, 10, 14});
  CHECK(read_on_device(tandem::make_strided_iterator(items.begin(), 2), 3) == ints{10, 12, 14});
  CHECK(read_on_device(tandem::make_strided_iterator<-2>(items.begin() + 5), 2) == ints{15, 13});
  CHECK(read_on_device(tandem::offset_iterator(items.begin(), 3), 2) == ints{13, 14});
  CHECK(read_on_device(doubled(items.begin()), 5) == ints{10, 10, 11, 11, 12});

  // The host cannot read this offset, and need not.
  const int* offset = tandem::raw_pointer_cast(indices.data());
  CHECK(read_on_device(tandem::offset_iterator(items.begin(), offset), 2) == ints{14, 15});
  CHECK(tandem::offset_iterator(items.begin(), 3) == tandem::offset_iterator(items.begin() + 1, 2));
}

TEST_CASE("a transform iterator applies its function on each read") {
  const device_ints items = test::to_device(ints{1, 2, 3});
  const auto squares = tandem::make_transform_iterator(items.begin(), _1 * _1);
  CHECK(read_on_device(squares, 3) == ints{1, 4, 9});
  CHECK(squares[2] == 9);

  // A reference to the function's own argument would dangle.
  const auto same = tandem::make_transform_iterator(items.begin(), _1);
  STATIC_CHECK(std::is_same_v<decltype(*same), int>);
  CHECK(same[1] == 2);

  int step = 5;
  auto shifted = tandem::make_transform_iterator(items.begin(), [step](int item) { return item + step; });
  shifted = shifted + 2;
  CHECK(*shifted == 8);
}

TEST_CASE("output iterators pass on what is assigned to them") {
  const tandem::counting_iterator<int> one(1);
  device_ints items(3);
  int* raw = tandem::raw_pointer_cast(items.data());

  tandem::copy_n(one, 3, tandem::make_transform_output_iterator(items.begin(), -_1));
  CHECK(test::to_host(items) == ints{-1, -2, -3});
  tandem::copy_n(one, 3, tandem::make_tabulate_output_iterator(store_with_position{raw}));
  CHECK(test::to_host(items) == ints{1, 102, 203});
  tandem::copy_n(one, 3, tandem::make_transform_iterator(tandem::make_counting_iterator(2, -1), item_at{raw}));
  CHECK(test::to_host(items) == ints{3, 2, 1});
  CHECK(tandem::copy_n(one, 3, tandem::make_discard_iterator(4)) == tandem::make_discard_iterator(7));

  ints appended;
  tandem::copy_n(one, 3, tandem::make_transform_output_iterator(std::back_inserter(appended), _1 * 2));
  CHECK(appended == ints{2, 4, 6});
}

TEST_CASE("a transform input-output iterator converts both ways") {
  device_ints items = test::to_device(ints{10, 20, 30, 0, 0, 0});
  const auto tens = tandem::make_transform_input_output_iterator(items.begin(), _1 / 10, _1 * 10 + 1);
  CHECK(read_on_device(tens, 3) == ints{1, 2, 3});
  tandem::copy_n(tens, 3, tens + 3);
  swap(tens[0], tens[1]);
  CHECK(test::to_host(items) == ints{21, 11, 30, 11, 21, 31});
}

TEST_CASE("a zip iterator reads and writes its ranges in step") {
  device_ints totals = test::to_device(ints{100, 200, 300});
  const device_ints factors = test::to_device(ints{4, 5, 6});
  const auto rows = tandem::make_zip_iterator(totals.begin(), factors.begin(), tandem::make_counting_iterator(1));
  tandem::for_each(rows, rows + 3, tandem::make_zip_function(add_into{}));
  CHECK(test::to_host(totals) == ints{104, 210, 318});

  device_ints others(3);
  tandem::copy_n(rows, 3,
                 tandem::make_zip_iterator(tandem::discard_iterator<>(), tandem::discard_iterator<>(), others.begin()));
  CHECK(test::to_host(others) == ints{1, 2, 3});

  const tandem::zip_iterator pairs(totals.begin(), others.begin());
  const tandem::device_vector<tandem::tuple<int, int>> stored(1, tandem::make_tuple(7, 8));
  pairs[0] = stored[0];
  swap(pairs[0], pairs[2]);
  CHECK(test::to_host(totals) == ints{318, 210, 7});
  CHECK(test::to_host(others) == ints{3, 2, 8});
}

TEST_CASE("the standard algorithms take zip iterators, of any category") {
  ints keys = test::random_items(300);
  ints negated(keys.size());
  std::transform(keys.begin(), keys.end(), negated.begin(), -_1);
  const auto rows = tandem::make_zip_iterator(keys.begin(), negated.begin());
  std::sort(rows, rows + 300);
  CHECK(test::ascends(keys.begin(), keys.end()));
  std::transform(negated.begin(), negated.end(), negated.begin(), -_1);
  CHECK(test::same_items(negated, keys));

  std::list<int> linked{1, 2, 3};
  const auto first = tandem::make_zip_iterator(linked.begin(), keys.begin());
  STATIC_CHECK(std::is_same_v<decltype(first)::iterator_category, std::bidirectional_iterator_tag>);
  CHECK(tandem::distance(first, tandem::make_zip_iterator(linked.end(), keys.end())) == 3);
  CHECK(tandem::get<0>(*tandem::prev(tandem::next(first, 3))) == 3);
}
